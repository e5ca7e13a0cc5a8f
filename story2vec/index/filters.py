"""Which of a model's stories a query may answer with."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from story2vec.arrays import BoolArray
from story2vec.errors import Story2VecError
from story2vec.files.cells import NO_VALUE
from story2vec.files.numbers import TWO_READINGS, groups_thousands, parse_number
from story2vec.index.queries import as_list
from story2vec.metadata.extra_columns import BETWEEN_ITEMS
from story2vec.models.labels.genre_embedder import genre_key
from story2vec.models.terms import Term
from story2vec.progress import log, some

if TYPE_CHECKING:
    from story2vec.index.story_index import StoryIndex

CONDITION = re.compile(r"([^<>=!~]+)(>=|<=|!=|==?|<|>|~)([^<>=].*)", re.DOTALL)
QUOTED = re.compile(r"""^(['"])(.*)\1$""", re.DOTALL)
ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}
DATE = re.compile(r"\d{4}-\d\d-\d\d")
CURRENCY_SIGNS = "$€£¥ "


class Column(NamedTuple):
    name: str
    cells: list[list[str]]
    """Each story's values. A cell that lists several counts as a whole and as each of them."""
    key: Callable[[str], str] = lambda value: " ".join(value.casefold().split())
    """Gives equal results for two ways to type one value."""


def allowed_rows(index: "StoryIndex", where: str | Iterable[str] = (), exclude: str | Iterable[str] = ()) -> BoolArray:
    """Which stories meet every condition and are not excluded, (stories,).

    Args:
        index: The model.
        where: Conditions such as "year>=2000", "genre=Horror|Thriller", "tag!=war" or "author~king".
        exclude: Ids or titles.
    """
    allowed = np.ones(len(index), bool)
    for condition in as_list(where):
        allowed &= _rows_meeting(index, condition)
    for story in as_list(exclude):
        allowed[index.catalog.find(str(story))] = False
    if not allowed.any():
        log.warning("no story meets the conditions.")
    return allowed


def _rows_meeting(index: "StoryIndex", condition: str) -> BoolArray:
    parts = CONDITION.fullmatch(str(condition).strip())
    if not parts or not (value := QUOTED.sub(r"\2", parts[3].strip()).strip("| ")):
        raise Story2VecError(
            f"{condition!r} is no condition. Write a column, one of = != < <= > >= ~, and a value, with quotes "
            'around them in a shell: "year>=2000".'
        )
    column, sign = _column(index, parts[1].strip()), parts[2]
    if sign in ORDERINGS:
        return _in_order(column, ORDERINGS[sign], value)
    choices = [choice.strip() for choice in value.split("|") if choice.strip()]
    if sign == "~":
        keys = [column.key(choice) for choice in choices]
        return np.array([any(key in column.key(own) for own in cell for key in keys) for cell in column.cells])
    equal = _equal(column, choices)
    return ~equal if sign == "!=" else equal


def _equal(column: Column, choices: list[str]) -> BoolArray:
    known = {column.key(own): own for cell in column.cells for own in cell}
    keys = {column.key(choice) for choice in choices}
    equal = np.array([not keys.isdisjoint(map(column.key, cell)) for cell in column.cells])
    for choice in (choice for choice in choices if column.key(choice) not in known):
        if (number := _typed_number(choice)) is not None:
            equal |= _numbers(column) == number
            continue
        near = [known[key] for key in get_close_matches(column.key(choice), known)]
        advice = f"Did you mean {' or '.join(map(repr, near))}?" if near else f"They have {some(list(known.values()))}."
        either = " For any of several values, put | between them." if "," in choice else ""
        problem = f"no story has the {column.name} {choice!r}. {advice}{either}"
        if not equal.any():  # The typing error in "genre!=Horor" would let every horror film through.
            raise Story2VecError(problem)
        log.warning("%s", problem)
    return equal


def _in_order(column: Column, compare: Callable[[Any, Any], Any], value: str) -> BoolArray:
    if DATE.fullmatch(value):
        dates = [found[0] if cell and (found := DATE.match(cell[0])) else "" for cell in column.cells]
        readable, passes = np.array(dates) != "", np.array([compare(date, value) for date in dates])
    elif (number := _typed_number(value)) is not None:
        numbers = _numbers(column)
        readable, passes = ~np.isnan(numbers), compare(numbers, number)
    else:
        raise Story2VecError(f"{value!r} is not a number or a date like 2001-12-31. Give each condition by itself.")
    others = [cell[0] for cell, is_read in zip(column.cells, readable, strict=True) if cell and not is_read]
    if not readable.any():
        raise Story2VecError(f"{column.name} holds values such as {others[0]!r}, which cannot be set against {value}.")
    if not readable.all():
        unread = f", or one such as {others[0]!r}" if others else ""
        log.info("Left out %d of the stories, which have no %s%s.", np.count_nonzero(~readable), column.name, unread)
    return readable & passes


def _typed_number(value: str) -> float | None:
    value = value.strip(CURRENCY_SIGNS)
    if (unclear := TWO_READINGS.fullmatch(value)) and unclear[1] == ",":
        raise Story2VecError(f"{value!r} is ambiguous. Write it with no comma, and a point before any decimals.")
    return parse_number(value)


def _numbers(column: Column) -> np.ndarray:
    values, unsettled = numbers_in([cell[0] if cell else "" for cell in column.cells])
    if unsettled:
        raise Story2VecError(f"{column.name} holds {unsettled[0]!r}, whose mark may set off thousands or decimals.")
    return values


def numbers_in(cells: Iterable[str]) -> tuple[np.ndarray, list[str]]:
    """Read a column of the metadata. As in any table, the whole column decides what 1,234 is.

    Returns:
        Each cell's number or NaN, and the cells that the column leaves ambiguous, which are read as thousands.
    """
    texts = [cell.strip(CURRENCY_SIGNS) for cell in cells]
    unclear = {text: found[1] for text in texts if (found := TWO_READINGS.fullmatch(text))}
    groups = {mark: groups_thousands(mark, texts, ",") for mark in set(unclear.values())}
    plain = {text: text.replace(mark, "") for text, mark in unclear.items() if groups[mark] is not False}
    values = np.array([parse_number(plain.get(text, text)) for text in texts], float)
    return values, [text for text, mark in unclear.items() if groups[mark] is None]


def _column(index: "StoryIndex", name: str) -> Column:
    extra = {genre_key(own): own for own in dict.fromkeys(own for entry in index.catalog for own in entry.extra)}
    key, names = genre_key(name), ["id", "title", "year", "genre", "tag", *extra.values()]
    views = [view for view in index.views if view not in index.lexicon_views and "terms/text" in index.arrays]
    if key in ("id", "title", "year"):
        cells = [getattr(entry, key) for entry in index.catalog]
        column = Column(key, [[str(cell)] if cell else [] for cell in cells])
    elif key in ("genre", "genres"):
        column = _term_column("genre", [index.genres(row) for row in range(len(index))])
    elif own := extra.get(key) or extra.get(f"{key}s"):
        column = Column(own, [_items(entry.extra.get(own, "")) for entry in index.catalog])
    elif key in ("tag", "tags") or name in views:
        chosen = [name] if name in views else [view for view in views if view != "genre"]
        terms = [index.terms(row, chosen) if chosen else {} for row in range(len(index))]
        column = _term_column("tag", [[term for listed in own.values() for term in listed] for own in terms])
    else:
        raise Story2VecError(f"the model has no column {name!r}. It has: {', '.join(names)}.")
    if not any(column.cells):
        raise Story2VecError(f"the model knows no story's {column.name}. Give it in --metadata when you train.")
    return column


def _term_column(name: str, terms: Sequence[Sequence[Term]]) -> Column:
    if bases := sorted({term.basis for own in terms for term in own} - {""}):
        count = sum(any(term.basis for term in own) for own in terms)
        log.info("For %d of the stories, the condition goes by %ss that are %s.", count, name, " or ".join(bases))
    return Column(name, [[term.text for term in own] for own in terms], genre_key)


def _items(cell: str) -> list[str]:
    if cell.casefold() in NO_VALUE:
        return []
    return [cell] if parse_number(cell.strip(CURRENCY_SIGNS)) is not None else [cell, *BETWEEN_ITEMS.split(cell)]
