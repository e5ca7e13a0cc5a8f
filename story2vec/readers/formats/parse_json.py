"""The JSON that `story2vec parse --json` prints: a `Script` written out, to be corrected and read again."""

import os
from pathlib import Path
from typing import Any

from story2vec.errors import FileError
from story2vec.files.json import read_json, valid_text
from story2vec.files.tables import name_columns
from story2vec.readers.formats.table.columns import REQUIRED
from story2vec.script import Direction, Scene, Script, Speech


def as_json(script: Script) -> dict[str, Any]:
    """The script as dictionaries and lists."""
    return {
        "id": script.id,
        "title": script.title,
        "author": script.author,
        "year": script.year,
        "genres": list(script.genres),
        "sexes": [{"name": name, "sex": sex} for name, sex in script.sexes],
        "scenes": [
            {
                "heading": scene.heading,
                "line": scene.line,
                "speeches": [{**s._asdict(), "co_speakers": list(s.co_speakers)} for s in scene.speeches],
                "directions": [direction._asdict() for direction in scene.directions],
            }
            for scene in script.scenes
        ],
        "merged_names": [{"cue": cue, "name": name} for cue, name in script.merged_names],
        "notes": list(script.notes),
    }


def read(path: str | os.PathLike[str]) -> list[Script]:
    """Read one script, whose id is the file's name as in any format, or a list of scripts, which keep their ids.

    Only `scenes`, their `speeches` and each speech's `speaker` are needed.
    """
    content = read_json(path)
    try:
        if isinstance(content, list) and content:
            return [_script(entry, _field(entry, "id", str, "an entry")) for entry in content]
        return [_script(content, Path(path).stem)]
    except _WrongShapeError as error:
        raise FileError(path, f"it is not JSON as `story2vec parse --json` writes it: {error}.") from error


class _WrongShapeError(Exception):
    pass


KINDS = {str: "text", int: "a whole number", list: "a list"}


def _field(record: object, key: str, kind: type, place: str, default: object = ...) -> Any:
    """The value under a key, which may be absent or null only if there is a default."""
    if not isinstance(record, dict):
        raise _WrongShapeError(f'{place} is not an object with "{key}"')
    if record.get(key) is None and default is not ...:
        return default
    if type(record.get(key)) is not kind:
        raise _WrongShapeError(f'{place} needs "{key}" to be {KINDS[kind]}')
    return _valid(record[key], place) if kind is str else record[key]


def _valid(text: object, place: str) -> str:
    if not isinstance(text, str):
        raise _WrongShapeError(f"{place} has a name or a note that is not text")
    return valid_text(text)


def _script(record: object, id: str) -> Script:
    place = "the script"
    scenes = _field(record, "scenes", list, place)
    merged = _field(record, "merged_names", list, place, [])
    return Script(
        id,
        _field(record, "title", str, place, id),
        tuple(_scene(scene, f"scene {number}") for number, scene in enumerate(scenes, 1)),
        tuple((_field(m, "cue", str, "a merged name"), _field(m, "name", str, "a merged name")) for m in merged),
        tuple(_valid(note, place) for note in _field(record, "notes", list, place, [])),
        _field(record, "author", str, place, ""),
        _field(record, "year", int, place, None),
        tuple(_valid(genre, place) for genre in _field(record, "genres", list, place, [])),
        tuple(map(_sex, _field(record, "sexes", list, place, []))),
    )


def _sex(record: object) -> tuple[str, str]:
    name, sex = (_field(record, key, str, 'an entry of "sexes"') for key in ("name", "sex"))
    if sex not in ("female", "male"):
        raise _WrongShapeError(f'the sex of {name} is neither "female" nor "male"')
    return name, sex


def _scene(record: object, place: str) -> Scene:
    speeches = _field(record, "speeches", list, place)
    return Scene(
        _field(record, "heading", str, place, ""),
        tuple(_speech(speech, f"speech {number} of {place}") for number, speech in enumerate(speeches, 1)),
        _field(record, "line", int, place, None),
        tuple(
            _direction(direction, len(speeches), f"a direction of {place}")
            for direction in _field(record, "directions", list, place, [])
        ),
    )


def _speech(record: object, place: str) -> Speech:
    speaker = _field(record, "speaker", str, place).strip()
    co_speakers = tuple(_valid(name, place).strip() for name in _field(record, "co_speakers", list, place, []))
    if not all((speaker, *co_speakers)):
        raise _WrongShapeError(f"{place} has an empty name")
    key = _key_of_words(record)
    line = None if key == "line" else _field(record, "line", int, place, None)
    return Speech(speaker, _field(record, key, str, place, ""), line, co_speakers)


def _key_of_words(speech: Any) -> str:
    """Someone who writes such a file by hand may call the words `dialogue` or `line`, as in a table."""
    if "text" in speech:
        return "text"
    keys = [key for key, value in speech.items() if isinstance(value, str)]
    return dict(zip(name_columns(keys, {"text": REQUIRED["text"]}), keys, strict=True)).get("text", "text")


def _direction(record: object, speeches: int, place: str) -> Direction:
    """Someone who deletes speeches from the file should not have to renumber the directions."""
    position = _field(record, "position", int, place, 0)
    return Direction(_field(record, "text", str, place), min(max(position, 0), speeches))
