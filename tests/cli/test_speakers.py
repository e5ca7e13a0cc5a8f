import json

import pytest

from tests.characters.speakers.material import dialogue, write_vtt


@pytest.fixture
def subtitles(tmp_path):
    return write_vtt(tmp_path / "a.vtt", dialogue(60), range(40))


def test_the_result_goes_into_network_and_relations(cli, tmp_path, subtitles):
    outcome = cli("speakers", subtitles, "--out", out := tmp_path / "b.vtt")
    assert "40 were labelled already" in outcome.err
    assert "confidence" in outcome.out
    assert out.read_text().count("<v ") == 60
    assert cli("network", out, "--out", tmp_path / "network.csv").code == 0
    assert "Mara,Odell," in (tmp_path / "network.csv").read_text()
    assert cli("relations", out, "--json").code == 0


def test_json_gives_every_line_from_several_examples(cli, tmp_path):
    examples = [write_vtt(tmp_path / f"{seed}.vtt", dialogue(60, seed), range(60)) for seed in (1, 2)]
    subtitles = write_vtt(tmp_path / "a.vtt", [("", "The kettle."), ("", "The barge.")])
    lines = json.loads(cli("speakers", subtitles, "--examples", *examples, "--out", tmp_path / "b.vtt", "--json").out)
    assert [(line["start"], line["speaker"], line["source"]) for line in lines] == [
        (0, "Odell", "guessed"),
        (1, "Mara", "guessed"),
    ]


@pytest.mark.parametrize(
    ("out", "message"), [("a.vtt", "also an input"), ("b.srt", "Name a .vtt file"), ("b.csv", "Name a .vtt file")]
)
def test_a_harmful_output_is_refused(cli, tmp_path, subtitles, out, message):
    before = subtitles.read_bytes()
    outcome = cli("speakers", subtitles, "--out", tmp_path / out)
    assert outcome.code == 1
    assert message in outcome.err
    assert subtitles.read_bytes() == before
