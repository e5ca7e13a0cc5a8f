import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from story2vec.arrays import code_points, renumbered, text_of


@given(st.lists(st.integers(0, 40)) | st.lists(st.integers(-5, 2**40)))
def test_renumbering_is_what_numpy_finds_by_sorting(values):
    values = np.array(values, np.int64)
    np.testing.assert_equal(renumbered(values), np.unique(values, return_inverse=True))


@given(st.text("a\n") | st.text("aé’\ufeff") | st.text("a😀"))
def test_code_points_are_those_of_ord_and_give_the_text_back(text):
    assert code_points(text).tolist() == list(map(ord, text))
    assert text_of(code_points(text)) == text
