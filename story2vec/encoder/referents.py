"""Whom a pronoun or another word for a person may mean, by where it stands."""

import numpy as np

from story2vec.arrays import BoolArray, IntArray
from story2vec.encoder.kernels import kernel
from story2vec.encoder.names import NOBODY
from story2vec.encoder.reading import Reading
from story2vec.encoder.tokens import SPACE

PLACES = (
    "in the cue",
    "in the name",
    "action, first after the only name",
    "action, after the first name",
    "action, after a later name",
    "action, opening the next sentence",
    "action, at the first mention",
    "action, after their speech",
    "action, before their speech",
    "dialogue, after the name",
    "dialogue, a sentence or two after the name",
    "dialogue, in the reply to the name",
    "called by the next speaker",
    "called by the last speaker",
    "just before the name",
    "action, after the name of the one they talk with",
    "action, after the next character's name",
    "action, after a speech to them",
    "dialogue, before the name",
    "dialogue, between two others after their speech",
)
"""Where a word stands in relation to the character whom it may mean. Each has its own weights in gender.json."""
INTRODUCTION = 12
"""A character is described within this many words of their first mention in the action."""


def referents(reading: Reading, at: IntArray, is_call: BoolArray) -> IntArray:
    """Find the main characters whom some tokens may mean.

    Args:
        reading: The script.
        at: The tokens, in order.
        is_call: Whether each of them stands where a form of address would.

    Returns:
        Three rows, with a column for each guess: the position in `at`, the index in `PLACES`, and the character.
    """
    tokens, mentions = reading.tokens, reading.mentions
    # A mention of nobody at token -1 comes first, so that every token has a latest mention.
    first, last, named = np.concatenate([[[-1], [-1], [NOBODY]], mentions], axis=1)
    called = np.concatenate([[True], reading.is_call()])
    guesses = np.empty((len(at) * len(PLACES), 3), np.int64)
    count = _guess(
        at if reading.speeches else at[:0],
        is_call,
        (tokens.piece, tokens.pause, reading.sentence, reading.is_name),
        (first, last, named, called),
        (reading.sentences.subject, reading.sentences.object),
        (reading.speaker, reading.listener, reading.previous, reading.next, reading.scene, reading.position),
        reading.size,
        guesses,
    )
    return guesses[:count].T


@kernel
def _guess(
    at: IntArray,
    is_call: BoolArray,
    tokens: tuple[IntArray, IntArray, IntArray, BoolArray],
    mentions: tuple[IntArray, IntArray, IntArray, BoolArray],
    sentences: tuple[IntArray, IntArray],
    turns: tuple[IntArray, ...],
    size: int,
    guesses: IntArray,
) -> int:
    """Fill rows of `guesses`, and return how many. The tuples hold arrays of the `Reading`."""
    pieces, pause, sentence_of, is_name = tokens
    first, last, named, called = mentions
    subjects, objects = sentences
    speakers, listeners, previous, next, scenes, positions = turns
    speeches = len(speakers)
    count, latest, earlier, introduced, is_introduction = 0, 0, 0, 0, False
    last_signs_mention, last_signs_piece = -1, -1
    for row in range(len(at)):
        token = at[row]
        # `latest` is the last mention so far, and `earlier` is the last one before it of somebody else.
        while latest + 1 < len(first) and first[latest + 1] <= token:
            latest += 1
            earlier = earlier if named[latest] == named[latest - 1] else latest - 1
            if pieces[first[latest]] >= speeches:
                is_introduction = introduced >> named[latest] & 1 == 0
                introduced |= 1 << named[latest]
        following = min(latest + 1, len(first) - 1)
        who, sentence, piece, is_plain = named[latest], sentence_of[token], pieces[token], not is_name[token]
        named_in, pieces_ago = sentence_of[first[latest]], piece - pieces[first[latest]]
        sentences_ago, ahead = sentence - named_in, first[following] - token
        subject, is_alone = subjects[sentence], objects[sentence] == NOBODY

        spoken, in_action = is_plain & (piece < speeches), is_plain & (piece >= speeches)
        with_name, after_name = in_action & (sentences_ago == 0), in_action & (pieces_ago == 0)
        is_nearest = latest != last_signs_mention
        gossip = spoken & is_nearest & (not called[latest])
        opens_unnamed = in_action & (pieces_ago != 0) & (piece > last_signs_piece)
        precedes = is_plain & (ahead > 0) & (sentence_of[first[following]] == sentence)
        adjoins = precedes & ((ahead == 1) | (ahead == 2) & (pause[token] != SPACE))
        last_signs_mention, last_signs_piece = latest if is_plain else -1, piece

        # For a word in the action, `turn` is the speech after it. For one in dialogue, it is that speech.
        turn, turn_before = min(positions[piece], speeches - 1), max(positions[piece] - 1, 0)
        talker, talked_to, third = speakers[turn_before], listeners[turn_before], previous[turn_before]
        in_talk = scenes[turn_before] == scenes[piece]
        # The "her" of "Bo looks at her" is whoever Bo is talking with, or was named just before him.
        partner = talked_to if talker == subject else talker if talked_to == subject else NOBODY
        # Each rule is (whom the word would mean, whether it applies), in the order of `PLACES` after the first.
        rules = (
            (who, not is_plain),
            (who, with_name & is_alone & is_nearest),
            (subject, with_name & (not is_alone)),
            (who, with_name & (who != subject)),
            (subjects[named_in], after_name & (sentences_ago == 1) & (sentence_of[token - 1] != sentence)),
            (who, after_name & is_introduction & (token - last[latest] <= INTRODUCTION)),
            (talker, opens_unnamed & in_talk),
            (speakers[turn], opens_unnamed & (scenes[turn] == scenes[piece])),
            (who, gossip & (sentences_ago == 0)),
            (who, gossip & (pieces_ago == 0) & (sentences_ago > 0) & (sentences_ago <= 2)),
            (who, gossip & (pieces_ago == 1) & (sentences_ago <= 3)),
            (previous[turn], spoken & is_call[row]),
            (next[turn], spoken & is_call[row]),
            (named[following], adjoins),
            (partner, with_name & is_alone & in_talk),
            (named[earlier], with_name & is_alone & (sentence - sentence_of[first[earlier]] <= 3)),
            (talked_to, opens_unnamed & in_talk),
            (named[following], spoken & precedes & (not adjoins) & (not called[following])),
            (third, spoken & (third != speakers[turn]) & (third != listeners[turn]) & (pieces_ago > 1)),
        )
        for rule in range(len(rules)):
            character, applies = rules[rule]
            if applies and 0 <= character < size:
                guesses[count, 0], guesses[count, 1], guesses[count, 2] = row, rule + 1, character
                count += 1
    return count
