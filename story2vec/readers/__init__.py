"""Read a file of any supported format into a `Script`, with its cues resolved to characters."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from importlib import import_module
from os import PathLike
from pathlib import Path

from story2vec.errors import FileError
from story2vec.files.text import guessed_encodings
from story2vec.progress import log
from story2vec.readers.cast import resolve_cast
from story2vec.readers.cast.aliases import read_aliases
from story2vec.readers.detection import NAMES_IN_FIELDS, SUFFIXES, WORD_PROCESSORS, format_of
from story2vec.readers.losses import GUESSED_ENCODING
from story2vec.readers.untitled import title_from_id
from story2vec.script import Script

__all__ = ["find_scripts", "read_aliases", "read_script", "read_scripts"]

Location = str | PathLike[str]
Aliases = Mapping[str, str] | Location | None

EXACT_FORMATS = ("play.tei", "play.mit_shakespeare", "formats.parse_json")
"""These identify each speaker themselves."""


def read_script(path: Location, *, aliases: Aliases = None) -> Script:
    """Read the one story in a file.

    Args:
        path: A script in any supported format.
        aliases: Maps names to characters, or is the path of a file that does.

    Returns:
        The story, with its cues resolved to characters.

    Examples:
        >>> from story2vec import read_script
        >>> script = read_script("data/scripts/cold-orbit.fountain")
        >>> script.title.title()
        'Cold Orbit'
    """
    scripts = read_scripts(path, aliases=aliases)
    if len(scripts) > 1:
        raise FileError(path, f"it holds {len(scripts)} stories, and one is needed here. Save that one by itself.")
    return scripts[0]


def read_scripts(path: Location, *, aliases: Aliases = None) -> list[Script]:
    """Read every story in a file: one, or many from a table of episodes.

    A file with no dialogue is a `FileError`, and so is one whose reading fails the check against its own text.

    Args:
        path: A script in any supported format.
        aliases: Maps names to characters, or is the path of a file that does.

    Returns:
        The stories, with their cues resolved to characters.
    """
    path = Path(path)
    corrections = as_aliases(aliases)
    form = format_of(path)
    with guessed_encodings() as encodings:
        found = import_module(f"{__name__}.{form}").read(path)
    notes = [f"{GUESSED_ENCODING} {name}. If any letters look wrong, save it as UTF-8." for name in encodings]
    scripts = []
    for script in found if isinstance(found, list) else [found]:
        if script.fault:
            raise FileError(path, script.fault)
        script = replace(_titled(script), notes=(*script.notes, *notes))
        exact, slips = form in EXACT_FORMATS, form not in NAMES_IN_FIELDS
        scripts.append(resolve_cast(script, corrections, names_are_exact=exact, slips=slips))
    if not any(scene.speeches for script in scripts for scene in script.scenes):
        raise FileError(
            path, "it has no dialogue marked with speakers. Put each name above its speech, or write `Name: words`."
        )
    return list(map(_with_sexes_of_cast, scripts))


def _with_sexes_of_cast(script: Script) -> Script:
    """A stated sex follows its character through aliases. Where merged names disagree, none is kept."""
    if not script.sexes:
        return script
    renamed, cast = dict(script.merged_names), script.cast()
    stated = dict.fromkeys((name if name in cast else renamed.get(name, name), sex) for name, sex in script.sexes)
    claims = Counter(name for name, _ in stated)
    return replace(script, sexes=tuple((name, sex) for name, sex in stated if name in cast and claims[name] == 1))


def as_aliases(aliases: Aliases) -> Mapping[str, str]:
    return read_aliases(aliases) if isinstance(aliases, str | PathLike) else aliases or {}


def find_scripts(paths: Location | Iterable[Location]) -> list[Path]:
    """Find the files to read.

    Args:
        paths: Files and folders.

    Returns:
        The given files and the scripts anywhere under the given folders, each once. Hidden files are left out.
    """
    found: dict[Path, Path] = {}
    real_folder = cache(Path.resolve)
    for path in map(Path, [paths] if isinstance(paths, str | PathLike) else paths):
        if not path.exists():
            raise FileError(path, "there is no such file or folder. Check its name.")
        for file in _scripts_under(path) if path.is_dir() else [path]:
            found.setdefault(real_folder(file.parent) / file.name, file)
    return list(found.values())


def _scripts_under(folder: Path) -> list[Path]:
    def report(error: OSError) -> None:
        log.warning("skipped %s: %s.", error.filename, error.strerror)

    found, visited = [], set()
    for parent, folders, files in os.walk(folder, onerror=report, followlinks=True):
        visited.add(Path(parent).resolve())  # links may go round in a circle
        folders[:] = [n for n in sorted(folders) if n[0] != "." and Path(parent, n).resolve() not in visited]
        found += [Path(parent, name) for name in files if not name.startswith((".", "~$"))]
    # A draft in a writing program's own format is listed, so that it is skipped with a reason and not in silence.
    return sorted(file for file in found if file.suffix.lower() in (*SUFFIXES, *WORD_PROCESSORS))


def _titled(script: Script) -> Script:
    return replace(script, title=title_from_id(script.id)) if script.title in ("", script.id) else script
