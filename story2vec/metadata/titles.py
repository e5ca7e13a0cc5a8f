"""The forms of a title, and the keys under which two spellings of it meet."""

import re
import string
import unicodedata

ARTICLES = "the|an?|der|die|das|eine?|les?|la|l|une?|el|los|las|il"
NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen"
NUMERALS = "i ii iii iv v vi vii viii ix x xi xii xiii"
SPELLINGS = {
    **{word: str(n) for words in (NUMBER_WORDS, NUMERALS) for n, word in enumerate(words.split(), 1)},
    **dict.fromkeys(["the", "and", "part"], ""),
    "judgement": "judgment",
    "volume": "vol",
    "versus": "vs",
    "doctor": "dr",
    "mister": "mr",
}
UNDECOMPOSED = {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"}

NUMBER = re.compile(r"(\d+)(?:\.0+)?")
BRACKETED_YEAR = re.compile(r"(.*\S)\s*[(\[]([12]\d{3})[)\]]", re.DOTALL)
BARE_YEAR = re.compile(r"(.*\S)[\s_.-]([12]\d{3})", re.DOTALL)
LAST_BRACKET = re.compile(r"\((?:a\.?k\.?a\.? )?([^()]+)\)$", re.IGNORECASE)
TRAILING_ARTICLE = re.compile(rf", ?({ARTICLES})['’]?(?=$|:)", re.IGNORECASE)
FIRST_ARTICLE = re.compile(rf"^(?:{ARTICLES}) (?=.)")
BETWEEN_NUMBERS = re.compile(r"(?<=[0-9])[ .:/_\n-](?=[0-9])")
PUNCTUATION = re.compile(rf"[{re.escape(string.punctuation)}\t\r\n]")
EPISODE_NUMBER = re.compile(r": Episode [IVX\d]+ [-–] ", re.IGNORECASE)
SUBTITLE_MARK = re.compile(r": | [-–—] ")


def plain_id(text: str) -> str:
    """An id without what a spreadsheet does to numbers: 0042 and 42.0 are 42."""
    return (number[1].lstrip("0") or "0") if (number := NUMBER.fullmatch(text)) else text


def split_year(title: str) -> tuple[str, int | None]:
    """Take a year in brackets off the end: "Heat (1995)" is ("Heat", 1995), and "1984" has none."""
    found = BRACKETED_YEAR.fullmatch(title) if title.endswith((")", "]")) else None
    return (found[1], int(found[2])) if found else (title, None)


def with_year(title: str, year: int | None) -> str:
    """The title with a year in brackets, unless it already ends in that one."""
    return title if year is None or title.endswith(f"({year})") else f"{title} ({year})"


def names_of(title: str) -> list[str]:
    """The whole title, then its main and other names: "Ring, The (Ringu)" has "The Ring" and "Ringu"."""
    main, others = split_year(title)[0], []
    while main.endswith(")") and (bracket := LAST_BRACKET.search(main)) and bracket.start():
        main = main[: bracket.start()].rstrip()
        others.append(bracket[1])
    return list(dict.fromkeys(map(_article_first, [title, main, EPISODE_NUMBER.sub(": ", main), *reversed(others)])))


def has_other_names(title: str) -> bool:
    """A quick test that spares most titles the work of `names_of`."""
    return "," in title or ": E" in title or title.endswith((")", "]"))


def parts_of(title: str) -> list[str]:
    """What stands before and after the subtitle, if there is one."""
    parts = SUBTITLE_MARK.split(title)
    return parts if len(parts) > 1 else []


def exact_key(name: str) -> str:
    """The name without letter case, accents, spaces and punctuation: "WALL·E" is "walle"."""
    return _plain(name).replace(" ", "")


def loose_key(name: str) -> str:
    """A key that also ignores articles, and how numbers and umlauts are spelled: "The Two Towers" is "2towers"."""
    words = FIRST_ARTICLE.sub("", _plain(name)).split()
    key = "".join(SPELLINGS.get(word, word) for word in words)
    return key.replace("ae", "a").replace("oe", "o").replace("ue", "u")


def _article_first(name: str) -> str:
    article = TRAILING_ARTICLE.search(name)
    return f"{article[1]} {name[: article.start()]}{name[article.end() :]}" if article else name


def _plain(name: str) -> str:
    """The name in lower case, without accents, and with spaces for punctuation."""
    if not name.isascii():
        name = "".join(map(_plain_character, unicodedata.normalize("NFKD", name).casefold()))
    name = BETWEEN_NUMBERS.sub("·", name.lower())  # This mark stays in the key, so episode 1.11 is not 11.1.
    return PUNCTUATION.sub(" ", name.replace("&", " and "))


def _plain_character(character: str) -> str:
    """Marks other than accents, such as Indic vowels, stay."""
    if "\u0300" <= character <= "\u036f":
        return ""
    if character != "&" and unicodedata.category(character)[0] in "PSZC":
        return " "
    return UNDECOMPOSED.get(character, character)
