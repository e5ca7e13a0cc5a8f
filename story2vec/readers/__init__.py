"""Read a file of any supported format into a `Script`, with its cues resolved to characters."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from os import PathLike
from pathlib import Path

from story2vec.errors import FileError
from story2vec.readers.aliases import read_aliases
from story2vec.readers.cast import resolve_cast
from story2vec.script import Script

__all__ = ["find_scripts", "read_aliases", "read_script", "read_scripts"]

Location = str | PathLike[str]

READERS = {
    ".txt": "screenplay",
    ".fountain": "screenplay",
    ".xml": "tei",
    ".tei": "tei",
    ".html": "html",
    ".htm": "html",
    ".csv": "table",
    ".tsv": "table",
    ".xlsx": "table",
    ".json": "parse_json",
    ".srt": "subtitles",
    ".vtt": "subtitles",
}


def read_scripts(path: Location, *, aliases: Mapping[str, str] | None = None) -> list[Script]:
    """Read every story in a file: one, or many from a table of episodes."""
    path = Path(path)
    found = import_module(f"{__name__}.{READERS.get(path.suffix.lower(), 'screenplay')}").read(path)
    scripts = found if isinstance(found, list) else [found]
    if not any(scene.speeches for script in scripts for scene in script.scenes):
        raise FileError(path, "it has no dialogue marked with speakers' names.")
    return [resolve_cast(script, aliases or {}) for script in scripts]


def read_script(path: Location, *, aliases: Mapping[str, str] | None = None) -> Script:
    """Read the one story in a file."""
    scripts = read_scripts(path, aliases=aliases)
    if len(scripts) > 1:
        raise FileError(path, f"it holds {len(scripts)} stories, and one is needed here.")
    return scripts[0]


def find_scripts(paths: Location | Iterable[Location]) -> list[Path]:
    """The given files, and the scripts anywhere under the given folders."""
    found = []
    for path in map(Path, [paths] if isinstance(paths, str | PathLike) else paths):
        if path.is_dir():
            found += sorted(
                file
                for file in path.rglob("*")
                if file.suffix.lower() in READERS and not any(p.startswith(".") for p in file.relative_to(path).parts)
            )
        elif path.exists():
            found.append(path)
        else:
            raise FileError(path, "there is no such file or folder.")
    return found
