"""The results of per-script stages on disk, keyed by everything that they depend on."""

import hashlib
import inspect
import json
import os
import shutil
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np
from numpy.lib.format import descr_to_dtype, dtype_to_descr
from platformdirs import user_cache_path

from story2vec.corpus.story import Story, Work
from story2vec.errors import FileError, Story2VecError
from story2vec.files.text import read_bytes

PACKAGE = Path(__file__).parent.parent
LIBRARIES = ("chardet", "lxml", "numpy", "openpyxl", "pypdfium2", "rapidfuzz")
UNUSED_SECONDS = 30 * 24 * 3600


def file_digest(path: Path) -> str:
    """Empty for what cannot be cached: a pipe, which reading would drain, or a file that readers refuse."""
    try:
        return hashlib.sha256(read_bytes(path)).hexdigest() if path.is_file() else ""
    except FileError:
        return ""


@cache
def code_version() -> str:
    """Changes with any of our source files and with the libraries that read scripts."""
    parts = [*map(file_digest, sorted(PACKAGE.rglob("*.py"))), *map(version, LIBRARIES)]
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:16]


def _stage_key(stage: Work) -> str | None:
    """The stage's name with the digests of its files, or None where an edit to the stage could go unseen.

    That is so for a function with no source file, as in a notebook. A lambda, a closure or a bound method can
    also differ from another of the same name and file.
    """
    function = stage.function
    if not inspect.isfunction(function) or function.__closure__ or "<" in function.__qualname__:
        return None
    source = Path(inspect.getfile(function))
    digests = [file_digest(path) for path in (source, *stage.named_files())]
    beside = [file_digest(path) for path in sorted(source.parent.glob("*.py"))]  # it may call a user's other modules
    return _short_digest(str(stage), digests, beside) if all(digests) else None


class StageCache:
    """A folder for each name of a script file, with an entry for each content and stage.

    An entry that is missing or damaged is a miss, never an error.
    """

    def __init__(self, aliases: Mapping[str, str] | None) -> None:
        root = user_cache_path("story2vec") / "stages"
        self.folder = root / code_version()
        self.aliases = sorted((aliases or {}).items())
        self.stage_keys: dict[Work, str | None] = {}
        with suppress(OSError):
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.mkdir(exist_ok=True)
            self.folder.touch()
            for other in root.iterdir():
                if time.time() - other.stat().st_mtime > UNUSED_SECONDS:
                    shutil.rmtree(other)

    def get(self, path: Path, stages: Iterable[Work]) -> dict[Work, list[Story]]:
        """A file's stories for each of the stages that has an entry. A file of a new name is not even read."""
        if not (os.path.isdir(folder := self._folder_of(path)) and (digest := file_digest(path))):  # noqa: PTH112 (it never raises)
            return {}
        hits = {}
        for stage, entry in self._entries(folder, digest, stages):
            with suppress(OSError):
                content = entry.read_bytes()
                if content[:4] == _checksum(entry, content[4:]):
                    hits[stage] = _unpacked(content[4:], stage)
        return hits

    def put(self, path: Path, digest: str, stages: Iterable[Work], stories: list[Story]) -> None:
        with suppress(OSError):
            (folder := self._folder_of(path)).mkdir(exist_ok=True)
            for stage, entry in self._entries(folder, digest, stages):
                content = _packed(stories, stage)
                # An entry is written in place and not flushed, because one that is cut short is only a miss.
                entry.write_bytes(_checksum(entry, content) + content)

    def _folder_of(self, path: Path) -> Path:
        return self.folder / _short_digest(path.name)

    def _entries(self, folder: Path, digest: str, stages: Iterable[Work]) -> Iterator[tuple[Work, Path]]:
        """The place of each stage that can be cached."""
        for stage in stages:
            if stage not in self.stage_keys:
                self.stage_keys[stage] = _stage_key(stage)
            if key := self.stage_keys[stage]:
                yield stage, folder / f"{_short_digest(folder.name, digest, self.aliases, key)}.stage"


def _short_digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _checksum(entry: Path, content: bytes) -> bytes:
    """It covers the name too, so that no entry passes for another."""
    return zlib.crc32(content, zlib.crc32(entry.name.encode())).to_bytes(4)


def _packed(stories: list[Story], stage: Work) -> bytes:
    """A line of JSON and then the arrays' bytes. For arrays this small, `np.savez` takes several times as long."""
    header, pieces = [], []
    for story in stories:
        arrays = {name: np.asarray(array) for name, array in story.features[stage].items()}
        if objects := [name for name, array in arrays.items() if array.dtype.hasobject]:
            raise Story2VecError(f"{stage.function.__name__} must return arrays of numbers or text as {objects[0]!r}.")
        layout = [(name, dtype_to_descr(array.dtype), array.shape) for name, array in arrays.items()]
        header.append(
            [story.id, story.title, story.genres, story.author, story.year, story.caveat, story.losses, layout]
        )
        pieces += [array.tobytes() for array in arrays.values()]
    return b"".join([json.dumps(header).encode(), b"\n", *pieces])


def _unpacked(content: bytes, stage: Work) -> list[Story]:
    stories, offset = [], content.index(b"\n") + 1
    for id, title, genres, author, year, caveat, losses, layout in json.loads(content[:offset]):
        arrays = {}
        for name, kind, shape in layout:
            arrays[name] = np.ndarray(shape, descr_to_dtype(kind), content, offset).copy()
            offset += arrays[name].nbytes
        stories.append(Story(id, title, tuple(genres), {stage: arrays}, author, year, caveat, tuple(losses)))
    return stories
