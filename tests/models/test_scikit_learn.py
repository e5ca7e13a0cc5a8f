"""scikit-learn's own checks. They feed an estimator rows of numbers, so here each row stands for a script."""

from dataclasses import replace
from functools import cache
from zlib import crc32

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks, get_tags

import story2vec as s2v
from story2vec.corpus.story import run_stages
from story2vec.models import view as contract
from tests.scripts import DEMO

SCRIPTS = [s2v.read_script(path) for path in sorted((DEMO / "scripts").iterdir())]
ESTIMATORS = [
    s2v.ContentView(4),
    s2v.GenreView(),
    s2v.ThemeView(),
    s2v.StructureView(4),
    s2v.Story2Vec(dimensions=4, epochs=2),
    s2v.Graph2Vec(dimensions=4, epochs=2),
    s2v.NetworkMetrics(),
    s2v.GenreJaccard(),
    s2v.StoryModel({"content": s2v.ContentView(4), "structure": s2v.StructureView(4)}),
]
ABOUT_NUMBERS = {
    "check_complex_data",
    "check_dtype_object",
    "check_estimators_empty_data_messages",
    "check_estimators_nan_inf",
    "check_fit1d",
    "check_fit2d_1sample",
    "check_fit2d_predict1d",
    "check_n_features_in",
    "check_n_features_in_after_fitting",
    "check_estimator_sparse_tag",
    "check_estimator_sparse_array",
    "check_estimator_sparse_matrix",
}
"""These test how a matrix of features is validated, and a view takes none."""
WIDTH = "the number of features in transform is different"
"""So does the last step of check_transformer_general."""
OUTPUT_CHECKS = [
    estimator_checks.check_get_feature_names_out_error,
    estimator_checks.check_set_output_transform,
    estimator_checks.check_set_output_transform_pandas,
    estimator_checks.check_global_output_transform_pandas,
]


@cache
def story(number, stages):
    return replace(run_stages(SCRIPTS[number], stages), genres=("Drama", "Horror")[: 1 + number % 2])


@pytest.fixture
def rows_are_scripts(monkeypatch):
    def as_stories(rows, stages):
        rows = np.asarray(rows, float)
        return [story(crc32(row.round(3).tobytes()) % len(SCRIPTS), stages) for row in rows]

    def takes_matrices(self, own=contract.View.__sklearn_tags__):
        tags = own(self)
        tags.input_tags.two_d_array, tags.no_validation = True, True
        return tags

    monkeypatch.setattr(contract, "as_stories", as_stories)
    monkeypatch.setattr(contract.View, "__sklearn_tags__", takes_matrices)


@pytest.mark.parametrize("estimator", ESTIMATORS, ids=lambda estimator: type(estimator).__name__)
def test_every_check_that_applies(estimator, rows_are_scripts):
    results = estimator_checks.check_estimator(estimator, on_fail=None, on_skip=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert {
        name: error for name, error in failed.items() if name not in ABOUT_NUMBERS and WIDTH not in str(error)
    } == {}
    assert sum(result["status"] == "passed" for result in results) > 25
    for check in OUTPUT_CHECKS:
        check(type(estimator).__name__, estimator)


@pytest.mark.parametrize("estimator", [e for e in ESTIMATORS if "random_state" in e.get_params()], ids=repr)
def test_any_random_state_will_do(estimator):
    for make in (lambda: np.random.RandomState(3), lambda: None):
        fitted = clone(estimator).set_params(random_state=make()).fit(SCRIPTS)
        assert np.array_equal(fitted.transform(SCRIPTS[:2]), fitted.transform(SCRIPTS[:2]))
    assert not get_tags(estimator).input_tags.two_d_array


def test_a_grid_search_fits_the_view_that_it_reports():
    views = {"content": s2v.ContentView(3), "structure": s2v.StructureView(4)}
    pipeline = make_pipeline(s2v.StoryModel(views), LogisticRegression())
    grid = {"storymodel__content": [s2v.NetworkMetrics()], "storymodel__structure__dimensions": [2]}
    best = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(SCRIPTS, np.arange(12) % 2).best_estimator_[0]
    assert isinstance(best.views_["content"], s2v.NetworkMetrics)
    assert best.views_["structure"].n_features_out_ == 2


def test_a_blend_changes_nothing_that_it_was_given():
    views = {"content": s2v.ContentView(3), "structure": s2v.StructureView(2)}
    blend = s2v.StoryModel(views, {"content": 1, "structure": 1}).set_output(transform="pandas")
    columns = [*(f"content__contentview{n}" for n in range(3)), *(f"structure__structureview{n}" for n in range(2))]
    assert blend.fit_transform(SCRIPTS).columns.tolist() == columns
    assert blend.set_params(content="drop").fit(SCRIPTS).transform(SCRIPTS).columns.tolist() == columns[3:]
    assert [vars(view).keys() for view in views.values()] == [view.get_params().keys() for view in views.values()]


def test_fit_learns_from_ratings_as_train_does():
    blend = s2v.StoryModel({"content": s2v.ContentView(), "structure": s2v.StructureView()})
    trained = s2v.train(SCRIPTS, model=blend, ratings=DEMO / "ratings.csv").vectors()
    np.testing.assert_allclose(blend.fit_transform(SCRIPTS, ratings=DEMO / "ratings.csv"), trained, atol=1e-4)
