"""Bags of words for each main character and each ordered pair of them."""

from typing import NamedTuple

import numpy as np

from story2vec.arrays import BoolArray, FloatArray, IntArray
from story2vec.encoder.kernels import kernel
from story2vec.encoder.names import NOBODY
from story2vec.encoder.reading import Reading

NODE_BAGS = ("says", "hears", "reputation", "does", "undergoes", "ending")
EDGE_BAGS = ("says to", "says of", "does to")
MAX_BAGS = 5
"""A sentence goes into at most this many bags."""
ENDING = 0.8
"""The ending starts at this share of the story."""


class Bags(NamedTuple):
    """A sparse matrix of (bags, vocabulary), as the arrays of SciPy's `csr_array`, which is slow to import.

    There is a bag for each character and each of `NODE_BAGS`, and then one for each edge and each of `EDGE_BAGS`.
    """

    data: FloatArray
    indices: IntArray
    indptr: IntArray


def count_words(reading: Reading, vocabulary: IntArray) -> tuple[Bags, int]:
    """Count the words of a vocabulary, which is given as keys, leaving out names.

    Returns:
        The counts in each bag, and the count in the whole script.
    """
    size, sentences = reading.size, reading.sentences
    latest = np.full(size * len(NODE_BAGS) + size * (size - 1) * len(EDGE_BAGS), -1)
    links = np.empty((MAX_BAGS * len(sentences.piece), 2), np.int32)
    _link_sentences(*sentences, reading.speaker, reading.listener, reading.time >= ENDING, size, latest, links)

    known, starts = np.empty(len(reading.word), np.uint16), np.zeros(len(sentences.piece) + 1, np.uint32)
    column = reading.words.places_in(vocabulary)
    total = _known_words(reading.word, reading.is_name, reading.sentence, column, known, starts)
    counts, columns = np.empty(MAX_BAGS * total, np.float32), np.empty(MAX_BAGS * total + 1, np.int32)
    row_starts = np.zeros(len(latest) + 1, np.int32)
    _tally(known, starts, latest, links, np.zeros(len(vocabulary), np.int32), counts, columns, row_starts)
    return Bags(counts[: row_starts[-1]], columns[: row_starts[-1]], row_starts), total


@kernel
def _link_sentences(
    pieces: IntArray,
    subjects: IntArray,
    objects: IntArray,
    speakers: IntArray,
    listeners: IntArray,
    in_ending: BoolArray,
    size: int,
    latest: IntArray,
    links: IntArray,
) -> None:
    """Make a linked list of each bag's sentences. `latest` has its head, and a link is (sentence, next link or -1)."""
    count, doer = 0, NOBODY
    for sentence in range(len(pieces)):
        piece, subject = pieces[sentence], subjects[sentence]
        speaker = listener = named = done_to = NOBODY
        if piece < len(speakers):
            speaker, listener, named = speakers[piece], listeners[piece], subject
        else:
            done_to = objects[sentence]
            # A sentence of action that names nobody goes on about whoever its paragraph last named.
            if subject != NOBODY or piece != pieces[sentence - 1]:
                doer = subject
        owners = (speaker, listener, named, doer, done_to, doer if in_ending[piece] else NOBODY)
        for kind in range(len(NODE_BAGS)):
            if 0 <= owners[kind] < size:
                bag = owners[kind] * len(NODE_BAGS) + kind
                links[count, 0], links[count, 1], latest[bag] = sentence, latest[bag], count
                count += 1
        pairs = ((speaker, listener), (speaker, named), (doer, done_to))
        for kind in range(len(EDGE_BAGS)):
            source, target = pairs[kind]
            if 0 <= source < size and 0 <= target < size and source != target:
                edge = source * (size - 1) + target - (1 if target > source else 0)
                bag = size * len(NODE_BAGS) + edge * len(EDGE_BAGS) + kind
                links[count, 0], links[count, 1], latest[bag] = sentence, latest[bag], count
                count += 1


@kernel
def _known_words(
    word: IntArray, is_name: BoolArray, sentence: IntArray, column: IntArray, known: IntArray, starts: IntArray
) -> int:
    """Fill `known` with the columns of the tokens in the vocabulary, and `starts` with where each sentence's begin."""
    count = 0
    for token in range(len(word)):
        known[count] = max(column[word[token]], 0)
        count += (1 if column[word[token]] >= 0 else 0) & (0 if is_name[token] else 1)
        starts[sentence[token] + 1] = count
    return count


@kernel
def _tally(
    known: IntArray,
    starts: IntArray,
    latest: IntArray,
    links: IntArray,
    tally: IntArray,
    counts: FloatArray,
    columns: IntArray,
    row_starts: IntArray,
) -> None:
    """Fill the three arrays of a sparse matrix with each bag's counts. `tally` has a zero for each column."""
    filled = 0
    for bag in range(len(latest)):
        link = latest[bag]
        while link >= 0:
            sentence, link = links[link, 0], links[link, 1]
            for at in range(starts[sentence], starts[sentence + 1]):
                columns[filled] = column = known[at]
                filled += 1 if tally[column] == 0 else 0
                tally[column] += 1
        for at in range(row_starts[bag], filled):
            counts[at], tally[columns[at]] = tally[columns[at]], 0
        row_starts[bag + 1] = filled
