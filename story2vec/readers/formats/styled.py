"""Screenplays whose paragraphs say what they are, as in the files of screenwriting programs."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from story2vec.readers.drafting import Draft, one_line
from story2vec.readers.elements import without_parentheticals
from story2vec.script import Scene

STYLES = {
    "heading": r"scene ?head(?:ing|er)s?|slug(?: ?line)?",
    "cue": r"characters?(?: ?(?:name|cue))?|speaker(?: ?name)?",
    "dialogue": r"dialog(?:ue)?|lyrics?|singing|speech",
    "parenthetical": r"parenthetical|parenthesis|wryly",
    "note": r"note",
    "unread": r"trans(?:ition| in| out)?|cast list|(?:new|end of) act|act ?break|summary|outline.*",
}
PLACEHOLDERS = ("script title", "title", "untitled", "untitled screenplay", "screenplay", "written by")


@lru_cache
def element_of(style: str) -> str:
    """The key of `STYLES` that a paragraph style's name stands for, or else "action"."""
    name = one_line(re.sub(r"[\W\d_]+", " ", style.casefold())).removeprefix("screenplay ").removeprefix("script ")
    return next((element for element, names in STYLES.items() if re.fullmatch(names, name)), "action")


def styled_scenes(paragraphs: Iterable[tuple[str, str]]) -> tuple[Scene, ...]:
    """The scenes that paragraphs make, each given as the name of its style and its text."""
    draft, speaking = Draft(), False
    elements = [(element_of(style), one_line(text)) for style, text in paragraphs if text.strip()]
    elements = [(element, text) for element, text in elements if element != "note"]  # A note may stand within a speech.
    for (element, text), (below, _) in pairwise([*elements, ("", "")]):
        if element == "cue" and below not in ("dialogue", "parenthetical"):
            element = "action"  # It is a title or a shot that was typed in the style of a cue.
        if element == "heading":
            draft.start_scene(text.upper())
        elif element == "cue":
            draft.start_speech(text.upper())  # The programs show both in capitals, however they were typed.
        elif element == "dialogue" and speaking:
            draft.add_words(without_parentheticals(text))
        elif element in ("action", "dialogue"):
            draft.end_speech()
            draft.add_direction(text)
        speaking = element == "cue" or (speaking and element in ("dialogue", "parenthetical"))
    return draft.scenes()


def stated_title(lines: Iterable[str]) -> str:
    """The first of a title page's lines that has text, or "" if that is still the template's."""
    title = next(filter(None, map(one_line, lines)), "").strip('"“”')
    return "" if title.casefold() in PLACEHOLDERS else title
