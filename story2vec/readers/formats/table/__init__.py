"""Scripts as tables with a row a speech: CSV, TSV and xlsx."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from story2vec.errors import FileError
from story2vec.files.cells import MISSING, strings_in
from story2vec.files.numbers import parse_number
from story2vec.files.tables import Row, Table, read_table
from story2vec.files.workbooks import is_workbook
from story2vec.readers.drafting import MAX_HEADING_LENGTH, Draft, without_line_numbers
from story2vec.readers.formats.table.columns import OPTIONAL, PLACES, REQUIRED
from story2vec.readers.formats.table.order import in_order
from story2vec.readers.formats.table.r import read_r_table
from story2vec.readers.formats.table.stories import drop_job_titles, split_stories, title_of
from story2vec.readers.scene_inference import with_inferred_scenes
from story2vec.script import Script

NO_SPEAKER = re.compile(r"\W{0,3}(?:(?:scene|stage)[ _]directions?|directions?|action)?\W{0,3}", re.IGNORECASE)


def read(path: str | os.PathLike[str]) -> list[Script]:
    """Read one script, or one for each episode with an id such as `lines-s01e01`."""
    return scripts_in(_read_lines(path))


def scripts_in(table: Table, has_lines: bool = True) -> list[Script]:
    """The stories of a table whose columns are named as in `REQUIRED` and `OPTIONAL`. Its cells are changed.

    Without `has_lines`, the numbers of its rows are not lines of its file, and the speeches get none.
    """
    _check_holds_dialogue(table)
    if "act scene line" in table.columns:
        table = _with_references_split(table)
    drop_job_titles(table)
    _fill_down(table)
    others = [column for column in table.columns if column not in REQUIRED and column not in OPTIONAL]
    others += sorted({"episode title", "film title"}.intersection(table.columns))  # Two stories may share a number.
    stories = split_stories(table, Path(table.path).stem, others)
    scripts = (_script(id, in_order(rows)) for id, rows in stories.items())
    scripts = (with_inferred_scenes(script) for script in scripts if any(script.speeches()))
    return list(scripts if has_lines else map(without_line_numbers, scripts))


def _read_lines(path: str | os.PathLike[str]) -> Table:
    """Scenes and speakers alone make a script, unless a column of another name may hold its words."""
    try:
        return read_table(path, REQUIRED, OPTIONAL)
    except FileError:
        if not is_workbook(path) and (r_table := read_r_table(path)):
            return r_table
        with suppress(FileError):
            table = read_table(path, {"speaker": REQUIRED["speaker"], "scene": OPTIONAL["scene"]}, OPTIONAL)
            unknown = set(table.columns) - {"speaker", *OPTIONAL}
            numeric = all(parse_number(row.cells[name] or "0") is not None for row in table.rows for name in unknown)
            if numeric and _is_a_run_of_turns(table):
                return replace(table, rows=[Row(line, cells | {"text": ""}) for line, cells in table.rows])
        raise


def _is_a_run_of_turns(table: Table) -> bool:
    """In a list of people and their locations, nobody comes twice and the places are not numbers."""
    speakers, scenes = ({row.cells[column] for row in table.rows} for column in ("speaker", "scene"))
    return len(speakers) < len(table.rows) or all(parse_number(scene or "0") is not None for scene in scenes)


def _check_holds_dialogue(table: Table) -> None:
    for column, needed in (("speaker", "speakers"), ("text", "dialogue")):
        if not any(row.cells[column] for row in table.rows):
            if column == "text" and "scene" in table.columns:  # The order of turns is enough for a network.
                return
            raise FileError(table.path, f"its table has no {needed} under the header.")
    if all(parse_number(row.cells["text"] or "0") is not None for row in table.rows):
        raise FileError(table.path, "its column of dialogue holds only numbers. Name the column of words `text`.")


def _with_references_split(table: Table) -> Table:
    """Editions of verse plays refer to a line as 1.2.34, and leave directions unnumbered."""
    for _, cells in table.rows:
        cells["act"], cells["scene"], *_ = *cells["act scene line"].split("."), ""
        cells["speaker"] = cells["speaker"] if cells["scene"] else "Direction"
    return replace(table, columns=tuple(dict.fromkeys((*table.columns, "act", "scene"))))


def _fill_down(table: Table) -> None:
    for column in set(PLACES).intersection(table.columns):
        cells = (row.cells[column] for row in table.rows)
        values = ["" if cell in MISSING else cell.removesuffix(".0")[:MAX_HEADING_LENGTH] for cell in cells]
        above = next(filter(None, values), "")
        for row, value in zip(table.rows, values, strict=True):
            above = row.cells[column] = value or above


def _script(id: str, rows: list[Row]) -> Script:
    draft, place, unnamed = Draft(), ("", ""), 0
    speech = None
    for line, cells in rows:
        act, scene = cells.get("act", ""), cells.get("scene", "")
        if (act.casefold(), scene.casefold()) != place:
            place = act.casefold(), scene.casefold()
            parts = (f"{word} {cell}" if cell.isdecimal() else cell for word, cell in (("Act", act), ("Scene", scene)))
            draft.start_scene(", ".join(filter(None, parts)), line)
        speakers = [name for name in _entries(cells["speaker"]) if not NO_SPEAKER.fullmatch(name)]
        text = " ".join(_entries(cells["text"]))
        if speakers:
            # Where speeches are numbered, a row may be one line of verse.
            above, speech = speech, (place, speakers, cells.get("speech number") or line)
            if speech != above or not draft.has_speech:
                draft.start_speech(*("All" if name == "#ALL#" else name for name in speakers), line=line)
            draft.add_dialogue(text)
        else:
            draft.add_direction(text)
            unnamed += text[:1].isalpha() and not any(map(str.isalpha, "".join(_entries(cells["speaker"]))))
    notes = (f"Rows that name no speaker were read as directions ({unnamed}).",) if unnamed else ()
    return Script(id, title_of(rows) or id, draft.scenes(), notes=notes)


def _entries(cell: str) -> list[str]:
    """The strings of a cell that holds a list, such as ['Mara', 'Odell'], or else the cell, unless it is empty."""
    return [] if not cell or cell in MISSING else strings_in(cell)
