"""Turn-taking as a chain whose state is (who speaks, who spoke before them).

From one line to the next the speaker goes on, the one before replies, or a third person cuts in.
Each state has at most K ways in that share one sum, so a line costs K² rather than K⁴.
"""

from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray


class Chain(NamedTuple):
    """One number for each part of the chain: log-potentials going in, probabilities coming out.

    The leading axes are (lines, conversations), so that many conversations run side by side.
    """

    speaker: FloatArray
    """(lines, conversations, K)"""
    partner: FloatArray
    """(lines, conversations, K): the last one to speak before the speaker."""
    move: FloatArray
    """(lines, conversations, 2): going on and replying, against cutting in. The first line's is unused."""


def forward_backward(scores: Chain, affinity: FloatArray) -> tuple[float, Chain]:
    """The log of the total weight of all paths, and the marginals. `affinity` (K, K) weighs each cutting in."""
    lines, conversations, size = scores.speaker.shape
    shifts = [part.max(axis=-1, keepdims=True) for part in (scores.speaker, scores.partner)]
    speaker, partner = np.exp(scores.speaker - shifts[0]), np.exp(scores.partner - shifts[1])
    go_on, reply = np.exp(np.moveaxis(scores.move, -1, 0))[..., None, None]
    others = 1 - np.eye(size)

    forward = speaker[..., :, None] * partner[..., None, :] * others
    totals = np.empty((lines, conversations, 1, 1))
    for line in range(lines):
        if line:
            last = forward[line - 1]
            forward[line] *= go_on[line] * last + (reply[line] * last + affinity * (last @ others)).mT
        totals[line] = forward[line].sum(axis=(1, 2), keepdims=True)
        forward[line] /= totals[line]

    marginals = Chain(np.empty_like(speaker), np.empty_like(partner), np.zeros_like(scores.move))
    backward = np.ones((conversations, size, size))
    for line in reversed(range(lines)):
        state = forward[line] * backward
        marginals.speaker[line], marginals.partner[line] = state.sum(axis=2), state.sum(axis=1)
        if line:
            ahead = backward * others * speaker[line, :, :, None] * (partner[line, :, None, :] / totals[line])
            moves = np.stack([go_on[line] * ahead, reply[line] * ahead.mT])
            marginals.move[line] = np.einsum("cij,mcij->cm", forward[line - 1], moves)
            backward = moves[0] + moves[1] + (affinity * ahead.mT) @ others
    return float(np.log(totals).sum() + shifts[0].sum() + shifts[1].sum()), marginals
