import csv
import json

import pytest

from story2vec.index.training import train
from tests.models.structure.casts import random_script

NAMES = "Ripley Dallas Kane Ash Parker Brett Lambert Jones Hicks Newt Burke Bishop"


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("characters") / "model"
    train([random_script(seed) for seed in range(3)], "model=metrics").save(folder)
    return folder


@pytest.fixture
def recast(tmp_path):
    """story-1 with names in place of the letters A to L."""
    names, path = dict(zip("ABCDEFGHIJKL", NAMES.split(), strict=True)), tmp_path / "recast.csv"
    scenes = enumerate(random_script(1).scenes)
    lines = [f"{n},{names[speech.speaker]},Words." for n, scene in scenes for speech in scene.speeches]
    path.write_text("\n".join(["scene,speaker,text", *lines]))
    return path


def test_two_stories_are_paired(cli, model, recast):
    rows = json.loads(cli("characters", model, recast, "story-1", "--json").out)
    assert len(rows) == 8
    assert all(NAMES.split().index(row["character"]) == ord(row["counterpart"]) - 65 for row in rows)
    rows = json.loads(cli("scenes", model, recast, "story-1", "-k", 3, "--json").out)
    assert [row["scene"] == row["counterpart"] for row in rows] == [True] * 3


def test_one_story_searches_the_model(cli, model, recast):
    assert cli("characters", model, recast, "--name", "kane", "-k", 1).out.split()[-4:] == [
        "Kane",
        "story-1",
        "C",
        "1.000",
    ]
    (row,) = json.loads(cli("scenes", model, recast, "--scene", 5, "-k", 1, "--json").out)
    assert (row["story"], row["counterpart"]) == ("story-1", 5)
    assert set(row["counterpart_cast"]) == {speech.speaker for speech in random_script(1).scenes[4].speeches}


def test_a_story_is_not_searched_for_its_own_parts(cli, model):
    rows = json.loads(cli("characters", model, "story-1", "-k", 99, "--json").out)
    assert rows and {row["story"] for row in rows} <= {"story-0", "story-2"}  # a weak match is left out


@pytest.mark.parametrize(("arguments", "rows", "columns"), [(["characters"], 36, 103), (["scenes", "story-2"], 40, 48)])
def test_vectors_are_exported(cli, model, tmp_path, arguments, rows, columns):
    cli(arguments[0], model, *arguments[1:], "--out", tmp_path / "parts.csv")
    _, *table = csv.reader((tmp_path / "parts.csv").read_text().splitlines())
    assert (len(table), len(table[0])) == (rows, columns + 1)
    assert table[-1][0].startswith("story-2/")


def test_mistakes_are_explained_and_lose_nothing(cli, model, recast):
    before = recast.read_text()
    for arguments, message in [
        ([], "no story was given"),
        ([recast, "--name", "Riply"], "Ripley"),
        ([recast, "--out", recast], "also an input"),
        (["story-1", "--name", "A", "--out", recast], "whole stories"),
    ]:
        outcome = cli("characters", model, *arguments)
        assert outcome.code == 1
        assert message in outcome.err
    assert recast.read_text() == before
