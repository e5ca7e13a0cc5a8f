import numpy as np
import pytest

from story2vec import describe, train
from story2vec.index.numbers import scales_of
from story2vec.report.explorer.facets import column_facet, facets_of
from story2vec.report.explorer.labels import labelled_views
from tests.scripts import DEMO


def test_numbers_fall_in_ranges_that_are_named_by_their_ends():
    facet = column_facet("budget", [*(f"${n},000" for n in range(10, 20)), "", "N/A"])
    assert facet.ordered
    assert facet.classes[:2] == [("$10,000 to $11,000", [0, 1]), ("$12,000 to $13,000", [2, 3])]
    assert sorted(row for _, rows in facet.classes for row in rows) == list(range(10))


def test_few_numbers_get_a_class_each():
    assert column_facet("season", ["2", "10", "2"]).classes == [("2", [0, 2]), ("10", [1])]


def test_words_are_classes_whatever_their_case_and_a_cell_may_hold_several():
    classes = column_facet("country", ["UK", "France | uk", "", "France", "UK|UK"]).classes
    assert classes == [("UK", [0, 1, 4]), ("France", [1, 3])]


@pytest.mark.parametrize(
    "rising", [["950", "1,234", "2,000,000"], ["2,5", "10", "1.200", "1.234,5"], ["−3", "0.125", "5 €", "1e3"]]
)
def test_numbers_are_ordered_however_they_are_typed(rising):
    facet = column_facet("gross", [*rising[::-1], "unknown"])
    assert facet.ordered
    assert [name for name, _ in facet.classes] == rising


def test_a_column_whose_values_all_differ_still_has_its_classes():
    assert len(column_facet("director", [f"Director {n}" for n in range(20)]).classes) == 20


def test_the_stored_tone_is_what_describe_predicts(demo):
    (tone,) = labelled_views(demo, {}, len(demo))
    expected = {own.id: list(own.tone.values()) for own in describe(DEMO / "scripts", demo)}
    assert tone.values == pytest.approx(np.array([expected[id] for id in demo.ids]), abs=1e-4)
    assert not tone.is_known.any()


def test_a_tables_numbers_are_known_and_the_others_predicted(demo, tmp_path):
    rows = [f"{id},{n % 4 * 3}" for n, id in enumerate(demo.ids[:-1])]
    (tmp_path / "labels.csv").write_text("\n".join(["id,scary", *rows]))
    index = train(DEMO / "scripts", labels=tmp_path / "labels.csv")
    assert scales_of(index.arrays, "labels").names == ["scary"]
    assert scales_of(index.arrays, "genre") is None
    facets = facets_of([index.at(row) for row in range(12)], list(labelled_views(index, {}, 12)), [])
    (scary,) = (facet for facet in facets if facet.key == "labels.scary")
    assert (scary.predicted, scary.basis) == ([11], "")
    assert dict(scary.classes)["9"][:2] == [3, 7]
