"""Where a text names its characters, and the sentences in which it does so."""

from typing import NamedTuple

import numpy as np

from story2vec.arrays import BoolArray, IntArray
from story2vec.encoder.kernels import kernel
from story2vec.encoder.tokens import SPACE, STOP, Tokens, WordFlags, Words

NOBODY = -1
ANYBODY = -1
"""A set of characters is the bits of one integer, and this one has them all."""

# These lists are model-written. A change to them changes what every saved encoder reads.
ABBREVIATIONS = "mr mrs ms dr st lt sgt col capt gen prof det"
TITLES = f"""{ABBREVIATIONS} mister miss madam madame mistress master sir lord lady king queen prince princess duke
    duchess count countess father mother brother sister uncle aunt doctor professor captain officer agent detective
    general colonel major lieutenant sergeant commander young old little first second third jr sr"""
QUALIFIERS = " ".join([TITLES, *"bcdefghjklmnopqruvwxyz", *map(str, range(100))])
"""Words that tell namesakes apart, and name somebody only if they are the whole of a cue."""
NEVER_NAMES = """a an and the of on in at to for with from by i you he she it we they his her my your our their me him
    is are was do what who why how no not yes oh this that all both voice s t de von van"""
ABBREVIATION, TITLE, QUALIFIER, NEVER_NAME, POSSESSIVE = 1, 2, 4, 8, 16
NAME_FLAGS = WordFlags(
    {ABBREVIATION: ABBREVIATIONS, TITLE: TITLES, QUALIFIER: QUALIFIERS, NEVER_NAME: NEVER_NAMES, POSSESSIVE: "s"}
)


class Mentions(NamedTuple):
    """The names in a text, in order.

    Attributes:
        first: The first token of each name, which may be a title.
        last: Its last token.
        character: Whom it means.
    """

    first: IntArray
    last: IntArray
    character: IntArray


class Sentences(NamedTuple):
    """The sentences of a text, in order.

    Attributes:
        piece: The piece of text that holds each sentence.
        subject: The first character whom it names, or `NOBODY`.
        object: The last other character whom it names, or `NOBODY`.
    """

    piece: IntArray
    subject: IntArray
    object: IntArray


class Names(NamedTuple):
    """What `find_names` finds.

    Attributes:
        is_name: Whether each token is part of a mention.
        sentence: Each token's sentence.
        plain_words: For each piece of text, how many of its tokens are not part of a mention.
    """

    mentions: Mentions
    sentences: Sentences
    is_name: BoolArray
    sentence: IntArray
    plain_words: IntArray


def find_names(tokens: Tokens, words: Words, pieces: int, characters: IntArray) -> Names:
    """Find the characters' names in a text.

    Args:
        tokens: The pieces of the text, and then a piece for each cue, which is a way of writing a character.
        words: The words of those tokens.
        pieces: How many pieces the text has.
        characters: The character of each cue. The highest number stands for all the minor ones.
    """
    flags = NAME_FLAGS.of(words)
    bearers, owners, ranks = np.zeros(len(flags), np.int64), np.full(len(flags), NOBODY), np.empty(len(flags), np.int64)
    cue_starts = tokens.piece.searchsorted(np.arange(pieces, pieces + len(characters) + 1, dtype=np.int32))
    _index_cues(cue_starts, characters, characters.max(initial=0), words.numbers, flags, bearers, owners, ranks)
    bearers[(bearers == 0) & (flags & TITLE > 0)] = ANYBODY

    size = cue_starts[0]
    mentions, sentences = np.empty((3, size), np.int64), np.empty((3, size), np.int64)
    is_name, sentence, plain_words = np.zeros(size, bool), np.empty(size, np.int32), np.zeros(pieces, np.int64)
    found = mentions, sentences, is_name, sentence, plain_words
    mention_count, sentence_count = _find_mentions(words.numbers[:size], *tokens[1:], flags, bearers, owners, *found)
    return Names(Mentions(*mentions[:, :mention_count]), Sentences(*sentences[:, :sentence_count]), *found[2:])


@kernel
def _index_cues(
    cue_starts: IntArray,
    characters: IntArray,
    minor: int,
    words: IntArray,
    flags: IntArray,
    bearers: IntArray,
    owners: IntArray,
    ranks: IntArray,
) -> None:
    """Give each word its `bearers`, whose cues hold it, and its owner, whom it means when it stands alone.

    The owner is a main character before a minor one, and then the one with the shortest cue.
    """
    for cue in range(len(characters)):
        character, start, end, length = characters[cue], cue_starts[cue], cue_starts[cue + 1], 0
        for token in range(start, end):
            if flags[words[token]] & POSSESSIVE:  # "Ann's boss" is not called Ann.
                start, length = token + 1, 0
            elif not flags[words[token]] & NEVER_NAME:
                length += 1
        rank = length + (len(words) if character == minor else 0)
        for token in range(start, end):
            word = words[token]
            if flags[word] & NEVER_NAME:
                continue
            bearers[word] |= 1 << character
            if (length == 1 or not flags[word] & QUALIFIER) and (owners[word] == NOBODY or rank < ranks[word]):
                owners[word], ranks[word] = character, rank


@kernel
def _find_mentions(
    word: IntArray,
    capital: BoolArray,
    pause: IntArray,
    piece: IntArray,
    flags: IntArray,
    bearers: IntArray,
    owners: IntArray,
    mentions: IntArray,
    sentences: IntArray,
    is_name: BoolArray,
    sentence: IntArray,
    plain_words: IntArray,
) -> tuple[int, int]:
    """Fill the arrays of `Names`, and return the numbers of mentions and of sentences.

    A mention is a run of capitalised words from the cues. It means the owner of its last word that has one, unless
    others bear all of its words and the owner does not, as with "Lady Capulet". Then it means the busiest of those.
    """
    mention_count, sentence_count, first = 0, 0, 0
    owner, shared, subject, object = NOBODY, ANYBODY, NOBODY, NOBODY
    for token in range(len(word)):
        own, ends_sentence = word[token], pause[token] == STOP
        sentence[token] = sentence_count
        plain_words[piece[token]] += 1
        if capital[token] & (bearers[own] != 0):
            shared &= bearers[own]
            owner = owner if owners[own] == NOBODY else owners[own]
            goes_on = pause[token] == SPACE
            if flags[own] & ABBREVIATION and token + 1 < len(word) and piece[token + 1] == piece[token]:
                goes_on, ends_sentence = True, False
            if goes_on and capital[token + 1] and bearers[word[token + 1]] != 0:
                continue
            if owner != NOBODY:
                if shared != 0 and not shared >> owner & 1:
                    owner = 0
                    while not shared >> owner & 1:
                        owner += 1
                mentions[0, mention_count], mentions[1, mention_count], mentions[2, mention_count] = first, token, owner
                mention_count += 1
                for inside in range(first, token + 1):
                    is_name[inside] = True
                    plain_words[piece[token]] -= 1
                subject = owner if subject == NOBODY else subject
                object = object if owner == subject else owner
            owner, shared = NOBODY, ANYBODY
        first = token + 1
        if ends_sentence:
            sentences[0, sentence_count] = piece[token]
            sentences[1, sentence_count], sentences[2, sentence_count] = subject, object
            sentence_count += 1
            subject, object = NOBODY, NOBODY
    return mention_count, sentence_count
