"""The one rule for every output: it replaces only what the same writer could have written, unless forced."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from story2vec.errors import FileError

Signature = bytes | Callable[[Path], bool]
"""How a writer knows its own files: a regular expression that their start matches, or a test of the file."""

STANDARD_OUTPUT = ("-", "/dev/stdout")
CREATOR = "story2vec"
"""Pictures carry this in their metadata."""
START_BYTES = 1 << 16

_NUMBER = rb"(?:-?\d[\d.]*(?:e[-+]\d+)?|nan)"
_WORD2VEC_TEXT = rb"\d+ \d+\n(?:\S+ %b[ \n]|\Z)" % _NUMBER
_XML = rb"<\?xml version='1.0' encoding='utf-8'\?>\s*"
_OUR_KEY = rb'<key id="local_clustering" '
_forced = ContextVar("forced", default=False)


def _holds_vectors(path: Path) -> bool:
    import zipfile

    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        names = [name.removesuffix(".npy") for name in archive.namelist()]
    return names[:3] == ["ids", "titles", "vectors"] and names[3:] in ([], ["model", "space", "view", "similarity"])


def _with_labels(start: bytes) -> Signature:
    """Anyone's matrix looks like ours, but ours has its labels beside it."""
    return lambda path: matches(path, start) and matches(path.with_suffix(".metadata.tsv"), LABELS)


def _containing(mark: bytes) -> Signature:
    return lambda path: mark in path.read_bytes()


LABELS = rb"title\tid\n"
SIGNATURES: dict[str, Signature] = {
    ".txt": _WORD2VEC_TEXT,
    ".vec": _WORD2VEC_TEXT,
    ".bin": rb"\d+ \d+\n(?:\S+ |\Z)",
    ".kv": rb"\x80.{,40}gensim\.models\.keyedvectors",
    ".npz": _holds_vectors,
    ".npy": _with_labels(rb"\x93NUMPY.{4}\{'descr': '<f4'"),
    ".tsv": _with_labels(_NUMBER + rb"[\t\n]"),
    ".graphml": _XML + rb'<graphml [^>]*>\s*(?:<key id="weight"[^>]*>\s*)?(?:<graph |.*?%b)' % _OUR_KEY,
    ".gexf": _XML + rb"<gexf [^>]*>\s*(?:<meta>.*?</meta>\s*)?<graph mode=\"dynamic\" timeformat=\"integer",
    ".json": rb'\{\s*"method": "[\w-]+",\s*"weights": \{',
    ".vtt": _containing(b"\nNOTE checksum of the labelling:"),
    ".png": rb"\x89PNG.{,200}tEXtSoftware\0%b" % CREATOR.encode(),
    ".svg": rb".{,2000}<dc:title>%b</dc:title>" % CREATOR.encode(),
    ".pdf": _containing(b"/Creator (%b)" % CREATOR.encode()),
}
"""For the formats that hold one kind of result. A table or a page is known by its own header."""


@contextmanager
def overwriting(force: bool = True) -> Iterator[None]:
    """Let the calls inside the block replace files that they did not write, as `--force` does.

    Args:
        force: False leaves the rule in place.

    Returns:
        A context manager.
    """
    token = _forced.set(force)
    try:
        yield
    finally:
        _forced.reset(token)


def is_forced() -> bool:
    """Whether `--force` was given, or the caller is inside `overwriting`."""
    return _forced.get()


def is_standard_output(path: str | os.PathLike[str]) -> bool:
    """Whether the path asks for the result to be printed."""
    return os.fspath(path) in STANDARD_OUTPUT


def check_output(
    path: str | os.PathLike[str], *inputs: str | os.PathLike[str] | None, signature: Signature | None = None
) -> None:
    """Raise if writing `path` would lose anything. Writers call it; call it before long work too.

    Args:
        path: The file to be written. One that is missing or empty, a pipe and `-` are always allowed.
        inputs: What the result is made from. These are refused even when forced.
        signature: How to know the writer's own files. By default, the entry in `SIGNATURES` for the suffix.
    """
    target = Path(path)
    if is_standard_output(path) or not target.is_file():
        return
    if any(given and Path(given).exists() and target.samefile(given) for given in inputs):
        raise FileError(path, "it is also an input, which would be lost. Name another file to write.")
    if is_forced() or not target.stat().st_size:
        return
    signature = signature or SIGNATURES.get(target.suffix.lower())
    if signature is None or not matches(target, signature):
        raise FileError(
            path,
            "it exists and is not an earlier result of this kind, so it was left alone. Name another file to write, "
            "or replace it with --force (in Python, inside `with story2vec.overwriting():`).",
        )


def inputs_for(out: str | os.PathLike[str], found: Sequence[Path], *others: object, signature: Signature) -> list[Path]:
    """`check_output` for a result that may lie in a folder of its own inputs.

    Args:
        out: The file to be written.
        found: The scripts under the folders that the user named.
        others: Further inputs. Those that are not paths are ignored.
        signature: As for `check_output`.

    Returns:
        `found`, without an earlier result at `out`.
    """
    target = Path(out)
    inputs = [path for path in found if not (target.is_file() and target.samefile(path) and matches(path, signature))]
    named = [other for other in others if isinstance(other, str | os.PathLike)]
    check_output(out, *inputs, *named, signature=signature)
    return inputs


def table_with(header: Sequence[str]) -> bytes:
    """The signature of a CSV file with exactly these columns."""
    return b",".join(b'"?%b"?' % re.escape(name.encode()) for name in header) + b"\n"


def matches(path: Path, signature: Signature) -> bool:
    """Whether there is a file at the path that has the signature."""
    if not path.is_file():
        return False
    if callable(signature):
        return signature(path)
    with path.open("rb") as file:
        return re.match(signature, file.read(START_BYTES), re.DOTALL) is not None
