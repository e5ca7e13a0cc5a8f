import csv
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from story2vec import StoryIndex, add, comps, read_script
from story2vec.errors import Story2VecError
from story2vec.models.terms import Term
from story2vec.readers.guessed_speakers import CAVEAT_START
from tests.scripts import DEMO

DRAFT = DEMO / "drafts" / "salvage-rights.fountain"
FILMS = StoryIndex.load("en-films")


def test_every_reason_holds_of_both_stories(demo_model):
    index = StoryIndex.load(demo_model)
    found = comps(index, DRAFT, 3)
    assert [comp[:4] for comp in found] == index.most_similar(DRAFT, 3)
    for comp in found:
        words = next(reason.terms for reason in comp.reasons if reason.view == "content")
        for script in DRAFT, next((DEMO / "scripts").glob(f"{comp.id}.*")):
            assert all(word.text in script.read_text().casefold() for word in words)
        assert "(predicted)" in comp.reason and words[0].text in comp.reason


def test_what_is_not_a_fact_says_so_in_the_table_and_in_json(cli):
    assert "(model-labelled)" in cli("similar", "en-films", "Jaws", "-k", 1).out
    first = json.loads(cli("similar", "en-films", "Jaws", "--json").out)[0]
    assert first["title"] == "Jaws 2" and "Thriller" in first["genres"] and not first["predicted_genres"]
    bases = {(reason["view"], reason["basis"]) for reason in first["reasons"]}
    assert bases == {("content", ""), ("genre", ""), ("themes", "model-labelled")}


def test_a_condition_on_tags_says_where_they_come_from(cli):
    outcome = cli("similar", "en-films", "Alien", "--where", "tag=time travel", "--where", "year>=2000", "--json")
    found = json.loads(outcome.out)
    assert len(found) == 10 and "model-labelled" in outcome.err
    for comp in found:
        tags = FILMS.terms(FILMS.catalog.row_of(comp["id"]))["themes"]
        assert comp["year"] >= 2000 and "time-travel" in [tag.text for tag in tags]


def test_x_meets_y_prefers_what_is_like_both():
    vectors = {"x": [1, 0, 0], "y": [0, 1, 0], "sequel": [1, 0, 0.01], "both": [0.45, 0.45, 0.77], "other": [0, 0, 1]}
    index = StoryIndex.from_vectors(vectors)
    found = index.most_similar(["x", "y"])
    assert [match.id for match in found] == ["both", "sequel", "other"]
    assert found[1].score == pytest.approx(0.25, abs=1e-3) and found == index.most_similar(("y", "x"))


def test_each_of_several_stories_has_its_own_reason():
    reason = comps(FILMS, ["Alien", "Jaws"], 1)[0].reason
    assert reason.startswith("like Alien: ") and " | like Jaws: " in reason


def test_a_vector_is_a_query(demo_model):
    index = StoryIndex.load(demo_model)
    for by in (None, "content"):
        vector = index.vector("cold orbit", by)
        assert index.most_similar(vector, 4, by)[1:] == index.most_similar("cold orbit", 3, by)
        assert index.most_similar(vector.tolist(), 4, by) == index.most_similar(vector, 4, by)
    assert comps(index, index.vectors()[0], 1)[0].reason == ""
    for wrong in (np.ones(3), 0 * index.vectors()[0], np.nan * index.vectors()[0]):
        with pytest.raises(Story2VecError, match="a vector must be"):
            index.most_similar(wrong)


def test_a_users_taste_may_be_a_long_vector(demo_model):
    index = StoryIndex.load(demo_model)
    taste = 5 * (index.vector("cold orbit") + index.vector("plus one"))
    expected = np.argsort(-index.vectors() @ taste)[:5]
    found = index.most_similar(taste, 5)
    assert [match.id for match in found] == [index.ids[row] for row in expected]
    assert len({match.score for match in found}) == 5


def test_a_draft_can_be_given_its_genres():
    script = read_script(DRAFT)
    plain, western = (comps(FILMS, script, 5, "genre", genres=genres) for genres in ((), "western"))
    assert Term("Western") in western[0].genres and Term("Western") not in plain[0].genres
    assert "predicted" in plain[0].reason and "predicted" not in western[0].reason


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "nothing to search for"),
        (["cold orbit", "--genres", "Drama"], "--where genre="),
        ([DRAFT, "--genres", "Dramma"], "no genre 'Dramma'"),
        (["cold orbit", "--exclude", "sead ship"], "Seed Ship"),
        (["--text", "a bank", "--by", "genre"], "--by"),
        (["--all"], "--out"),
        (["cold orbit", "--all", "--out", "-"], "takes no story"),
        (["cold orbit", "--out", "list.pdf"], "writes CSV"),
    ],
)
def test_mistakes_are_named(cli, demo_model, arguments, message):
    outcome = cli("similar", demo_model, *arguments)
    assert outcome.code == 1 and message in outcome.err


def test_the_list_can_be_saved_but_not_over_other_work(cli, demo_model, tmp_path):
    (notes := tmp_path / "notes.csv").write_text("title,verdict\nAlpha,pass\n")
    assert cli("similar", demo_model, "cold orbit", "--out", notes).code == 1 and "Alpha" in notes.read_text()
    assert cli("similar", demo_model, "cold orbit", "-k", 2, "--out", notes, "--force").code == 0
    assert {row["id"] for row in csv.DictReader(notes.read_text().splitlines())} == {"seed-ship", "the-long-relay"}


def test_guessed_speakers_of_a_stored_story_are_mentioned(cli, demo_model, tmp_path):
    script = replace(read_script(DRAFT), id="boat", notes=(f"{CAVEAT_START} most of its speakers.",))
    add(StoryIndex.load(demo_model), script).save(tmp_path / "more")
    caveat = StoryIndex.load(tmp_path / "more").network("boat").caveat
    assert caveat and caveat in cli("similar", tmp_path / "more", "boat").err


def test_queries_on_stored_stories_load_no_heavy_library(demo_model):
    query = f"s.comps(s.StoryIndex.load({str(demo_model)!r}), 'cold orbit', text='a vault', where='genre=Crime')"
    code = f"import sys, story2vec as s; assert {query}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"torch", "sklearn", "numba", "scipy", "gensim", "hydra"} & set(loaded)
