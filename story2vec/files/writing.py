"""Writing that leaves the old file or the new one, never half of either."""

import csv
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from story2vec.errors import FileError
from story2vec.files.overwriting import Signature, check_output, is_standard_output, table_with
from story2vec.printable import printable

DRAFT_PREFIX = ".draft-"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@contextmanager
def drafts_of(*targets: Path) -> Iterator[list[Path]]:
    """Give an unused path beside each target, and rename each to its target once the block succeeds.

    Nothing is flushed to the disk here. For a user's files, call `replacing` or `replacing_together`.

    Args:
        targets: Files to write or replace, or folders that do not exist yet.

    Yields:
        A path for each target, with its suffix. Whatever is left at these paths is deleted.
    """
    drafts = [target.with_name(f"{DRAFT_PREFIX}{secrets.token_hex(6)}{target.suffix}") for target in targets]
    try:
        yield drafts
        for draft, target in zip(drafts, targets, strict=True):
            draft.replace(target)
    finally:
        for draft in drafts:
            if draft.is_dir():
                shutil.rmtree(draft, ignore_errors=True)
            else:
                draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: str | os.PathLike[str], signature: Signature | None = None) -> Iterator[Path]:
    """Give a draft path with the same suffix, which takes the place of `path` once the block succeeds.

    Args:
        path: The file to write, or `-` for standard output.
        signature: Which files may be replaced, as for `check_output`.

    Yields:
        The path to write to.
    """
    target = Path(path)
    if is_standard_output(path):
        with TemporaryDirectory() as folder:
            yield (draft := Path(folder, "output"))
            sys.stdout.flush()
            if sys.stdout.isatty():
                sys.stdout.write(printable(draft.read_text(encoding="utf-8", errors="replace")))
            else:
                sys.stdout.buffer.write(draft.read_bytes())
            sys.stdout.flush()
    elif target.exists() and not target.is_file() and not target.is_dir():
        yield target  # A pipe or a device must stay what it is.
    else:
        check_output(path, signature=signature)
        with replacing_together(path) as (draft,):
            yield draft


@contextmanager
def replacing_together(*paths: str | os.PathLike[str]) -> Iterator[list[Path]]:
    """Replace files whatever they hold, with every draft safely on disk before the first is moved into place."""
    targets = [Path(path).resolve() for path in paths]
    for path, target in zip(paths, targets, strict=True):
        if target.is_dir():
            raise FileError(path, "it is a folder. Name a file to write.")
        if target.exists() and not os.access(target, os.W_OK):
            raise FileError(path, "it is read-only. Name another file to write.")
        target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with drafts_of(*targets) as drafts:
            yield drafts
            for draft, target in zip(drafts, targets, strict=True):
                with draft.open("r+b") as written:
                    os.fsync(written.fileno())
                if target.exists():
                    shutil.copymode(target, draft)  # A private file stays private.
    except OSError as error:
        raise FileError(paths[0], f"it could not be written ({error.strerror or error}).") from error


def as_text_cell(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def write_csv(
    path: str | os.PathLike[str],
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    signature: Signature | None = None,
) -> None:
    """Write CSV in UTF-8.

    Args:
        path: The file, or `-` for standard output.
        header: The columns' names.
        rows: The cells. Pass numbers as numbers, since text that starts with a sign is marked as text.
        signature: Which files may be replaced. By default, only a table with the same header.
    """
    with (
        replacing(path, signature or table_with(header)) as draft,
        draft.open("w", encoding="utf-8", newline="") as file,
    ):
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(as_text_cell, header))
        writer.writerows(map(as_text_cell, row) for row in rows)
