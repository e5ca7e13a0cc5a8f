"""Whose words these are: naive Bayes over words, punctuation and their pairs and triples."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from scipy import sparse

from story2vec.arrays import FloatArray, IntArray

# Chinese and Japanese put no spaces between words, so each of their characters is a token.
TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]++(?:'\w++)*+|\.\.++|[^\w\s]")
MAX_PHRASE_WORDS = 3
SMOOTHING = 5.0
"""How many occurrences a phrase needs before they outweigh the speakers' overall shares."""


def tokens(text: str) -> list[str]:
    return TOKEN.findall(text.casefold().replace("’", "'").replace("…", "..."))


def phrase_rows(texts: Sequence[str]) -> sparse.csr_array:
    """(lines, phrases): which phrases a line holds, scaled to length 1. A phrase seen only once is left out."""
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    lines = [[numbers[token] for token in ("<start>", *tokens(text), "<end>")] for text in texts]
    token = np.concatenate(lines)
    line = np.repeat(np.arange(len(lines)), [len(found) for found in lines])
    phrase, blocks = np.zeros(len(token), dtype=np.int64), []
    for skip in range(MAX_PHRASE_WORDS):
        longer = phrase[: len(token) - skip] * len(numbers) + token[skip:]
        _, phrase, counts = np.unique(longer, return_inverse=True, return_counts=True)
        kept = (line[: len(phrase)] == line[skip:]) & (counts[phrase] > 1)
        column = np.cumsum(counts > 1)
        entries = np.ones(kept.sum(), dtype=bool), (line[skip:][kept], column[phrase[kept]] - 1)
        blocks.append(sparse.csr_array(entries, shape=(len(lines), int((counts > 1).sum()))))
    rows = sparse.hstack(blocks, format="csr", dtype=np.float32)
    return sparse.diags_array(np.diff(rows.indptr).clip(min=1) ** -0.5, dtype=np.float32) @ rows


def word_scores(rows: sparse.csr_array, targets: FloatArray, folds: IntArray) -> FloatArray:
    """(lines, cast): the log-odds that each line's phrases give, learned from the `targets` of the other folds.

    No line is scored by counts that include it, so later steps see how good the scores really are.
    """
    counts = rows.T @ targets
    scores = np.zeros(targets.shape)
    for fold in np.unique(folds):
        inside = folds == fold
        seen = (counts - rows[inside].T @ targets[inside]).clip(min=0)
        shares = (seen.sum(axis=0) + 1) / (seen.sum() + targets.shape[1])
        scores[inside] = rows[inside] @ np.log((seen / shares + SMOOTHING) / (seen.sum(axis=1)[:, None] + SMOOTHING))
    return scores
