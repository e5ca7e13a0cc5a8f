import json

import pytest

from story2vec import extract_network, find_communities, find_parties, find_relations, read_script, simulate
from story2vec.evaluation.extraction.comparison import compare_extractions
from story2vec.networks.episodes import place_of
from story2vec.networks.exports import edge_list
from story2vec.networks.series import read_series, read_story
from tests.scripts import DEMO

PLAY, SERIES = DEMO / "plays" / "the-ferry-bell.txt", DEMO / "series"


@pytest.mark.parametrize(
    "study",
    [
        lambda story: edge_list(extract_network(story)),
        lambda story: find_parties(story).parties,
        lambda story: find_communities(story).parties,
        lambda story: find_relations(story).pairs,
    ],
)
def test_a_path_will_do_for_a_script(study):
    assert study(str(PLAY)) == study(read_script(PLAY))


def test_the_extraction_study_takes_paths_and_single_names():
    assert simulate(SERIES / "interactions.txt", season=2, core="Cleo", episodes=20).model.core_names() == ["Cleo"]
    study = compare_extractions(SERIES / "interactions.txt", SERIES, methods="ab")
    assert study.series["episodes"].tolist() == [2, 2, 2] and study.unmatched.empty


def test_a_series_is_joined_unless_an_episode_is_named():
    assert len(read_story(SERIES / "lost-property.csv").scenes) == 7 + 7 + 8
    assert read_story(SERIES / "lost-property.csv", "2x1").id == "lost-property-s02e01"


def test_a_bad_file_is_skipped_with_its_reason(tmp_path, caplog):
    (tmp_path / "empty.txt").touch()
    assert [script.id for script in read_series([tmp_path, PLAY])] == ["the-ferry-bell"]
    assert "empty.txt: it is empty" in caplog.text


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("tv/The.Wire.S02E03.720p", ("The.Wire", 2, 3)),
        ("friends/0212-0213", ("friends", 2, 12)),
        ("Cheers/Season 4/07 - Diane's Nightmare", ("Cheers", 4, 7)),
        ("Cheers/s4/pilot", ("Cheers", 4, None)),
        ("Cheers/Season 4/4x07", ("Cheers", 4, 7)),
        ("plays/hamlet", None),
        ("plays/012", None),
    ],
)
def test_a_storys_place_in_its_series(name, place):
    assert place_of(name) == place


def test_the_network_of_a_season_from_a_table_a_list_or_folders(cli, tmp_path):
    def weight(*arguments):
        return json.loads(cli("network", *arguments, "--json").out)["total_weight"]

    for source in ([SERIES / "lost-property.csv"], [SERIES / "interactions.txt", "network=manual"]):
        assert weight(*source, "--season", 2) == sum(weight(*source, "--episode", code) for code in ("2x1", "2x2"))
    assert "no season 7" in cli("network", SERIES / "lost-property.csv", "--season", 7).err
    for name, other in {"Season 1/01": "Bob", "Season 2/01": "Cy", "Season 2/02": "Di"}.items():
        (path := tmp_path / f"{name}.txt").parent.mkdir(exist_ok=True)
        path.write_text(f"Ann: Are you there?\n{other}: I am here.\n" * 3)
    found = json.loads(cli("network", tmp_path, "--season", 2, "--json").out)
    assert {own["name"].title() for own in found["characters"]} == {"Ann", "Cy", "Di"}
    assert "not the episodes" in cli("network", DEMO / "scripts").err


def test_network_says_once_that_encodings_were_guessed(cli, tmp_path):
    for name in ("s01e01.txt", "s01e02.txt"):
        (tmp_path / name).write_text("Zoë: Open the gate.\nNuñez: Not yet.\n" * 3, "cp1252")
    for source in (tmp_path, tmp_path / "s01e01.txt"):
        assert cli("network", source).err.count("encoding was guessed") == 1


def test_two_files_of_one_episode_are_refused(cli, tmp_path):
    for series in ("alpha", "beta"):
        (folder := tmp_path / series / "Season 1").mkdir(parents=True)
        (folder / "01.txt").write_bytes(PLAY.read_bytes())
    failed = cli("network", tmp_path)
    assert failed.code == 1 and "named as one episode" in failed.err
