"""A model on disk: one checksummed file of arrays, and two small files for people to read.

Everything that loading uses is in `model.npz`, so replacing that one file switches from the old
model to the new one at a stroke.
"""

import io
import json
import os
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from story2vec import built_in
from story2vec.errors import FileError
from story2vec.files.writing import DRAFT_PREFIX, drafts_of, replacing_together

FORMAT_VERSION = 2
MARKER, ARRAYS, CONFIG, LOCK = "story2vec.json", "model.npz", "config.yaml", ".lock"
OPEN_FILES_CAN_BE_REPLACED = os.name != "nt"


def pack_json(value: Any) -> np.ndarray:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def unpack_json(array: np.ndarray) -> Any:
    return json.loads(array.tobytes())


class SavedArrays(Mapping[str, np.ndarray]):
    """A saved model's arrays, each read and checked when it is first used.

    The file stays open, so they all belong to one model even if another is saved in its place. Windows cannot
    replace an open file, so there it is read into memory instead.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = built_in.model_folder(folder)
        self._read: dict[str, np.ndarray] = {}
        if not (self.folder / MARKER).is_file():
            found = f"it has no {MARKER}, so it is not a model" if self.folder.exists() else "there is no such model"
            raise FileError(folder, f"{found}. Use {built_in.NAME}, or make one with `story2vec train`.")
        with self._reporting_damage():
            self._check_version(json.loads((self.folder / MARKER).read_bytes())["format_version"])
            path = self.folder / ARRAYS
            file = path.open("rb") if OPEN_FILES_CAN_BE_REPLACED else io.BytesIO(path.read_bytes())
            weakref.finalize(self, file.close)
            self._archive = np.lib.npyio.NpzFile(file)
            self._check_version(int(self["format_version"]))
            if sorted(self._archive) != unpack_json(self["contents"]):
                raise ValueError("some of its arrays are missing")

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._read:
            with self._reporting_damage():
                self._read[name] = self._archive[name]
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self._archive.files

    def __iter__(self) -> Iterator[str]:
        return iter(self._archive.files)

    def __len__(self) -> int:
        return len(self._archive.files)

    def _check_version(self, version: int) -> None:
        if version > FORMAT_VERSION:
            advice = f"this one reads up to {FORMAT_VERSION}. Upgrade story2vec."
            raise FileError(self.folder, f"a newer story2vec saved it in format version {version}; {advice}")

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except (FileError, MemoryError, PermissionError):
            raise
        except Exception as error:  # Damage shows as any of a dozen errors in json, zipfile and NumPy.
            raise FileError(self.folder, f"the model is damaged ({error}). Restore it or train it again.") from error


def check_destination(folder: str | os.PathLike[str]) -> None:
    """Raise unless the folder is new, empty or a model. Call it before long work too."""
    if built_in.model_folder(folder).resolve() == built_in.FOLDER:
        raise FileError(folder, "the built-in model has this name, and is never written to. Name another with --out.")
    folder = Path(folder)
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise FileError(nearest, "it is a file, and a model is a folder. Name a new folder.")
    if not os.access(nearest, os.W_OK):
        raise FileError(nearest, "it is read-only. Name another folder.")
    if folder.is_dir():
        names = {path.name for path in folder.iterdir() if not path.name.startswith(DRAFT_PREFIX)} - {LOCK}
        if names and not (MARKER in names and (ARRAYS in names or _is_our_marker(folder / MARKER))):
            raise FileError(folder, "it holds files and is not a model, so it was left alone. Name a new folder.")


@contextmanager
def sole_writer(folder: str | os.PathLike[str]) -> Iterator[None]:
    """Wait for other writers of an existing model, and keep them waiting. It may be nested."""
    from filelock import FileLock

    with FileLock(Path(folder).resolve() / LOCK, is_singleton=True):
        yield


def save_arrays(
    folder: str | os.PathLike[str],
    arrays: Mapping[str, np.ndarray],
    config: Mapping[str, Any],
    may_replace: Callable[[], None],
) -> None:
    """Write a model so that a crash, a full disk or a second writer leaves the old one or the new one.

    `may_replace` is called while no other writer can change an existing model, and raises to keep that one.
    """
    check_destination(folder)
    target = Path(folder).resolve()
    try:
        if target.exists() or not _create(target, arrays, config):
            check_destination(folder)
            with sole_writer(target):
                may_replace()
                for abandoned in target.glob(f"{DRAFT_PREFIX}*"):
                    abandoned.unlink()
                write_files(target, arrays, config)
    except FileError as error:
        raise FileError(folder, error.reason) from error


def _create(folder: Path, arrays: Mapping[str, np.ndarray], config: Mapping[str, Any]) -> bool:
    """Make the folder appear whole. False if another writer made it first."""
    try:
        with drafts_of(folder) as (draft,):
            write_files(draft, arrays, config)
    except OSError:
        if not folder.exists():
            raise
        return False
    return True


def write_files(
    folder: Path, arrays: Mapping[str, np.ndarray], config: Mapping[str, Any], compressed: bool = False
) -> None:
    """Put a model's three files in a folder, with none of the checks of `save_arrays`."""
    import yaml

    contents = {**arrays, "format_version": np.array(FORMAT_VERSION)}
    contents["contents"] = pack_json(sorted({*contents, "contents"}))
    with replacing_together(folder / MARKER, folder / ARRAYS, folder / CONFIG) as (marker, data, settings):
        marker.write_text(json.dumps({"format": "story2vec", "format_version": FORMAT_VERSION}) + "\n")
        settings.write_text(yaml.safe_dump(config, sort_keys=False, allow_unicode=True), encoding="utf-8")
        (np.savez_compressed if compressed else np.savez)(data, allow_pickle=False, **contents)


def _is_our_marker(path: Path) -> bool:
    return path.read_bytes().startswith(b'{"format": "story2vec"')
