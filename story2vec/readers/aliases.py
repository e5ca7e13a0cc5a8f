"""The file in which a user corrects the cast."""

import csv
from os import PathLike
from pathlib import Path


def read_aliases(path: str | PathLike[str]) -> dict[str, str]:
    """Map each name as the script has it to the character that it stands for."""
    return {row[0]: row[1] for row in csv.reader(Path(path).read_text().splitlines()) if len(row) > 1}
