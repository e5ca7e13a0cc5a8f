import json

import pytest

from story2vec.files.writing import write_csv
from tests.characters.feud import ENEMIES, FEUD, FRIENDS

ROWS = [(n, speech.speaker, speech.text) for n, scene in enumerate(FEUD.scenes, 1) for speech in scene.speeches]


@pytest.fixture
def feud(tmp_path):
    write_csv(tmp_path / "feud.csv", ["scene", "speaker", "text"], ROWS)
    return tmp_path / "feud.csv"


def test_parties_come_in_the_anchors_order(cli, feud, tmp_path):
    result = cli("parties", feud, "--anchor", "gregor", "--anchor", "marta", "--json", "--plot", tmp_path / "p.svg")
    assert json.loads(result.out)["parties"] == [["GREGOR", "SELMA"], ["MARTA", "IVO"]]
    assert "SELMA" in (tmp_path / "p.svg").read_text()


def test_the_table_of_parties_shows_the_decision_matrix(cli, feud):
    out = cli("parties", feud, "--method", "voting", "--balance").out
    assert "Proposed conflict" in out
    assert "vote for" in out


def test_a_traditional_method_draws_its_communities(cli, feud, tmp_path):
    assert "MARTA, IVO" in cli("parties", feud, "--method", "modularity", "--plot", tmp_path / "p.svg").out
    assert "around MARTA" in (tmp_path / "p.svg").read_text()


def test_relations_are_a_list_of_scored_pairs(cli, feud):
    scores = {(row["source"], row["target"]): row["score"] for row in json.loads(cli("relations", feud, "--json").out)}
    assert len(scores) == 8
    assert min(scores[pair] for pair in FRIENDS) > max(scores[pair] for pair in ENEMIES)


@pytest.mark.parametrize(
    "options", [(), ("--chart", "heatmap"), ("--chart", "bars"), ("--character", "ivo"), ("--pair", "marta", "ivo")]
)
def test_every_picture_and_table_names_the_characters(cli, feud, tmp_path, options):
    assert "MARTA" in cli("relations", feud, "--plot", tmp_path / "r.svg", *options).out
    assert "MARTA" in (tmp_path / "r.svg").read_text()


def test_episodes_are_joined_unless_one_is_chosen(cli, tmp_path):
    rows = [("s01e01" if scene < 5 else "s01e02", scene, *rest) for scene, *rest in ROWS]
    write_csv(tmp_path / "series.csv", ["episode", "scene", "speaker", "text"], rows)
    assert len(json.loads(cli("relations", tmp_path / "series.csv", "--json").out)) == 8
    assert len(json.loads(cli("relations", tmp_path / "series.csv", "--episode", "s1e1", "--json").out)) == 4


def test_learning_from_labels_and_checking_against_them(cli, feud, tmp_path):
    labels, weights = tmp_path / "labels.csv", tmp_path / "weights.json"
    (tmp_path / "copy.csv").write_bytes(feud.read_bytes())
    rows = [(story, *pair, int(pair in FRIENDS)) for story in ("feud", "copy") for pair in FRIENDS + ENEMIES]
    write_csv(labels, ["story", "source", "target", "likes"], rows)
    result = cli("learn-relations", tmp_path, "--labels", labels, "--out", weights, "--json")
    assert [(row["method"], row["auc"]) for row in json.loads(result.out)] == [("conduct", 1), ("majority", 0.5)]
    assert "8 of 8 labelled" in cli("relations", feud, "--weights", weights, "--check", labels).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("parties", "--anchor", "Marta", "--anchor", "Gregorr"), "GREGOR"),
        (("parties", "--anchor", "Marta", "--method", "spectral"), "takes no anchors"),
        (("parties", "--graph", "abc"), "abd"),
        (("parties", "--graph", "manual"), "abd"),
        (("relations", "--pair", "Marta", "Selma"), "speak in one scene"),
        (("relations", "--chart", "bars"), "--plot"),
        (("relations", "--top", "1"), "2 characters"),
        (("relations", "--episode", "s9e9"), "no episode"),
    ],
)
def test_mistakes_are_explained(cli, feud, arguments, message):
    result = cli(arguments[0], feud, *arguments[1:])
    assert (result.code, result.out) == (1, "")
    assert message in result.err


def test_top_limits_the_others_even_for_a_minor_character(cli, feud):
    rows = json.loads(cli("relations", feud, "--character", "Selma", "--top", "2", "--json").out)
    assert [(row["source"], row["target"]) for row in rows] == [("SELMA", "GREGOR"), ("SELMA", "IVO")]


def test_a_small_cast_fits_a_picture_whatever_the_top(cli, feud, tmp_path):
    assert cli("relations", feud, "--top", "100", "--plot", tmp_path / "r.svg").code == 0


def test_a_table_without_words_has_parties_but_no_relations(cli, tmp_path):
    write_csv(tmp_path / "mute.csv", ["scene", "speaker"], [row[:2] for row in ROWS])
    assert "no words" in cli("relations", tmp_path / "mute.csv").err
    anchors = json.loads(cli("parties", tmp_path / "mute.csv", "--json").out)["anchors"]
    assert (*anchors[0], *anchors[1]) in ENEMIES


def test_a_greeting_is_english(cli, tmp_path):
    (tmp_path / "brief.txt").write_text("Ann: Hello.\nBo: Hi.\n")
    assert len(json.loads(cli("relations", tmp_path / "brief.txt", "--json").out)) == 2


@pytest.mark.parametrize("method", ["voronoi", "modularity"])
def test_those_who_never_meet_form_no_parties(cli, tmp_path, method):
    write_csv(tmp_path / "apart.csv", ["scene", "speaker", "text"], [(1, "Ann", "You."), (2, "Bo", "You.")])
    assert "talk to each other" in cli("parties", tmp_path / "apart.csv", "--method", method).err
