"""A printed play, cut at its headings and cues."""

from dataclasses import dataclass, field

from story2vec.readers.play.headings import Part
from story2vec.readers.play.openings import Opening

SPOKEN_PARTS = (Part.ACT, Part.SCENE, Part.SETTING)


@dataclass
class Block:
    """A paragraph, or as much of one as lies between two cues."""

    row: int
    lines: list[str]
    cue: Opening | None = None

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


@dataclass
class Section:
    """A heading and the blocks up to the next."""

    part: Part
    heading: str = ""
    row: int = 0
    blocks: list[Block] = field(default_factory=list)
