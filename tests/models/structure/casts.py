"""Networks and scripts for the tests of structure."""

import numpy as np

from story2vec.networks import CharacterNetwork
from tests.scripts import script_of


def network_of(names, *rows):
    """Each row is (scene, source, target, weight), and each name one letter."""
    scene, source, target, weight = zip(*rows, strict=True)
    ends = (np.array([names.index(name) for name in end]) for end in (source, target))
    return CharacterNetwork(tuple(names), np.array(scene), *ends, np.array(weight, float))


def random_script(seed, scenes=40):
    """Every seed draws from the same distribution, so only the details tell two scripts apart."""
    random, fame = np.random.default_rng(seed), 1 / np.arange(1, 13)
    companies = [random.choice(12, random.integers(2, 6), replace=False, p=fame / fame.sum()) for _ in range(scenes)]
    turns = [[*company, *random.choice(company, random.integers(20))] for company in companies]
    return script_of(*(" ".join(chr(65 + n) for n in scene) for scene in turns), id=f"story-{seed}")


# A and B talk; a scene passes without talk; A, B and C talk; B and C end it. X never interacts. The talk adds up to 20.
TRIANGLE = network_of("XABC", (0, "A", "B", 6), (0, "B", "A", 4), (2, "A", "B", 2), (2, "C", "A", 4), (3, "B", "C", 4))
