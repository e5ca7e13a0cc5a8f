"""CPU time of each extraction method and of the metrics, on every twentieth screenplay.

python benchmarks/networks.py DATA
"""

import sys
import time
import timeit
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from story2vec.errors import FileError
from story2vec.networks import METHODS, extract_network
from story2vec.networks.metrics import network_statistics, undirected
from story2vec.networks.paths import path_centralities
from story2vec.readers import find_scripts, read_script


def report(label, function, inputs):
    """The middle of three passes, since the first also loads kernels and warms the allocator."""
    passes = timeit.repeat(lambda: list(map(function, inputs)), timer=time.process_time, number=1, repeat=3)
    print(f"{label:52} {np.median(passes) / len(inputs) * 1000:7.3f} ms")


def main(data):
    scripts = []
    for path in find_scripts(data / "movies")[::20]:
        with suppress(FileError):
            scripts.append(read_script(path))
    print(f"Mean over {len(scripts)} films")
    for method in METHODS:
        if method != "manual":
            report(method, partial(extract_network, method=method), scripts)
    networks = [extract_network(script) for script in scripts]
    report("network_statistics", network_statistics, networks)
    sized = [network for network in networks if 40 <= len(network.characters) <= 60]
    edges = [(len(network.characters), *np.argwhere(np.triu(undirected(network))).T.copy()) for network in sized]
    report("closeness and betweenness, 40 to 60 characters", lambda graph: path_centralities(*graph), edges * 100)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
