"""Fitting the graph network to examples."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from torch_geometric.data import Batch, Data
from torch_geometric.utils import scatter, softmax

from story2vec.arrays import Arrays, FloatArray
from story2vec.config.encoder import EncoderSettings
from story2vec.encoder.network import INPUTS, CharacterNet
from story2vec.encoder.words import HIDDEN_INPUTS, WORD_INPUTS
from story2vec.errors import Story2VecError
from story2vec.progress import track

SIDES = {"protagonist": 1, "love-interest": 1, "sidekick": 1, "mentor": 1, "antagonist": -1}
"""Two characters on one side count as liking each other, and two on opposite sides as disliking."""
TEMPERATURE = 0.1
"""The temperature of the contrastive loss, by which a character is recognised across the halves of a story."""
VERSION_SHARES = {"whole": 0.6, "staged": 0.22, "abridged": 0.18}
HALF_WEIGHT = 0.3
"""A half shows less of a part than the whole story does, so its labels count for less."""


@dataclass(frozen=True)
class Example:
    """One story's graphs by version, as `graph_data` makes them. `names` are the whole story's main characters."""

    id: str
    names: list[str]
    graphs: Mapping[str, Data]
    repeats: int


class Losses(NamedTuple):
    parts: float
    liking: float
    identity: float


def graph_data(
    inputs: Arrays, people: Sequence[int], labels: Sequence[Collection[str]] | None, parts: Sequence[str]
) -> Data:
    """A graph with its targets.

    Args:
        inputs: The network's arguments, and the `gender_odds` that join its vectors.
        people: A number for each character, the same in every version of the story and in no other story.
        labels: Each character's parts, or None for a story without labels.
        parts: All the parts.
    """
    target = np.zeros((len(people), len(parts) + 1), np.float32)
    for row, own in enumerate(labels or ()):
        target[row, [parts.index(part) for part in own] or -1] = 1 / max(len(own), 1)
    side = np.sign(target[:, :-1] @ [SIDES.get(part, 0) for part in parts])
    source, other = inputs["edge_index"]
    # Two antagonists may be rivals as well as allies.
    likes = side[source] * side[other] * (np.maximum(side[source], side[other]) > 0)
    targets = {"target": target, "likes": likes.astype(np.float32), "person": np.array(people)}
    return Data(**{name: torch.from_numpy(array) for name, array in (inputs | targets).items()}, num_nodes=len(people))


def _batched(graphs: Sequence[Data], wordless: Iterable[bool], settings: EncoderSettings) -> Batch:
    """The graphs as one, with the words of some hidden, and without what the settings leave out."""
    batch = Batch.from_data_list(list(graphs))
    shown = 1 - torch.tensor(list(wordless), dtype=torch.float)[batch.batch, None]
    for name in WORD_INPUTS:
        batch[name] *= shown[batch.edge_index[0]] if name == "edge_words" else shown
    for name in HIDDEN_INPUTS[settings.reads]:
        batch[name].zero_()
    return batch


def _run(network: torch.nn.Module, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
    return network(*(batch[name] for name in INPUTS))


def fit_network(
    examples: Sequence[Example], parts: int, settings: EncoderSettings
) -> tuple[CharacterNet, list[Losses]]:
    """Train a network. Return it on the CPU with a moving average of its weights, and each epoch's mean losses."""
    random = np.random.default_rng(settings.seed)
    examples = [example for example in examples for _ in range(example.repeats)]
    first = examples[0].graphs["whole"]
    with torch.random.fork_rng():
        torch.manual_seed(settings.seed)
        network = CharacterNet(
            {name: first[name].shape[1] for name in INPUTS},
            parts,
            width=settings.width,
            layers=0 if settings.reads == "words" else settings.layers,
            dimensions=settings.dimensions,
            dropout=settings.dropout,
            word_dropout=settings.word_dropout,
        ).to(settings.device)
        batches = -(-len(examples) // settings.batch_size)
        steps = settings.epochs * batches
        optimiser = torch.optim.AdamW(network.parameters(), weight_decay=settings.weight_decay, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, settings.learning_rate, total_steps=steps + 10, pct_start=0.15, final_div_factor=0.2
        )
        mean = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(max(1 - 5 / steps, 0)))
        history: list[Losses] = []

        def status() -> str:
            return "loss: " + ", ".join(f"{name} {loss:.3f}" for name, loss in history[-1]._asdict().items() if loss)

        for _ in track(range(settings.epochs), "Training the character encoder", settings.epochs, status):
            totals = np.zeros(len(Losses._fields))
            for rows in np.array_split(random.permutation(len(examples)), batches):
                losses = _losses(network, [examples[row] for row in rows], settings, random)
                optimiser.zero_grad()
                (losses @ losses.new_tensor([1, settings.liking_weight, settings.identity_weight])).backward()
                optimiser.step()
                schedule.step()
                mean.update_parameters(network)
                totals += losses.tolist()
            history.append(Losses(*(totals / batches).tolist()))
            if not np.isfinite(totals).all():
                raise Story2VecError("training diverged. Lower learning_rate.")
    network.load_state_dict(mean.module.state_dict())
    return network.cpu().eval(), history


