"""The frequency graphs on which parties form."""

from typing import NamedTuple

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.errors import Story2VecError
from story2vec.networks import AUTOMATIC, extract_network
from story2vec.networks.turns import Turns
from story2vec.script import Script


class FrequencyGraph(NamedTuple):
    """How often each two characters exchange words."""

    characters: tuple[str, ...]
    frequencies: FloatArray
    """(characters, characters), from the row to the column."""


def frequency_graph(script: Script, graph: str = "ab") -> FrequencyGraph:
    """Count the exchanges between each two characters.

    AB counts how often two characters speak one after the other in a scene. ABD is AB with its direction kept: from
    a speaker to the one who speaks next.

    Args:
        script: Any script.
        graph: "ab", "abd", or any automatic method of `extract_network`.

    Returns:
        The names, and the (characters, characters) frequencies from each row to each column.
    """
    if graph in AUTOMATIC:
        network = extract_network(script, graph)
        return FrequencyGraph(network.characters, network.matrix())
    if graph != "abd":
        raise Story2VecError(f"there is no graph {graph!r}. Choose from: {', '.join(sorted([*AUTOMATIC, 'abd']))}.")
    turns = Turns.of(script)
    first, second = turns.successive()
    frequencies = np.zeros((len(turns.characters),) * 2)
    np.add.at(frequencies, (turns.speaker[first], turns.speaker[second]), 1)
    return FrequencyGraph(turns.characters, frequencies)
