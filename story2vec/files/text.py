"""A file's bytes and text, within a size limit."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from story2vec.errors import FileError

MAX_BYTES = 100_000_000
"""A long screenplay takes 0.5 MB, and ten seasons of a sitcom 5 MB."""

_guesses: ContextVar[set[str]] = ContextVar("guesses")


def read_bytes(path: str | os.PathLike[str], max_bytes: int | None = None) -> bytes:
    """The content of a file that is neither empty nor larger than `max_bytes`, by default `MAX_BYTES`."""
    file, limit = Path(path), max_bytes or MAX_BYTES
    try:
        if file.stat().st_size > limit:
            raise FileError(path, f"it is larger than the limit of {limit // 10**6:,} MB. Split it into parts.")
        if file.is_char_device():  # it has no size, and may have no end
            raise FileError(path, "it is a device. Name a file.")
        content = file.read_bytes()
    except FileNotFoundError as error:
        raise FileError(path, "there is no such file. Check its name and folder.") from error
    except IsADirectoryError as error:
        raise FileError(path, "it is a folder. Name a file.") from error
    except OSError as error:
        raise FileError(path, f"it could not be read ({error.strerror or error}).") from error
    if not content:
        raise FileError(path, "it is empty.")
    return content


def read_text(path: str | os.PathLike[str], max_bytes: int | None = None) -> str:
    """The text of a file, without a byte order mark and with every line end as `\\n`."""
    import chardet

    content = read_bytes(path, max_bytes)
    encoding = chardet.detect(content, max_bytes=len(content), prefer_superset=True)["encoding"]
    if encoding is None:
        raise FileError(path, "it holds binary data, not text. Save it as plain text in UTF-8.")
    if not (encoding.lower().startswith("utf") or content.isascii()):
        _guesses.get(set()).add(encoding)
    text = content.decode(encoding, errors="replace")
    if "\r" in text and "\r" in (text := text.replace("\r\n", "\n")):
        # CR CR LF, which is now CR LF, is one line end that was converted for Windows twice.
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise FileError(path, "it is empty.")
    return text


@contextmanager
def guessed_encodings() -> Iterator[set[str]]:
    """Collect the code pages in which `read_text` reads files during a block. ASCII and Unicode are no guesses."""
    guesses: set[str] = set()
    token = _guesses.set(guesses)
    try:
        yield guesses
    finally:
        _guesses.reset(token)
