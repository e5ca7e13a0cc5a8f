"""A file's bytes and text, within a size limit."""

import os
from pathlib import Path

from story2vec.errors import FileError

MAX_BYTES = 100_000_000
"""A long screenplay takes 0.5 MB, and ten seasons of a sitcom 5 MB."""

ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp932", "gb18030", "cp949"),
)
"""One code page an alphabet: between two Latin ones, a file's few accents would often come out as other letters."""
CYRILLIC_FROM_BYTES = 400
"""In a shorter file, a Western name's accents pass for Cyrillic letters."""


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """The content of a file that is neither empty nor larger than `MAX_BYTES`."""
    file = Path(path)
    try:
        if file.stat().st_size > MAX_BYTES:
            raise FileError(path, f"it is larger than the limit of {MAX_BYTES // 10**6} MB. Split it into parts.")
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


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a file, without a byte order mark and with every line end as `\\n`."""
    import chardet

    content = read_bytes(path)
    candidates = (*ENCODINGS, "cp1251") if len(content) >= CYRILLIC_FROM_BYTES else ENCODINGS
    encoding = chardet.detect(content, max_bytes=len(content), include_encodings=candidates)["encoding"]
    if encoding is None:
        raise FileError(path, "it holds binary data, not text. Save it as plain text in UTF-8.")
    text = content.decode(encoding, errors="replace")
    if "\r" in text:
        # CR CR LF is one line end that was converted for Windows twice.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise FileError(path, "it is empty.")
    return text
