"""What a TEI file says of its play: the title, author, year and genres."""

import re

from lxml.etree import _Element as Element

from story2vec.files.xml import text_of
from story2vec.readers.drafting import one_line

YEAR = re.compile(r"-?\d{3,4}(?!\d)")
DATE_ATTRIBUTES = ("when", "notAfter", "notBefore", "value", "date")
LIFE_DATES = re.compile(r" ?\([^()]*\d[^()]*\)$")
MAX_YEARS_UNPUBLISHED = 10


def title(root: Element) -> str:
    """The main title, wherever it stands among the subtitles."""
    titles = root.findall("{*}teiHeader//{*}titleStmt/{*}title") or root.findall("{*}teiHeader//{*}title")
    return text_of(min(titles, key=lambda title: title.get("type", "main") != "main")) if titles else ""


def author(root: Element) -> str:
    """The authors of the title statement, with semicolons between them."""
    names = []
    for entry in root.iterfind("{*}teiHeader/{*}fileDesc/{*}titleStmt/{*}author"):
        name = next(entry.iterchildren("{*}persName", "{*}name"), entry)
        parts = [name.text or ""]
        for part in name:
            parts += ["" if str(part.tag).endswith(("idno", "note")) else text_of(part), part.tail or ""]
        names.append(LIFE_DATES.sub("", one_line(" ".join(parts)).replace(" ,", ",")))
    return "; ".join(filter(None, names))


def year(root: Element) -> int | None:
    """The year of the first printing or performance, or of the writing if that was over ten years before.

    This is DraCor's rule. The date of the digital edition is never taken.
    """

    def years(*paths: str) -> list[int]:
        dates = (element for path in paths for element in root.iterfind(path))
        values = (next(filter(None, map(date.get, DATE_ATTRIBUTES)), date.text or "") for date in dates)
        return [int(found[0]) for value in values if (found := YEAR.match(value.strip()))]

    def events(kind: str) -> list[int]:
        return years(f"{{*}}standOff//{{*}}event[@type='{kind}']", f"{{*}}teiHeader//{{*}}date[@type='{kind}']")

    public = events("print") + events("premiere")
    public = public or years("{*}text/{*}front//{*}docDate", "{*}text/{*}front//{*}premiere")
    written = events("written") or years("{*}teiHeader//{*}creation/{*}date")
    if written and (not public or min(public) - min(written) > MAX_YEARS_UNPUBLISHED):
        return min(written)
    return min(public, default=None)


def genres(root: Element) -> tuple[str, ...]:
    """The header's terms that are marked as genres."""
    terms = root.iterfind("{*}teiHeader//{*}term[@type]")
    found = [term for term in terms if term.get("type", "").startswith("genre")]
    found += root.findall("{*}teiHeader//{*}genre")
    return tuple(dict.fromkeys(filter(None, map(text_of, found))))
