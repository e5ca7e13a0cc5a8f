import numpy as np
import pytest

from story2vec import Story2VecError, StoryIndex, add, compare, remove, train
from story2vec.arrays import unit_rows
from tests.scripts import DEMO, random_story

SCRIPTS, DRAFT = sorted((DEMO / "scripts").iterdir()), DEMO / "drafts" / "salvage-rights.fountain"
TABLES = {"metadata": DEMO / "metadata.csv", "interactions": DEMO / "interactions.csv"}


@pytest.fixture(scope="module")
def old():
    return train(SCRIPTS, **TABLES)


def cosines(a, b):
    return (unit_rows(a) * unit_rows(b)).sum(axis=1)


def test_old_and_new_vectors_agree_in_each_view_and_for_unseen_scripts(old, tmp_path):
    train(SCRIPTS[:-1], "seed=1", align=old, **TABLES).save(tmp_path / "new")
    new = StoryIndex.load(tmp_path / "new")
    for view in (None, *old.views):
        assert cosines(new.vectors(view), old.vectors(view)[:-1]).mean() > 0.97, view
        assert cosines(new.embed(DRAFT, view)[1], old.embed(DRAFT, view)[1]) > 0.9, view
        np.testing.assert_allclose(
            new.embed(SCRIPTS[:-1], view, metadata=TABLES["metadata"])[1], new.vectors(view), atol=1e-4
        )
        assert new.origin(view).space == old.origin(view).space
    assert new.origin().model != old.origin().model
    assert train(SCRIPTS[:-2], align=new, **TABLES).origin().space == old.origin().space


def test_aligning_changes_no_similarity_and_no_reason(old):
    settings = SCRIPTS[:-1], "model.content.dimensions=8", "~model.structure"
    plain, aligned = train(*settings, **TABLES), train(*settings, align=old, **TABLES)
    for view in (None, *plain.views):
        assert aligned.vectors(view).shape[1] == old.vectors(view).shape[1]
        np.testing.assert_allclose(*(i.vectors(view) @ i.vectors(view).T for i in (plain, aligned)), atol=1e-4)
    assert aligned.locate(DRAFT).terms == plain.locate(DRAFT).terms
    found = [[match.score for match in i.most_similar(text="a ship lost in space")] for i in (plain, aligned)]
    assert found[1] == pytest.approx(found[0], abs=1e-4)
    assert len(aligned.model.get_feature_names_out()) == old.vectors().shape[1]


def test_a_blend_with_one_more_view_keeps_the_old_width_and_each_views_share(demo_model):
    old = StoryIndex.load(demo_model)
    aligned = train(SCRIPTS, align=demo_model, **TABLES)
    assert cosines(aligned.vectors(), old.vectors()).min() > 0.98
    assert aligned.origin("audience").space not in (old.origin(view).space for view in (None, *old.views))
    shares = [{s.view: s.share for s in compare(i, "cold-orbit", "seed-ship").views} for i in (old, aligned)]
    assert shares[1] == pytest.approx(shares[0] | {"audience": 0}, abs=0.03)


@pytest.mark.parametrize(
    ("saved", "model"), [("default-1", "default"), ("rated-1", "default"), ("metrics-1", "metrics")]
)
def test_a_version_1_model_gives_its_widths_and_says_which_spaces_are_kept(saved, model, caplog):
    old = StoryIndex.load(DEMO.parent / "tests" / "index" / "saved" / saved)
    new = add(train(SCRIPTS, f"model={model}", metadata=TABLES["metadata"], align=old), DRAFT)
    kept = {view: new.origin(view).space == old.origin(view).space for view in (None, *old.views)}
    for view, is_kept in kept.items():
        assert new.vectors(view).shape[1] == old.vectors(view).shape[1]
        assert not is_kept or cosines(new.vectors(view)[:12], old.vectors(view)[:12]).mean() >= 0.9
    assert kept["structure"] == (model == "default") and not kept.get("themes") and not kept.get("content")
    assert all((f"{view} view could not be aligned" in caplog.text) != kept[view] for view in old.views)


def test_a_rotation_that_fits_only_its_own_few_stories_keeps_no_space(caplog):
    old = train(SCRIPTS, "model=unified", "encoder=null")
    new = train(SCRIPTS, "model=unified", "encoder=null", "seed=1", align=old)
    assert cosines(new.vectors(), old.vectors()).mean() > 0.9 > cosines(new.embed(DRAFT)[1], old.embed(DRAFT)[1])
    assert new.origin().space != old.origin().space
    assert "could not be aligned" in caplog.text


def test_models_with_nothing_in_common_are_refused(old):
    with pytest.raises(Story2VecError, match="same id in both models"):
        train([random_story(seed) for seed in range(4)], align=old)
    with pytest.raises(Story2VecError, match="cannot take the axes"):
        train(SCRIPTS, "model=metrics", align=old)


def test_upkeep_changes_neither_id_and_an_unaligned_training_both(old):
    assert remove(add(old, DRAFT), "cold-orbit").origin("audience") == old.origin("audience")
    assert not {*train(SCRIPTS[:-1], **TABLES).origin()[:2]} & {*old.origin()[:2]}
