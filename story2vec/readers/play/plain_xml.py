"""Plays and screenplays in XML whose tags say what they hold, such as Jon Bosak's Shakespeare."""

from lxml.etree import _Element as Element
from lxml.etree import strip_tags

from story2vec.files.xml import local_name, text_of
from story2vec.readers.drafting import MAX_HEADING_LENGTH, Draft, one_line
from story2vec.readers.scene_inference import with_inferred_scenes
from story2vec.script import Script

SPEAKERS = ("speaker", "character", "char", "who", "cue", "name")
"""As tags, or as attributes of a speech."""
SPEECHES = frozenset({"speech", "sp", "dialogue", "dialog", "line", "utterance", "turn", "text", "p"})
DIRECTIONS = frozenset({"stagedir", "stage", "stagedirection", "direction", "action", "description", "parenthetical"})
DIVISIONS = frozenset({"act", "scene", "prologue", "epilogue", "induct", "induction"})
HEADINGS = ("title", "heading", "head", "slugline", "slug", "sceneheading", "scenetitle", "acttitle", "location")
EMPHASIS = frozenset({"b", "i", "u", "em", "emph", "strong", "hi", "span"})
UNSPOKEN = frozenset({*HEADINGS, "personae", "characters", "cast", "fm", "note", "transition", "subhead", "subtitle"})


def read_elements(root: Element, id: str) -> Script:
    """A speaker stands inside its speech, as a tag or an attribute, or just before it."""
    strip_tags(root, *{element.tag for element in root.iter() if _tag(element) in EMPHASIS})
    walk = _Walk()
    walk.read(root, ())
    title = _child_text(root, ("title",)) or root.get("title") or id
    author = _child_text(root, ("author", "playwright"))
    return with_inferred_scenes(Script(id, title, walk.draft.scenes(), author=author))


class _Walk:
    def __init__(self) -> None:
        self.draft = Draft()
        self.heading: str | None = None
        """The heading of a scene that has nothing in it yet."""
        self.speakers: list[str] = []
        """Those who were named, and have said nothing yet."""
        self.in_speech = False

    def read(self, parent: Element, headings: tuple[str, ...]) -> None:
        self.add_words(parent.text)
        for element in parent:
            tag = _tag(element)
            if tag in DIVISIONS:
                own = _child_text(element, HEADINGS) or next(filter(None, map(element.get, HEADINGS)), "")
                within = (*headings, own[:MAX_HEADING_LENGTH] or tag.title())
                self.heading, self.in_speech, self.speakers = ", ".join(within), False, []
                self.read(element, within)
            elif tag in ("slugline", "sceneheading") and not headings:
                self.heading, self.in_speech = text_of(element), False
            elif tag in DIRECTIONS:
                self.open_scene()
                self.draft.add_direction(text_of(element).strip("[]()"))
            elif tag in SPEAKERS and not len(element):
                self.speakers += filter(None, [text_of(element)])
            elif tag not in UNSPOKEN:
                named = next(filter(None, map(element.get, SPEAKERS)), "") if tag in SPEECHES else ""
                self.speakers += filter(None, [one_line(named)])
                holds_speaker = any(_tag(child) in SPEAKERS for child in element)
                if tag in SPEECHES or self.in_speech or not holds_speaker or any(_tag(c) in SPEECHES for c in element):
                    self.read(element, headings)
                if named or holds_speaker:
                    self.in_speech, self.speakers = False, []
            self.add_words(element.tail)

    def open_scene(self) -> None:
        if self.heading is not None:
            self.draft.start_scene(self.heading)
            self.heading = None

    def add_words(self, words: str | None) -> None:
        if not words or words.isspace():
            return
        if self.speakers:
            self.open_scene()
            self.draft.start_speech(*dict.fromkeys(self.speakers))
            self.in_speech, self.speakers = True, []
        if self.in_speech:
            self.draft.add_words(words)


def has_speeches(root: Element) -> bool:
    """Whether the XML has both speeches and speakers, which a list of names and texts has not."""
    tags = {_tag(element) for element in root.iter()}
    keys = {str(key) for element in root.iter() if _tag(element) in SPEECHES for key in element.attrib}
    return bool(tags & SPEECHES and (tags | keys) & set(SPEAKERS[:4])) or {"speech", "name"} <= tags | keys


def _tag(element: Element) -> str:
    return local_name(element).lower().replace("_", "").replace("-", "")


def _child_text(element: Element, tags: tuple[str, ...]) -> str:
    return next((text_of(child) for child in element if _tag(child) in tags), "")
