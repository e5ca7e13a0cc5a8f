import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import distance

from story2vec.index.similarity import Searcher, cosine, cosine_over_distance, jaccard, pair_scores

PLAIN = {
    cosine: lambda a, b: 1 - distance.cosine(a, b),
    cosine_over_distance: lambda a, b: (1 - distance.cosine(a, b)) / distance.euclidean(a, b),
}


@given(st.integers(0, 1000), st.integers(1, 40), st.sampled_from(list(PLAIN)))
def test_the_search_agrees_with_sorting_every_score(seed, k, similarity):
    vectors = np.random.default_rng(seed).normal(size=(30, 6)).astype(np.float32)
    vectors[7] = 0
    expected = sorted(
        ((PLAIN[similarity](vectors[0], vectors[row]), row) for row in range(1, 30) if row != 7), reverse=True
    )
    rows, scores = Searcher(vectors, similarity).nearest(vectors[0], k, but=0)
    assert rows.tolist() == [row for _, row in expected[:k]]
    np.testing.assert_allclose(scores, [score for score, _ in expected[:k]], atol=1e-5)


def test_the_papers_similarity_is_finite_at_distance_zero():
    assert cosine_over_distance(np.ones(3), np.ones(3)) == pytest.approx(1e6)


def test_a_story_that_a_view_knows_nothing_of_has_no_score():
    genres = np.array([[1, 1, 0], [0, 1, 1], [0, 0, 0]], float)
    np.testing.assert_allclose(pair_scores(genres, np.array([0, 0]), np.array([1, 2]), jaccard), [1 / 3, np.nan])
