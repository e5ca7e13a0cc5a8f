"""What a table's cell may hold besides plain text or a number: no value, yes or no, or a list."""

import re

from story2vec.files.json import valid_text

MISSING = frozenset(
    {"NA", "<NA>", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", r"\N", "#REF!", "#VALUE!", "#DIV/0!"}
)
"""How R, pandas, databases and spreadsheets write a cell without a value. Letter case counts, since Nan is a name."""
NO_VALUE = {"", "-", "–", "—", "?", "none", "unknown", "tbd", "tba", "tbc", "(no genres listed)"}
NO_VALUE |= {mark.casefold() for mark in MISSING}
"""Those and what people type for it, case-folded. It is for columns that hold no names or titles."""
YES_OR_NO = dict.fromkeys(["yes", "y", "true", "ja", "wahr", "oui", "vrai", "sí"], 1.0)
YES_OR_NO |= dict.fromkeys(["no", "n", "false", "nein", "falsch", "non", "faux"], 0.0)

QUOTED = r"""(?:'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+")"""
STRING_LIST = rf"(?:\[|c\()(?:[\s,]*+{QUOTED})*+[\s,]*+[\])]"
"""How Python, NumPy, JSON and R write a list of strings."""
NAME_IN_RECORD = rf"""["']name["']: *({QUOTED})"""
"""TMDB lists genres and keywords as `[{"id": 28, "name": "Action"}]`."""
ESCAPE = r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|([nrt])|(.))"
SEPARATOR = re.compile(r"[|,;\n、，；]")
WRAPPING = "[]{}'\" \xa0"


def strings_in(cell: str) -> list[str]:
    """The strings of a cell that a program wrote as a list, such as `['Mara', 'Odell']`, or else the cell alone."""
    if not cell.endswith(("]", ")")):
        return [cell]
    if cell.startswith("[{"):
        return list(map(_unquoted, re.findall(NAME_IN_RECORD, cell))) or [cell]
    return list(map(_unquoted, re.findall(QUOTED, cell))) if re.fullmatch(STRING_LIST, cell) else [cell]


def split_list(cell: str) -> list[str]:
    """The items of a list as a program or a person writes it, such as `dark|odd` or `{dark, odd}`."""
    items = (item.strip(WRAPPING) for string in strings_in(cell) for item in SEPARATOR.split(string))
    return list(filter(None, items))


def split_genres(cell: str) -> list[str]:
    """As `split_list`, with slashes as separators too, and without items such as `unknown`."""
    genres = (genre for genre in split_list(cell) if genre.casefold() not in NO_VALUE)
    parts = (part.strip(WRAPPING) for genre in genres for part in genre.split("/"))
    return [part for part in parts if part.casefold() not in NO_VALUE]


def _unquoted(string: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return chr(int(code, 16)) if (code := escape[1] or escape[2]) else " " if escape[3] else escape[4]

    return valid_text(re.sub(ESCAPE, character, string[1:-1])).strip()
