import json
from itertools import pairwise

import pytest

EPISODES = {(1, 1): "Ann Bo Ann Cy Bo Ann Di", (1, 2): "Ann Bo Cy Ann Bo Ed", (2, 1): "Bo Ann Bo Cy Ann"}


@pytest.fixture
def series(tmp_path):
    listed, lines = [], ["season,episode,scene,speaker,text"]
    for (season, episode), turns in EPISODES.items():
        names = turns.split()
        listed += [f"# s{season}e{episode}", *map(" ".join, pairwise(names))]
        lines += [f"{season},{episode},1,{name},Words." for name in names]
    (tmp_path / "list.txt").write_text("\n".join([*listed, "Ann duck"]))
    (tmp_path / "lines.csv").write_text("\n".join(lines))
    return tmp_path / "list.txt", tmp_path / "lines.csv"


def pictures(folder):
    return {path.stem for path in folder.glob("*.png") if path.read_bytes().startswith(b"\x89PNG")}


def test_simulate_prints_and_writes(cli, series, tmp_path):
    outcome = cli("extraction", "simulate", series[0], "--episodes", 30, "--out", tmp_path / "study")
    assert outcome.code == 0 and "paper nlp" in outcome.out and "0.95" in outcome.out
    assert len((tmp_path / "study" / "episodes.csv").read_text().splitlines()) == 1 + 30 * 3
    assert {"season_network", "density", "edge_weights", "sweep"} < pictures(tmp_path / "study")


def test_simulate_as_json(cli, series):
    settings = ["--season", 2, "--core", "ann,bo", "--q", 0, "--episodes", 30, "--json"]
    printed = json.loads(cli("extraction", "simulate", series[0], *settings).out)
    assert (printed["season"], printed["core"], len(printed["sweep"])) == (2, ["Bo", "Ann"], 11)
    assert {row["metric"]: row["nlp"] for row in printed["summary"]}["all_edges"] == pytest.approx(1)


def test_compare_prints_and_writes(cli, series, tmp_path):
    outcome = cli("extraction", "compare", *series, "--method", "ab,cooccurrence", "--out", tmp_path / "study")
    assert outcome.code == 0 and "duck" in outcome.out
    assert "duck" in (tmp_path / "study" / "unmatched.csv").read_text()
    assert {"core_interactions", "betweenness_ranks", "clustering"} < pictures(tmp_path / "study")


def test_compare_as_json(cli, series):
    printed = json.loads(cli("extraction", "compare", *series, "--json").out)
    assert [row["interactions"] for row in printed["series"]] == [11, 5]
    assert {row["metric"]: row["ab"] for row in printed["summary_by_episode"]}["all_edges"] == pytest.approx(1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["simulate", "list.txt", "--season", "7"], "The list has: 1, 2"),
        (["simulate", "list.txt", "--out", "lines.csv"], "it is a file"),
        (["compare", "list.txt"], "no transcripts"),
        (["compare", "list.txt", "lines.csv", "--method", "near"], "cooccurrence"),
        (["compare", "lines.csv", "list.txt"], "lines.csv"),
    ],
)
def test_mistakes(cli, series, monkeypatch, arguments, message):
    monkeypatch.chdir(series[0].parent)
    outcome = cli("extraction", *arguments)
    assert outcome.code == 1 and message in outcome.err
