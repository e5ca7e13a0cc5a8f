import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec import Story2VecError, StoryIndex, add, read_script, remove, train
from story2vec.index import story_rows
from story2vec.index.storage import pack_json
from tests.scripts import DEMO

DRAFT = DEMO / "drafts" / "salvage-rights.fountain"
ORBIT, SHIP = (DEMO / "scripts" / f"{name}.fountain" for name in ("cold-orbit", "seed-ship"))


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    labels = tmp_path_factory.mktemp("labels") / "labels.csv"
    rows = [f"{path.stem},{1000 + n}\n" for n, path in enumerate(sorted((DEMO / "scripts").iterdir()))]
    labels.write_text("id,budget\n" + "".join(rows))
    return train(DEMO / "scripts", metadata=DEMO / "metadata.csv", ratings=DEMO / "ratings.csv", labels=labels)


def story_arrays(index, id):
    return story_rows.taken(index.arrays, np.array([index.ids.index(id)]), len(index))


def assert_same_stories(one, other, ids):
    for id in ids:
        np.testing.assert_equal(story_arrays(one, id), story_arrays(other, id))
        assert one.locate(id).network.characters == other.locate(id).network.characters
        assert (one.locate(id).entry, one.locate(id).terms) == (other.locate(id).entry, other.locate(id).terms)


def rated_pairs(index):
    return {(index.ids[a], index.ids[b], value) for r in index.ratings for a, b, value in zip(*r[1:4], strict=True)}


