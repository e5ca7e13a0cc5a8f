"""Label the speakers of subtitles from their words, the order of turns, the voices and the script.

1. Shared phrases tie the subtitles to any example that is the same story. The lines found there count as labelled.
2. Naive Bayes scores each line's phrases. A conditional random field then decodes the whole conversation from those
   scores, names used in address, nicknames, questions, unfinished sentences, dashes and pauses.
3. A ridge classifier of voices starts from the labelled cues and teaches itself on the rest. If a main speaker of the
   examples has fewer than two labels, it starts from the text's beliefs instead.
4. Held-out labels show how far the voices can be trusted. The labels and voices then show how far the words, names and
   turns can be, down to not at all. The voices' odds enter the same decoding.
"""

from story2vec.characters.speakers.labelling import Labelling, label_speakers
from story2vec.characters.speakers.lines import Line

__all__ = ["Labelling", "Line", "label_speakers"]
