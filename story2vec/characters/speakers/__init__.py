"""Label the speakers of subtitles from their words, the order of turns, the voices and the script."""

from story2vec.characters.speakers.labelling import Labelling, label_speakers
from story2vec.characters.speakers.lines import Line

__all__ = ["Labelling", "Line", "label_speakers"]
