"""Stories as PyTorch Geometric graphs, for models of your own."""

from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from os import PathLike
from typing import Any

import numpy as np

from story2vec.arrays import Arrays
from story2vec.encoder.graph import cast_graph
from story2vec.encoder.reading import Reading
from story2vec.encoder.runtime import CharacterEncoder
from story2vec.errors import Story2VecError
from story2vec.networks import CharacterNetwork, extract_network
from story2vec.networks.metrics import character_metrics, undirected
from story2vec.networks.network import select
from story2vec.networks.series import read_series
from story2vec.readers import Location
from story2vec.roles import SocialRoles, social_roles
from story2vec.script import Script

Source = CharacterNetwork | Script | Location
ROLE_DEPTH = 2


def to_pyg(
    networks: Source | Iterable[Source] | Mapping[str, CharacterNetwork],
    *,
    snapshots: bool = False,
    encoder: CharacterEncoder | None = None,
) -> Any:
    """A PyTorch Geometric `InMemoryDataset`, with no file behind it. docs/reference/networks.md lists its attributes.

    Args:
        networks: Networks, which give graphs of their whole casts, or `{id: network}`. Or else scripts, files and
            folders, which give the graphs that the character encoder reads.
        snapshots: Give the network so far after each scene that changes it, in place of one graph a story.
        encoder: The one whose word vectors and predictions go into scripts' graphs. By default it is the built-in one.

    Returns:
        The graphs in the order given, each with its story's `id`, its `characters` and their social `role`s.
    """
    if not find_spec("torch_geometric"):
        raise Story2VecError("PyTorch Geometric is not installed. Run: pip install 'story2vec[pyg]'")
    import torch
    from torch_geometric.data import Data, InMemoryDataset

    graphs = []
    for id, story in _stories(networks):
        network = extract_network(story)
        roles = social_roles(network, ROLE_DEPTH) if len(network.weight) else None
        names = list(network.characters)
        if snapshots:
            found = [
                _network_graph(select(network, network.scene <= scene)) | _roles(roles, names, step) | {"scene": scene}
                for step, scene in enumerate(np.unique(network.scene)[:, None])
            ]
        elif isinstance(story, Script):
            names, arrays = _encoder_graph(story, network, encoder or CharacterEncoder.shipped())
            found = [arrays | _roles(roles, names)]
        else:
            found = [_network_graph(network) | _roles(roles, names)]
        for arrays in found:
            tensors = {
                k: torch.tensor(v, dtype=torch.float if v.dtype.kind == "f" else None) for k, v in arrays.items()
            }
            graphs.append(Data(**tensors, id=id, characters=names))
    if not graphs:
        raise Story2VecError("there are no networks to make a dataset of.")
    if len({graph.num_node_features for graph in graphs}) > 1:
        raise Story2VecError("scripts and networks give different graphs. Make a dataset of each.")
    dataset = InMemoryDataset()
    dataset.data, dataset.slices = dataset.collate(graphs)
    return dataset


def _stories(sources: Any) -> Iterator[tuple[str, Script | CharacterNetwork]]:
    if isinstance(sources, Mapping):
        yield from ((str(id), network) for id, network in sources.items())
        return
    lone = isinstance(sources, CharacterNetwork | Script | str | PathLike)
    for number, source in enumerate([sources] if lone else sources):
        if isinstance(source, CharacterNetwork):
            yield f"network-{number:05}", source
        else:
            yield from ((script.id, script) for script in read_series([source]))


def _network_graph(network: CharacterNetwork) -> Arrays:
    edges, first = np.unique([network.source, network.target], axis=1, return_index=True)
    return {
        "x": np.column_stack(list(character_metrics(undirected(network)).values())).astype(float),
        "edge_index": edges.astype(np.int64),
        "edge_weight": network.matrix()[edges[0], edges[1]],
        "edge_scene": network.scene[first],
    }


def _encoder_graph(script: Script, network: CharacterNetwork, encoder: CharacterEncoder) -> tuple[list[str], Arrays]:
    cast = encoder.encode(script)
    inputs = encoder.words.inputs(cast_graph(Reading(script), encoder.words.keys))
    source, target = np.array([network.characters.index(name) for name in cast.names])[inputs["edge_index"]]
    return cast.names, {
        "x": np.hstack([inputs[name] for name in ("place", "mentions", "words", "story")]),
        "edge_index": inputs["edge_index"],
        "edge_attr": np.hstack([inputs["ties"], inputs["edge_words"]]),
        "edge_weight": network.matrix()[source, target],
        "parts": cast.probabilities,
        "embedding": cast.vectors,
    }


def _roles(roles: SocialRoles | None, names: list[str], step: int = -1) -> Arrays:
    """The characters' labels and roles at a step. Someone who has talked with nobody has label -1 and roles 0."""
    label, role = np.full(len(names), -1), np.zeros((len(names), ROLE_DEPTH + 1), np.int64)
    columns = {name: column for column, name in enumerate(roles.characters)} if roles else {}
    for row, name in enumerate(names):
        if roles and name in columns:
            label[row], role[row] = roles.labels[step, columns[name]], roles.roles[step, columns[name]].view(np.int64)
    return {"label": label, "role": role}
