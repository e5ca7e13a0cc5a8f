"""A script as arrays of who speaks, who listens and who is named, after which the names themselves are gone."""

import numpy as np

from story2vec.arrays import BoolArray, IntArray
from story2vec.encoder.names import NOBODY, find_names
from story2vec.encoder.tokens import SPACE, Tokens, Words, keys_of
from story2vec.english import COMMON_WORDS, is_english
from story2vec.readers.cast.names import plain_name
from story2vec.script import Direction, Script

MAIN_CHARACTERS = 12
MAX_MAIN_CHARACTERS = 60
"""A set of characters must fit in the bits of one integer."""
ACTION_SHARES = (0.1, 0.3)
"""A script is like a play if this little of its text is action, and like a screenplay from this much."""
ENGLISH_KEYS = keys_of(word for word in sorted(COMMON_WORDS) if word.isalpha())


class Reading:
    """A script's text in pieces, which are its speeches and then its directions.

    The main characters are numbered from the busiest. Everyone else has the number `size`, and `NOBODY` stands where
    there is no character.

    Attributes:
        names: The main characters' names.
        size: How many main characters there are.
        speech_counts: How many speeches each of them has.
        speeches: How many speeches the script has, which is also the number of the first direction's piece.
        speaker: Who gives each speech.
        previous: For each speech, the last other speaker in its scene.
        next: For each speech, the next other speaker in its scene.
        listener: Who hears each speech: `previous`, or else `next`.
        scene: The scene of each piece.
        position: How many speeches come before each piece.
        time: The same as a share of the story, from 0 to 1.
        tokens: The tokens of the pieces.
        words: The distinct words of the pieces and of the cues.
        word: Each token's number in `words`.
        name_words: The tokens of the main characters' names, as an array of characters and one of words.
        mentions: The names in the text. It, `sentences`, `is_name`, `sentence` and `plain_words` are as in `Names`.
        in_english: Whether enough of the words are English.
        staginess: From 0 for a screenplay to 1 for a play or transcript, which shows less of its characters.
    """

    def __init__(self, script: Script, size: int = MAIN_CHARACTERS) -> None:
        cast = script.cast()
        self.names = list(cast)[: min(size, MAX_MAIN_CHARACTERS)]
        self.size = len(self.names)
        self.speech_counts = np.array([cast[name] for name in self.names], np.int64)
        numbers = {name: number for number, name in enumerate(cast)}
        speeches = list(script.speeches())
        directions = [direction for scene in script.scenes for direction in scene.directions]
        self.speeches = len(speeches)
        self._place_pieces(script, directions)

        speaker = _integers([numbers[speech.speaker] for speech in speeches])
        self.speaker = np.minimum(speaker, self.size)
        neighbours = _neighbours(speaker, self.scene[: self.speeches])
        self.previous, self.next = (np.minimum(who, self.size) for who in neighbours)
        self.listener = np.where(self.previous == NOBODY, self.next, self.previous)

        cues = [*numbers.items()]
        cues += [(plain_name(cue), numbers[name]) for cue, name in script.merged_names if name in numbers]
        self._read_words([speech.text for speech in speeches] + [direction.text for direction in directions], cues)

    def _place_pieces(self, script: Script, directions: list[Direction]) -> None:
        scenes, lengths = np.arange(len(script.scenes)), _integers([len(scene.speeches) for scene in script.scenes])
        direction_scene = scenes.repeat(_integers([len(scene.directions) for scene in script.scenes]))
        scene_start = (lengths.cumsum() - lengths)[direction_scene]
        self.scene = np.concatenate([scenes.repeat(lengths), direction_scene])
        within_scene = _integers([direction.position for direction in directions])
        # Kernels check no bounds, so a direction that a hand-made script puts outside the story is moved inside.
        self.position = np.concatenate([np.arange(self.speeches), (scene_start + within_scene).clip(0, self.speeches)])
        self.time = self.position / (self.speeches + 1)

    def _read_words(self, texts: list[str], cues: list[tuple[str, int]]) -> None:
        """`cues` has each way of writing a character, with their number. The cast's own names come first."""
        tokens = Tokens.of(texts + [cue for cue, _ in cues])
        characters = np.minimum(_integers([number for _, number in cues]), self.size)
        self.words = Words(tokens.key)
        found = find_names(tokens, self.words, len(texts), characters)
        self.mentions, self.sentences, self.is_name, self.sentence, self.plain_words = found

        end, names_end = tokens.piece.searchsorted(np.array([len(texts), len(texts) + self.size], np.int32))
        self.tokens, self.word = Tokens._make(column[:end] for column in tokens), self.words.numbers[:end]
        self.name_words = tokens.piece[end:names_end] - len(texts), self.words.numbers[end:names_end]
        is_common = self.words.places_in(ENGLISH_KEYS) >= 0
        total, action = self.plain_words.sum(), self.plain_words[self.speeches :].sum()
        self.in_english = is_english(np.count_nonzero(is_common.take(self.word)), total)
        self.staginess = float(np.interp(action / max(total, 1), ACTION_SHARES, (1, 0)))

    def is_call(self) -> BoolArray:
        """Whether marks stand on both sides of each mention, as they do when someone is called by name."""
        pause = self.tokens.pause
        return (pause[self.mentions.first - 1] != SPACE) & (pause[self.mentions.last] != SPACE)


def _integers(values: list[int]) -> IntArray:
    return np.fromiter(values, np.int64, len(values))


def _neighbours(speaker: IntArray, scene: IntArray) -> tuple[IntArray, IntArray]:
    """For each speech, the last and the next other speaker in its scene."""
    starts_turn = np.ones(len(speaker), bool)
    starts_turn[1:] = (speaker[1:] != speaker[:-1]) | (scene[1:] != scene[:-1])
    turn = starts_turn.cumsum()
    who, where = (np.concatenate([[NOBODY], values[starts_turn], [NOBODY]]) for values in (speaker, scene))
    before, after = (np.where(where[other] == scene, who[other], NOBODY) for other in (turn - 1, turn + 1))
    return before, after
