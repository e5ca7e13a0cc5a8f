import json

import numpy as np
import pytest
from sklearn.metrics import ndcg_score

from story2vec.arrays import unit_rows
from story2vec.evaluation.lists import list_figures
from story2vec.index.similarity import cosine, jaccard
from story2vec.metadata.ratings import Ratings

RANDOM = np.random.default_rng(0)
WANTED = (RANDOM.random((40, 40)) < 0.2) & ~np.eye(40, dtype=bool)
SUGGESTED = Ratings("", *np.nonzero(WANTED), np.ones(WANTED.sum()), 0)


def test_the_figures_match_a_plain_ranking():
    vectors = unit_rows(RANDOM.normal(size=(40, 4)))
    scores = vectors @ vectors.T - 9 * np.eye(40)
    found = list_figures(vectors, cosine, SUGGESTED, 5)
    assert found.recall == pytest.approx(np.take_along_axis(WANTED, np.argsort(-scores)[:, :5], 1).sum() / WANTED.sum())
    assert found.ndcg == pytest.approx(ndcg_score(WANTED, scores, k=5))
    assert found.recall_interval[0] < found.recall < found.recall_interval[1]


def test_ties_do_not_favour_the_first_stories():
    first = Ratings("", np.arange(3, 400), np.arange(3, 400) % 3, np.ones(397), 0)
    assert list_figures(np.ones((400, 2)), jaccard, first, 3).recall < 0.5


def test_one_list_has_no_interval():
    found = list_figures(np.eye(3), cosine, Ratings("", np.array([0]), np.array([1]), np.ones(1), 0), 2)
    assert found.recall == 1 and np.isnan(found.recall_interval).all()


def test_bare_pairs_are_suggestions_but_an_unknown_column_is_no_licence_to_guess(cli, demo_model, tmp_path):
    (tmp_path / "a.csv").write_text("a,b\ncold-orbit,seed-ship\nplus-one,the-second-best-cake")
    model = json.loads(cli("evaluate", demo_model, tmp_path / "a.csv", "-k", "2", "--json").out)[0]
    assert (model["k"], model["recall"], model["spearman"]) == (2, 1, None)
    (tmp_path / "b.csv").write_text("a,b,grade\ncold-orbit,seed-ship,1")
    assert "similarity" in cli("evaluate", demo_model, tmp_path / "b.csv").err
