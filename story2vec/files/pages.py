"""The text of a web page, laid out as a browser shows it."""

import re
from typing import NamedTuple

from lxml import etree

PARAGRAPHS = frozenset({"p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "hr", "pre", "table", "ul", "ol", "dl"})
LINES = frozenset({"div", "tr", "li", "dt", "dd", "center", "section", "article", "main", "header", "caption"})
HIDDEN = frozenset({"script", "style", "title", "template", "select", "noscript", "nav", "footer", "button"})
SPACES = re.compile(r"[ \t\n\f]+")


class Page(NamedTuple):
    title: str
    text: str
    """Paragraphs have an empty line between them. Indentation by `pre` or by no-break spaces is kept."""
    preformatted: str
    """The part of the text that stands in `pre` elements."""


def render_page(markup: str) -> Page:
    """Nothing that the page links to is loaded."""
    # Events, not a tree: old pages leave thousands of tags open, and a tree is cut off at a depth.
    parser = etree.HTMLParser(target=_Renderer(), encoding="utf-8", huge_tree=True)
    return etree.fromstring(markup.encode(), parser)


class _Renderer:
    def __init__(self) -> None:
        self.title: list[str] = []
        self.text: list[str] = []
        self.preformatted: list[str] = []
        self.hidden: list[str] = []
        self.titles = 0
        self.pre_depth = 0
        self.line_ends = 2
        """How many line ends the text so far finishes with."""

    def start(self, tag: str, attributes: object) -> None:
        if tag in HIDDEN:
            self.hidden.append(tag)
            self.titles += tag == "title"
        elif tag == "br":
            self.write("\n")
        self.part(tag)
        self.pre_depth += tag == "pre"

    def end(self, tag: str) -> None:
        if tag in HIDDEN and self.hidden:
            self.hidden.pop()
        self.part(tag)
        self.pre_depth -= tag == "pre"

    def data(self, text: str) -> None:
        if self.hidden:
            self.title += [text] if self.hidden == ["title"] and self.titles == 1 else []
            return
        if not self.pre_depth:
            text = SPACES.sub(" ", text)
            text = text.lstrip(" ") if self.line_ends or self.text[-1].endswith(" ") else text
        if text:
            self.write(text)

    def part(self, tag: str) -> None:
        missing = (2 if tag in PARAGRAPHS else tag in LINES) - self.line_ends
        if missing > 0:
            self.write("\n" * missing)
        elif tag in ("td", "th") and not self.line_ends:
            self.write(" ")  # at both ends of a cell, so that two spaces set a speaker's cell off from the words

    def write(self, text: str) -> None:
        self.text.append(text)
        if self.pre_depth:
            self.preformatted.append(text)
        words = text.rstrip("\n")
        self.line_ends = len(text) - len(words) + (0 if words else self.line_ends)

    def close(self) -> Page:
        title, text, preformatted = (
            "".join(p).replace("\xa0", " ") for p in (self.title, self.text, self.preformatted)
        )
        return Page(" ".join(title.split()), text, preformatted)
