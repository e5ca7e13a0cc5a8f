"""Put turns back in the order in which they were spoken, after a spreadsheet or a program has sorted them."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, groupby

from story2vec.files.numbers import parse_number
from story2vec.files.tables import Row
from story2vec.readers.formats.table.columns import PLACES

CLOCK = re.compile(r"\[?(?:(\d{1,4}):)?(\d{1,4}):(\d\d)(?:[.,:;](\d{1,9}))?\]?")
MAX_UNTIMED_SHARE = 0.25
MIN_TURNS_A_SCENE = 4
"""If an order by time changes scene more often than this, each scene has a clock of its own."""


def in_order(rows: list[Row]) -> list[Row]:
    """One story's rows by their scene and line numbers, or else by their times."""
    return _by_numbers(rows) or [rows[n] for n in time_order([row.cells for row in rows])]


def _by_numbers(rows: list[Row]) -> list[Row] | None:
    """None unless the numbers give every row a place of its own."""
    if "line number" not in rows[0].cells:
        return None
    columns = [column for column in ("act", "scene", "line number") if column in rows[0].cells]
    places = {}
    for row in rows:
        cells = [row.cells[column] for column in columns]
        if not all(cell.isdecimal() and len(cell) < 19 for cell in cells):
            return None
        places[tuple(map(int, cells))] = row
    return [places[place] for place in sorted(places)] if len(places) == len(rows) else None


def time_order(turns: Sequence[Mapping[str, str]]) -> Sequence[int]:
    """The turns' places in order of `start`, if they are listed speaker by speaker or from last to first."""
    listed = range(len(turns))
    stated = [seconds(turn["start"]) if "start" in turn else None for turn in turns]
    if stated.count(None) > MAX_UNTIMED_SHARE * len(turns):
        return listed
    # A turn without a time stays after the one above it.
    starts = list(accumulate(stated, lambda above, own: above if own is None else own, initial=0.0))[1:]
    speakers = [turn["speaker"] for turn in turns]
    is_by_speaker = _count_runs(speakers) == len(set(speakers))
    if not (is_by_speaker or starts == sorted(starts, reverse=True)):
        return listed
    places = [tuple(turn.get(name, "") for name in PLACES) for turn in turns]
    order = sorted(listed, key=starts.__getitem__)
    if _count_runs([places[n] for n in order]) <= max(len(set(places)), len(turns) / MIN_TURNS_A_SCENE):
        return order
    # The clock starts again in each scene or story.
    scenes = list(dict.fromkeys(places))
    if all(cell.isdecimal() or not cell for scene in scenes for cell in scene):
        scenes.sort(key=lambda scene: [float(cell or 0) for cell in scene])
    rank = {scene: number for number, scene in enumerate(scenes)}
    return sorted(order, key=lambda n: rank[places[n]])


def seconds(time: str) -> float | None:
    """Read 75.5, 75.5s, 1:15.5 or 00:01:15,500. Frames after the seconds count as decimals, which keeps the order."""
    if not (clock := CLOCK.fullmatch(time)):
        return parse_number(time.removesuffix("s"))
    hours, minutes, whole, fraction = clock.groups("0")
    return 3600 * int(hours) + 60 * int(minutes) + float(f"{whole}.{fraction}")


def _count_runs(values: Sequence[object]) -> int:
    return sum(1 for _ in groupby(values))