def _losses(
    network: CharacterNet, examples: Sequence[Example], settings: EncoderSettings, random: np.random.Generator
) -> Tensor:
    """One step's `Losses`, on a version of each story and on the halves of some."""
    versions = random.choice(list(VERSION_SHARES), len(examples), p=list(VERSION_SHARES.values()))
    graphs = [e.graphs.get(version, e.graphs["whole"]) for e, version in zip(examples, versions, strict=True)]
    halved = [e for e in examples if {"first half", "second half"} <= e.graphs.keys()][: settings.batch_size // 2]
    graphs += [example.graphs[half] for half in ("first half", "second half") for example in halved]
    batch = _batched(graphs, random.random(len(graphs)) < settings.wordless_share, settings).to(settings.device)
    logits, identity, liking = _run(network, batch)

    is_half = batch.batch >= len(examples)
    weight = torch.where(is_half, HALF_WEIGHT, 1.0)
    parts_loss = _parts_loss(logits, batch.target * weight[:, None], batch.batch)

    known = batch.likes.abs() * weight[batch.edge_index[0]]
    liking_loss = (known * F.softplus(-batch.likes * liking)).sum() / known.sum().clamp(min=1)

    is_second = batch.batch >= len(examples) + len(halved)
    first, second = is_half & ~is_second, is_second
    scores = identity[first] @ identity[second].T / TEMPERATURE
    same = batch.person[first, None] == batch.person[second]
    identity_loss = -(scores.log_softmax(0) + scores.log_softmax(1))[same].sum() / (2 * same.sum()).clamp(min=1)
    return torch.stack([parts_loss, liking_loss, identity_loss])


def _parts_loss(logits: Tensor, target: Tensor, story: Tensor) -> Tensor:
    """The cross-entropy of each character's part, plus half that of each part's holder among a story's characters."""
    log_chances = logits.log_softmax(1)
    which_part = -(target * log_chances).sum() / target.sum().clamp(min=1)
    holders_chance = scatter(softmax(log_chances[:, :-1], story) * (target[:, :-1] > 0), story)
    is_held = scatter(target[:, :-1], story, reduce="max")
    which_character = -(is_held * (holders_chance + 1e-9).log()).sum() / is_held.sum().clamp(min=1)
    return which_part + which_character / 2


@torch.no_grad()
def outputs(
    network: CharacterNet, graphs: Sequence[Data], settings: EncoderSettings, wordless: bool = False
) -> list[tuple[FloatArray, FloatArray, FloatArray]]:
    """The network's three outputs for each graph."""
    logits, identity, liking = _run(network, _batched(graphs, [wordless] * len(graphs), settings))
    nodes, edges = [graph.num_nodes for graph in graphs], [graph.num_edges for graph in graphs]
    split = zip(logits.split(nodes), identity.split(nodes), liking.split(edges), strict=True)
    return [(a.numpy(), b.numpy(), c.numpy()) for a, b, c in split]
