"""What the map can be coloured and filtered by. A facet, such as Genre, sorts the stories into classes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.files.cells import NO_VALUE
from story2vec.index.filters import numbers_in
from story2vec.index.locating import Located
from story2vec.models.terms import PREDICTED, Term
from story2vec.report.explorer.labels import Labelled

Classes = list[tuple[str, list[int]]]
"""The name of each class, and the rows of its stories."""

RANGES, MAX_ORDERED_CLASSES = 5, 7
MIN_YEARS_FOR_DECADES = 30


class Facet(NamedTuple):
    """One way to sort the stories into classes."""

    key: str
    """The facet's name in the page's address."""
    name: str
    classes: Classes
    """The commonest class comes first, unless they are `ordered` from low to high."""
    ordered: bool = False
    predicted: Sequence[int] = ()
    """The rows of the stories whose classes are predicted."""
    basis: str = ""
    """How the other stories' classes came about. It is empty for facts."""
    heading: str = ""
    """The group under which the menu lists it."""


def facets_of(stories: Sequence[Located], labelled: Sequence[Labelled], columns: Iterable[str]) -> list[Facet]:
    """Genre, year, each view's tags and numbers, and these columns of the metadata, where they have any classes."""
    years = np.array([story.entry.year or np.nan for story in stories], float)
    facets = [
        _of_terms("genre", "Genre", [genres_of(story) for story in stories]),
        Facet("year", "Year", _ranges(years, _decade_starts(years)), ordered=True),
    ]
    for view in labelled:
        numbers = set(view.scales.names)
        tags = [[term for term in story.terms.get(view.view, ()) if term.text not in numbers] for story in stories]
        facets.append(_of_terms(view.view, view.tag_heading, tags))
    for view in labelled:
        facets += _of_numbers(view)
    facets += [column_facet(name, [story.entry.extra.get(name, "") for story in stories]) for name in columns]
    return [facet for facet in facets if facet.classes]


def genres_of(story: Located) -> list[Term]:
    """A story's known genres, or else those that are predicted."""
    return list(map(Term, story.entry.genres)) or story.terms.get("genre", [])


def column_facet(name: str, cells: Sequence[str]) -> Facet:
    """A column of numbers falls in ranges, and any other has a class for each value."""
    cells = ["" if cell.strip().casefold() in NO_VALUE else cell.strip() for cell in cells]
    values, _ = numbers_in(cells)  # Only their order is used, so an ambiguous 1,234 does no harm.
    if is_numeric := np.count_nonzero(~np.isnan(values)) == sum(map(bool, cells)):
        as_typed = dict(zip(values.tolist(), cells, strict=True))
        classes = _ranges(values, _quantile_starts(values), as_typed.__getitem__)
    else:
        classes = _by_frequency([[part.strip() for part in cell.split("|") if part.strip()] for cell in cells])
    return Facet(f"column.{name}", name, classes, bool(is_numeric), heading="Metadata")


def _of_terms(key: str, name: str, terms: Sequence[Sequence[Term]]) -> Facet:
    predicted = [row for row, own in enumerate(terms) if any(term.basis == PREDICTED for term in own)]
    bases = {term.basis for own in terms for term in own} - {"", PREDICTED}
    classes = _by_frequency([[term.text for term in own] for own in terms])
    return Facet(key, name, classes, predicted=predicted, basis=", ".join(sorted(bases)))


def _of_numbers(view: Labelled) -> Iterator[Facet]:
    columns = (view.scales.names, view.values.T, view.is_known.T, *view.scales.bounds)
    for name, values, is_known, low, high in zip(*columns, strict=False):
        predicted = np.flatnonzero(~is_known & ~np.isnan(values)).tolist()
        if RANGES <= high - low <= 10 and not (values[is_known] % 1).any():  # It is a rating scale, such as 0 to 9.
            classes = _ranges(values.round(), np.arange(low + 2, high + 1, 2))
        else:
            classes = _ranges(values, _quantile_starts(values))
        basis = view.basis if is_known.any() else PREDICTED
        yield Facet(f"{view.view}.{name}", name, classes, True, predicted, basis, view.number_heading)


def _by_frequency(values: Sequence[Sequence[str]]) -> Classes:
    """Values that differ only in letter case are one class."""
    rows = defaultdict(list)
    spellings: dict[str, str] = {}
    for row, own in enumerate(values):
        for key, value in {value.casefold(): value for value in own}.items():
            rows[key].append(row)
            spellings.setdefault(key, value)
    return sorted(((spellings[key], own) for key, own in rows.items()), key=lambda item: -len(item[1]))


def _quantile_starts(values: FloatArray) -> FloatArray:
    """Where ranges with equally many stories start. A few distinct values get a class each."""
    present = values[~np.isnan(values)]
    distinct = np.unique(present)
    if len(distinct) <= MAX_ORDERED_CLASSES:
        return distinct
    starts = np.quantile(present, np.arange(1, RANGES) / RANGES, method="higher")
    return np.unique(np.maximum(starts, distinct[1]))


def _decade_starts(years: FloatArray) -> FloatArray:
    """Where the last six decades start. Centuries of plays, or one decade of films, go by quantiles instead."""
    present = years[~np.isnan(years)]
    if len(present) and np.ptp(present) >= MIN_YEARS_FOR_DECADES:
        starts = present.max() // 10 * 10 - 10 * np.arange(MAX_ORDERED_CLASSES - 1)[::-1]
        if np.mean(present < starts[0]) < 1 / RANGES:
            return starts
    return _quantile_starts(years)


def _number_text(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 9_999.5 else f"{value:z.4g}"


def _ranges(values: FloatArray, starts: FloatArray, text_of: Callable[[float], str] = _number_text) -> Classes:
    """The stories from each start to the next, named by their least and greatest value."""
    places = np.where(np.isnan(values), -1, np.searchsorted(starts, values, side="right"))
    classes = []
    for place in np.unique(places[places >= 0]):
        rows = np.flatnonzero(places == place)
        ends = dict.fromkeys(map(text_of, (values[rows].min(), values[rows].max())))
        classes.append((" to ".join(ends), rows.tolist()))
    return classes
