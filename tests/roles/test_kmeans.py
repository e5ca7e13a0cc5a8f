import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans

from story2vec.roles import tiers
from story2vec.roles.kmeans import CHARACTER_LABELS, _median, character_labels


@pytest.mark.parametrize("seed", range(40))
def test_tiers_are_scikit_learns_clusters(seed):
    random = np.random.default_rng(seed)
    values = random.lognormal(size=random.integers(5, 300))
    start = np.array([[values.max()], [np.median(values)], [values.min()]])
    assert tiers(values).tolist() == KMeans(3, init=start, n_init=1, tol=0).fit_predict(values[:, None]).tolist()


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ([4], [0]),
        ([2, 2, 2], [0, 0, 0]),
        ([1, 1, 1, 5], [1, 1, 1, 0]),  # the median ties with the minimum, and the higher tier wins
        ([1, 1, 1, 2, 9], [2, 2, 2, 1, 0]),  # the empty low cluster waits at 1 and takes them back
        ([5, 5, 5, 4, 1], [0, 0, 0, 1, 2]),
    ],
)
def test_ties_and_empty_clusters(values, expected):
    assert tiers(np.array(values, float)).tolist() == expected


@given(st.lists(st.integers(1, 12), min_size=1, max_size=30))
def test_a_larger_value_never_gets_a_lower_tier(values):
    assert np.all(np.diff(tiers(np.sort(values).astype(float))) <= 0)


@given(st.lists(st.integers(-3, 6), min_size=1, max_size=30))
def test_the_median_is_numpys(values):
    assert _median(np.array(values, float)) == np.median(values)


def test_the_first_of_equals_is_the_protagonist():
    assert "".join(CHARACTER_LABELS[label] for label in character_labels(np.array([1, 9, 9, 4, 3.0]))) == "ePMmm"
