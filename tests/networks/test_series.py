import pytest

from story2vec import extract_network, find_communities, find_parties, find_relations, read_script, simulate
from story2vec.evaluation.extraction.comparison import compare_extractions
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
