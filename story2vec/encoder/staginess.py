"""How much a script is like a play, which shows less of its characters than a screenplay does."""

import numpy as np

from story2vec.encoder.reading import Reading

ACTION_SHARES = (0.1, 0.3)
"""A script is like a play if this little of its text is action, and like a screenplay from this much."""


def staginess(reading: Reading) -> float:
    """From 0 for a screenplay to 1 for a play or transcript. Names are not counted, so renaming changes nothing."""
    action = reading.plain_words[reading.speeches :].sum()
    return float(np.interp(action / max(reading.plain_words.sum(), 1), ACTION_SHARES, (1, 0)))
