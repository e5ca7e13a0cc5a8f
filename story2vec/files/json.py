"""JSON and JSON Lines."""

import json
import os
import re
from typing import Any

from story2vec.errors import FileError
from story2vec.files.text import read_text

NEXT_VALUE = re.compile(r"\S")


def read_json(path: str | os.PathLike[str]) -> Any:
    """The value in a file, or the list of them if several follow one another, as in JSON Lines."""
    text, decoder, values, end = read_text(path), json.JSONDecoder(strict=False), [], 0
    try:
        while start := NEXT_VALUE.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    except (ValueError, RecursionError) as error:
        raise FileError(path, f"its JSON is broken or cut off ({error}). Correct it, or write it again.") from error
    return values if len(values) > 1 else values[0]


def valid_text(text: str) -> str:
    """Join the surrogate pairs that escapes can spell, and replace a lone surrogate, which could not be written."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
