import pickle
from dataclasses import replace

import numpy as np
import pytest

from story2vec import StoryIndex, add, extract_network, read_script, train
from story2vec.errors import Story2VecError
from tests.scripts import DEMO, random_story, script_of

DRAFT = next((DEMO / "drafts").iterdir())


@pytest.fixture(scope="module")
def index(demo_model):
    return StoryIndex.load(demo_model)


def test_a_story_is_not_its_own_match_but_its_script_finds_it(index):
    assert {match.id for match in index.most_similar("Cold Orbit (2021)", k=99)} == set(index.ids) - {"cold-orbit"}
    assert index.most_similar(DEMO / "scripts" / "cold-orbit.fountain")[0].id == "cold-orbit"


def test_every_query_gives_the_cosine_of_the_exported_vectors(index):
    match = index.most_similar("cold-orbit")[0]
    a, b = (index.vectors()[index.ids.index(id)] for id in ("cold-orbit", match.id))
    scores = [match.score, index.similarity("cold-orbit", match.id), index.score([("cold-orbit", match.id)])[0]]
    assert scores == pytest.approx([a @ b / np.linalg.norm(a) / np.linalg.norm(b)] * 3, abs=1e-5)


def test_a_path_and_its_script_are_one_query(index):
    assert index.most_similar(str(DRAFT)) == index.most_similar(read_script(DRAFT))


def test_the_model_keeps_each_storys_network(index):
    kept, extracted = index.network("seed ship"), extract_network(read_script(DEMO / "scripts" / "seed-ship.fountain"))
    assert kept.characters == extracted.characters
    np.testing.assert_allclose(kept.matrix(until_scene=3), extracted.matrix(until_scene=3), rtol=1e-6)


def test_adding_embeds_the_new_and_keeps_the_old(index):
    larger = add(index, DRAFT)
    assert larger.ids == [*index.ids, DRAFT.stem]
    for view in (None, *index.views):
        assert np.array_equal(larger.vectors(view), np.vstack([index.vectors(view), index.embed(DRAFT, view)[1]]))
    assert larger.network(DRAFT.stem).characters == index.network(DRAFT).characters
    with pytest.raises(Story2VecError, match="already has"):
        add(larger, DRAFT)


def test_metadata_finds_a_file_in_another_case_or_spelling_of_accents(tmp_path):
    (tmp_path / "films.csv").write_text("file,title\nAM\u00c9LIE.TXT,Fabulous\n", encoding="utf-8")
    stories = [replace(random_story(0), id="Ame\u0301lie"), random_story(1)]
    index = train(stories, "model=metrics", metadata=tmp_path / "films.csv")
    assert [entry[:2] for entry in index.catalog] == [("Ame\u0301lie", "Fabulous"), ("story-001", "story-001")]


def test_a_folder_can_be_added_again_as_it_grows(index, caplog):
    assert add(index, [DEMO / "scripts", DRAFT]).ids == [*index.ids, DRAFT.stem]
    assert "already has: cold-orbit" in caplog.text


def test_a_number_is_an_id_and_never_a_row():
    index = train([replace(random_story(seed), id=id) for seed, id in enumerate(["1", "2", "3"])], "model=metrics")
    assert index.locate(np.int64(1)).entry.id == "1"


def test_a_line_that_passed_for_a_cue_is_not_saved():
    long_name = "MAN WITH THE KEYS"
    scenes = [[("ANN", ""), (name, "")] for name in [*[long_name] * 3, "WE'RE FIVE MINUTES OUT", "HOLD ME", "OLD MAN"]]
    index = train([script_of(*scenes), random_story(0)], "model=metrics")
    assert index.network("story").characters == ("ANN", long_name, "(speaker 3)", "(speaker 4)", "OLD MAN")


def test_a_model_trained_without_the_cache_never_writes_to_it(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    add(train(DEMO / "scripts", "cache=false"), DRAFT).most_similar(DRAFT)
    assert not any(tmp_path.iterdir())


def test_a_loaded_model_can_go_to_a_worker(index):
    assert pickle.loads(pickle.dumps(index)).most_similar("plus one") == index.most_similar("plus one")


def test_the_papers_experiment_scores_by_cosine_over_distance():
    index = train(map(random_story, range(4)), "experiment=paper")
    a, b = index.vectors()[:2]
    expected = a @ b / np.linalg.norm(a) / np.linalg.norm(b) / np.linalg.norm(a - b)
    assert index.similarity("story-000", "story-001") == pytest.approx(expected, rel=1e-4)
