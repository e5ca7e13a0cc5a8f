"""The text of a web page, laid out as a browser shows it."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping
from typing import NamedTuple

from lxml import etree

PARAGRAPHS = frozenset({"p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "hr", "pre", "table", "ul", "ol", "dl"})
LINES = frozenset({"div", "tr", "li", "dt", "dd", "center", "section", "article", "main", "header", "caption"})
HIDDEN = frozenset({"script", "style", "title", "template", "select", "noscript", "nav", "footer", "button"})
ITALICS = frozenset({"i", "em"})
CELLS = frozenset({"td", "th"})
BLOCKS = PARAGRAPHS | LINES | CELLS
SPACES = re.compile(r"[ \t\n\f]{2,}|[\t\n\f]")
MARGIN_CLASS = re.compile(r"(?:page|pg|line)[-_]?(?:num(?:ber)?|no|nbr)\d?|ftln|pageHeading|actFooter", re.IGNORECASE)
"""What e-books call their running heads and the numbers of pages and lines."""
CLASS_RULE = re.compile(r"\.([\w-]++)\s*+(?=(?:,[^{}]{0,500}+)?\{([^{}]{0,2000}+)\})")
NOT_DISPLAYED = re.compile(r"display: *none", re.IGNORECASE)
MIN_FOLDED_LINES, MIN_FOLDED_LENGTH = 4, 500
"""A hidden element of either size may be part of the script, behind a button such as "Read more"."""
LOOKS = {
    "line": re.compile(r"display: *block"),
    "capitals": re.compile(r"small-caps|text-transform: *uppercase"),
    "italic": re.compile(r"font-style: *italic"),
}


class Page(NamedTuple):
    title: str
    text: str
    """Paragraphs have an empty line between them. Indentation by `pre` or by no-break spaces is kept."""
    preformatted: str
    """The part of the text that stands in `pre` elements."""


def render_page(markup: str, as_ebook: bool = False) -> Page:
    """Lay out a page without loading anything that it links to.

    Args:
        markup: Its HTML.
        as_ebook: Whether to mark `_italics_` and write small capitals as capitals, as a plain e-book does.

    Returns:
        Its title and text.
    """
    page = _render(markup, renderer := _Renderer(as_ebook))
    sizes = renderer.unseen.items()
    folded = {n for n, (lines, length) in sizes if lines >= MIN_FOLDED_LINES or length >= MIN_FOLDED_LENGTH}
    return _render(markup, _Renderer(as_ebook, folded)) if folded else page


def _render(markup: str, renderer: "_Renderer") -> Page:
    # Old pages leave thousands of tags open, and a tree would be cut off at that depth, so we take the events.
    return etree.fromstring(markup.encode(), etree.HTMLParser(target=renderer, encoding="utf-8", huge_tree=True))


def _looks_in(style: str) -> set[str]:
    return {look for look, pattern in LOOKS.items() if pattern.search(style)}


class _Renderer:
    """A target for lxml's parser, which calls `start`, `end`, `data` and `close`."""

    def __init__(self, as_ebook: bool, unfolded: Container[int] = ()) -> None:
        self.as_ebook = as_ebook
        self.unfolded = unfolded
        """The hidden elements that are read all the same, by their numbers."""
        self.hidden_elements = 0
        self.unseen: dict[int, list[int]] = {}
        """The lines and the length of each hidden element that is left out, by its number."""
        self.open_unseen = [0, 0]
        self.looks_of_class: defaultdict[str, set[str]] = defaultdict(set)
        self.open: list[set[str]] = []
        """The looks of each element that has started and not ended."""
        self.depth = dict.fromkeys((*LOOKS, "margin", "unseen", "unfolded"), 0)
        """How many open elements have each look."""
        self.is_italic = False
        """Whether the text so far has an underscore to close."""
        self.title: list[str] = []
        self.text: list[str] = []
        self.preformatted: list[str] = []
        self.hidden: list[str] = []
        self.titles = 0
        self.pre_depth = 0
        self.line_ends = 2
        """How many line ends the text so far finishes with."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        is_styled = tag in ITALICS or (attributes and not {"class", "style", "hidden"}.isdisjoint(attributes))
        looks = self.looks(tag, attributes) if is_styled else set()
        self.open.append(looks)
        for look in looks:
            self.depth[look] += 1
        if self.depth["unseen"]:
            self.open_unseen[0] += tag in PARAGRAPHS or tag in LINES or tag == "br"
        if tag in HIDDEN:
            self.hidden.append(tag)
            self.titles += tag == "title"
        elif tag == "br" and not self.depth["unseen"]:
            self.write("\n")
        if tag in BLOCKS or "line" in looks:
            self.set_off(tag, "line" in looks)
            self.pre_depth += tag == "pre"

    def end(self, tag: str) -> None:
        if tag in HIDDEN and self.hidden:
            self.hidden.pop()
        looks = self.open.pop() if self.open else set()
        for look in looks:
            self.depth[look] -= 1
        if self.is_italic and (not self.depth["italic"] or tag in PARAGRAPHS):
            self.close_italics()
        if tag in BLOCKS or "line" in looks:
            self.set_off(tag, "line" in looks)
            self.pre_depth -= tag == "pre"

    def looks(self, tag: str, attributes: Mapping[str, str]) -> set[str]:
        classes, style = attributes.get("class", "").split(), attributes.get("style", "")
        if any(map(MARGIN_CLASS.fullmatch, classes)) or (tag == "a" and classes in (["hidden"], ["newpage"])):
            return {"margin"}
        if "hidden" in attributes or NOT_DISPLAYED.search(style):
            self.hidden_elements += 1
            # What is hidden within an unfolded element is unfolded with it, since its size was not taken.
            if self.hidden_elements in self.unfolded or self.depth["unfolded"]:
                return {"unfolded"}
            if not self.depth["unseen"]:
                self.open_unseen = self.unseen[self.hidden_elements] = [0, 0]
            return {"unseen"}
        looks = _looks_in(style).union(*(self.looks_of_class.get(name, ()) for name in classes))
        if tag in ITALICS or "stage" in classes:
            looks.add("italic")
        return looks if self.as_ebook else looks & {"line"}

    def close_italics(self) -> None:
        self.is_italic = False
        last = next(n for n in range(len(self.text) - 1, -1, -1) if self.text[n].strip())
        words = self.text[last].rstrip()
        self.text[last] = f"{words}_{self.text[last][len(words) :]}"

    def data(self, text: str) -> None:
        if self.hidden:
            if self.hidden == ["title"] and self.titles == 1:
                self.title.append(text)
            elif self.hidden[-1] == "style":
                for name, style in CLASS_RULE.findall(text):
                    self.looks_of_class[name] |= _looks_in(style)
            return
        if self.depth["margin"]:
            return
        if self.depth["unseen"]:
            self.open_unseen[1] += len(text.strip())
            return
        if self.depth["capitals"]:
            text = text.upper()
        if self.depth["italic"] and not self.is_italic and (words := text.lstrip()):
            text, self.is_italic = f"{text[: -len(words)]}_{words}", True
        if not self.pre_depth:
            text = SPACES.sub(" ", text)
            text = text.lstrip(" ") if self.line_ends or self.text[-1].endswith(" ") else text
        if text:
            self.write(text)

    def set_off(self, tag: str, is_line: bool) -> None:
        """Separate a block from its neighbour. Cells get a space at each end, so two part a speaker from the words."""
        if tag in CELLS and not is_line:
            if not self.line_ends:
                self.write(" ")
        elif (missing := (2 if tag in PARAGRAPHS else 1) - self.line_ends) > 0:
            self.write("\n" * missing)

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