def copied(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copy(source, target)


@given(st.lists(st.lists(st.integers(0, 9), max_size=3), min_size=1, max_size=6), st.data())
def test_rows_are_taken_as_a_list_of_lists_would_give_them(pieces, data):
    rows = data.draw(st.lists(st.integers(0, len(pieces) - 1), min_size=1))

    def packed(pieces):
        values = np.array([value for piece in pieces for value in piece], int)
        return {"x/values": values, "x/sizes": np.array(list(map(len, pieces))), "y": np.array(list(map(sum, pieces)))}

    taken = story_rows.taken(packed(pieces) | {"state/w_": np.zeros(7)}, np.array(rows), len(pieces))
    np.testing.assert_equal(taken, packed([pieces[row] for row in rows]))


def test_nothing_of_a_removed_storys_own_stays(index, tmp_path):
    remove(index, "Cold Orbit").save(tmp_path / "model")
    smaller, gone = StoryIndex.load(tmp_path / "model"), index.locate("cold-orbit")
    assert smaller.ids == [id for id in index.ids if id != "cold-orbit"]
    assert_same_stories(smaller, index, smaller.ids)
    assert rated_pairs(smaller) == {pair for pair in rated_pairs(index) if "cold-orbit" not in pair}

    others = {name for id in smaller.ids for name in index.network(id).characters}
    names = [f'"{name}"'.encode() for name in set(gone.network.characters) - others]
    traces = [b"cold-orbit", b"Cold Orbit", *names, *(v.tobytes() for v in (gone.vector, *gone.views.values()))]
    before = b"".join(array.tobytes() for array in index.arrays.values())
    after = b"".join(file.read_bytes() for file in (tmp_path / "model").iterdir())
    assert names
    assert [(trace in before, trace in after) for trace in traces] == [(True, False)] * len(traces)
    assert sorted(smaller.arrays["state/labels/known_"][:, 0]) == list(range(1001, 1012))


def test_a_note_does_not_name_a_removed_story(index):
    noted = index.revised({"notes": pack_json(["languages (plus-one and 9 more; cold-orbit), and so on"])})
    assert remove(noted, "cold-orbit").notes == ["languages (plus-one and 9 more; a removed story), and so on"]


def test_removing_undoes_adding_on_disk_too(index, tmp_path, cli):
    add(index, DRAFT).save(folder := tmp_path / "model")
    with pytest.raises(Story2VecError, match="would lose"):
        remove(index, "seed-ship").save(folder)
    assert cli("remove", folder, DRAFT.stem).code == 0
    again = StoryIndex.load(folder)
    assert (again.ids, again.added) == (index.ids, [])
    assert_same_stories(again, index, index.ids)


@pytest.mark.parametrize(
    ("names", "message"),
    [([], "no story was named"), (["seed-ship", "cold orbt"], "Did you mean"), (["long relay"], "give its id")],
)
def test_a_doubtful_name_removes_nothing(demo_model, cli, names, message):
    before = (demo_model / "model.npz").read_bytes()
    outcome = cli("remove", demo_model, *names)
    assert (outcome.code, message in outcome.err) == (1, True)
    assert (demo_model / "model.npz").read_bytes() == before


def test_the_last_story_stays(index):
    with pytest.raises(Story2VecError, match="at least one"):
        remove(index, index.ids)


def test_a_version_1_model_loses_and_replaces_stories():
    old = StoryIndex.load(DEMO.parent / "tests" / "index" / "saved" / "rated-1")
    changed = add(remove(old, "seed-ship"), replace(read_script(DRAFT), id="cold-orbit"), replace=True)
    assert_same_stories(changed, old, set(old.ids) - {"seed-ship", "cold-orbit"})
    assert changed.network("cold-orbit").characters == old.network(DRAFT).characters


def test_a_revision_keeps_its_row_metadata_labels_and_ratings(index):
    revised = add(index, [replace(read_script(DRAFT), id="cold-orbit"), DRAFT], replace=True)
    assert (revised.ids, revised.added) == ([*index.ids, DRAFT.stem], [DRAFT.stem])
    assert_same_stories(revised, index, index.ids[1:])
    assert revised.catalog[0] == index.catalog[0]
    assert rated_pairs(revised) == rated_pairs(index)
    assert revised.network("cold-orbit").characters == index.network(DRAFT).characters
    np.testing.assert_allclose(revised.vectors("content")[0], index.embed(DRAFT, "content")[1][0], atol=1e-6)
    labels = revised.vectors("labels")
    assert labels[0] @ index.vectors("labels")[0] > labels[0] @ labels[-1]


@pytest.mark.parametrize("model", ["default", "metrics"])
def test_a_script_is_not_taken_in_again_under_a_longer_or_shorter_id(tmp_path, model):
    first = copied(ORBIT, tmp_path / "season1" / "01.fountain")
    index = train([first, *sorted((DEMO / "scripts").iterdir())[1:4]], f"model={model}")
    second = copied(SHIP, tmp_path / "season2" / "01.fountain")
    larger = add(index, tmp_path)
    assert larger.ids == [*index.ids, "season2/01"]
    for again in (first, second, tmp_path):
        with pytest.raises(Story2VecError, match="already has"):
            add(larger, again)

    copied(DRAFT, second)
    for scripts in (second, tmp_path):
        revised = add(larger, scripts, replace=True)
        assert revised.ids == larger.ids
        assert revised.network("season2/01").characters == index.network(DRAFT).characters
        assert revised.network("01").characters == index.network("01").characters
    copied(DEMO / "scripts" / "plus-one.fountain", first)
    with pytest.raises(Story2VecError, match="may be a new story, or a revision of 01"):
        add(larger, tmp_path, replace=True)


def test_another_script_under_a_held_id_is_said_to_be_one(index, caplog):
    add(index, ORBIT, replace=True)
    assert "another script" not in caplog.text
    add(index, [replace(read_script(DRAFT), id="cold-orbit"), DRAFT])
    assert "cold-orbit: the model's story of that id has none of its leads" in caplog.text


def test_a_year_in_the_name_of_a_file_that_states_its_title_is_kept(index):
    catalog = add(index, replace(read_script(DRAFT), id="Salvage Rights (2001)")).catalog
    assert (catalog[-1].year, catalog.matches("Salvage Rights (1960)")) == (2001, [])
