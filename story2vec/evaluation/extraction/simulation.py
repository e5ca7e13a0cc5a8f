"""Episodes whose true network is known, seen as each extraction method would see them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from story2vec.arrays import Arrays, BoolArray, FloatArray, IntArray
from story2vec.errors import Story2VecError
from story2vec.evaluation.extraction.agreement import MANUAL, Measured, agreement, summarise
from story2vec.evaluation.extraction.core import TwoClassModel
from story2vec.networks import CharacterNetwork
from story2vec.networks.building import concatenate
from story2vec.networks.episodes import season_of
from story2vec.networks.extractors.interactions import read_interactions
from story2vec.networks.metrics import eigenvector_centrality, undirected
from story2vec.progress import log, track
from story2vec.readers import Location

ERROR_RATES = tuple(tenth / 10 for tenth in range(11))
SWEEP_EPISODES = 1_000
BATCH_CELLS = 2_000_000
LIMITS = {"episodes": 1_000_000, "scenes": 1_000, "interactions": 1_000}

PAPER = {
    ("density", "cooccurrence"): "0.96",
    ("density", "nlp"): "0.95",
    ("clustering", "nlp"): "0.80",
    ("all_edges", "cooccurrence"): "0.77",
    ("all_edges", "nlp"): "0.80",
    **{
        (metric, method): "about 0.8"
        for metric in ("degree", "betweenness", "eigenvector", "closeness")
        for method in ("cooccurrence", "nlp")
    },
}
"""What Edwards and others report for season 6 of Friends."""


class Simulation(NamedTuple):
    """A fitted season, and how each method sees the episodes that were simulated from it."""

    season: int
    network: CharacterNetwork
    """The real season, to which the model is fitted."""
    model: TwoClassModel
    episodes: pd.DataFrame
    """A row for each episode and method, as `agreement` describes."""
    sweep: pd.DataFrame
    """The summary of the NLP network, a row for each error rate q."""

    def summary(self) -> pd.DataFrame:
        """Our figures beside the paper's."""
        summary = summarise(self.episodes)
        for method in ("cooccurrence", "nlp"):
            summary[f"paper_{method}"] = [PAPER.get((metric, method), "") for metric in summary["metric"]]
        return summary

    def __repr__(self) -> str:
        return f"<Simulation of season {self.season}: {self.episodes['episode'].nunique():,} episodes>"

    def tables(self) -> dict[str, pd.DataFrame]:
        model = pd.DataFrame(
            {"pair": ["neither in the core", "one in the core", "both in the core"], "rate": self.model.rates}
        )
        return {"model": model, "summary": self.summary(), "sweep": self.sweep, "episodes": self.episodes}


def season_network(
    listed: Mapping[str, CharacterNetwork], season: int | None = None, length: int = 60
) -> tuple[int, CharacterNetwork]:
    """A season's number and network: by default, the season whose episodes have nearest to `length` interactions."""
    seasons: dict[int, list[CharacterNetwork]] = {}
    for id, network in listed.items():
        seasons.setdefault(season_of(id), []).append(network)
    if season is None:
        season = min(seasons, key=lambda n: abs(np.mean([undirected(one).sum() / 2 for one in seasons[n]]) - length))
    if season not in seasons:
        raise Story2VecError(f"there is no season {season}. The list has: {', '.join(map(str, sorted(seasons)))}.")
    return season, concatenate(seasons[season])


def simulate(
    listed: Location | Mapping[str, CharacterNetwork] | CharacterNetwork,
    *,
    season: int | None = None,
    core: Sequence[str] = (),
    episodes: int = 10_000,
    scenes: int = 15,
    interactions: int = 4,
    q: float = 0.3,
    sweep: Sequence[float] = ERROR_RATES,
    random_state: int = 0,
) -> Simulation:
    """Fit a season, simulate episodes from it, and compare how each method would see them (Edwards and others).

    Args:
        listed: A file of interactions, its networks by episode, or one season's network.
        season: The season to fit. By default, the one whose episodes are nearest in length to the simulated ones.
        core: The core characters' names. By default they are fitted.
        episodes: How many episodes to simulate.
        scenes: The scenes of an episode, each a random walk.
        interactions: The steps of each walk.
        q: The chance that the NLP network mistakes a listener.
        sweep: Other values of `q`, each tried on up to 1,000 episodes.
        random_state: The seed.

    Returns:
        The fitted model and each episode's figures. Its `summary` sets ours beside the paper's.
    """
    for name, value in (("episodes", episodes), ("scenes", scenes), ("interactions", interactions)):
        if not 1 <= value <= LIMITS[name]:
            raise Story2VecError(f"{name} must be from 1 to {LIMITS[name]:,}, not {value:,}.")
    if wrong := [rate for rate in (q, *sweep) if not 0 <= rate <= 1]:
        raise Story2VecError(f"q is a chance, from 0 to 1, not {wrong[0]}.")
    if random_state < 0:
        raise Story2VecError(f"the seed must be 0 or more, not {random_state}.")
    if isinstance(listed, CharacterNetwork):
        listed = {f"s{season or 1}e1": listed}
    stories = listed if isinstance(listed, Mapping) else read_interactions(listed)
    season, network = season_network(stories, season, scenes * interactions)
    model = TwoClassModel.fit(network, core)
    rows = _run(model, episodes, scenes, interactions, {"nlp": q}, random_state)
    if empty := episodes - rows["episode"].nunique():
        log.warning("Left out %d episodes, since nobody interacts in their simulated seasons.", empty)
    rates = {str(rate): rate for rate in sweep} or {str(q): q}
    swept = summarise(_run(model, min(episodes, SWEEP_EPISODES), scenes, interactions, rates, random_state))
    by_rate = [{"q": rate, **dict(zip(swept["metric"], swept[name], strict=True))} for name, rate in rates.items()]
    return Simulation(season, network, model, rows, pd.DataFrame(by_rate))


def _run(
    model: TwoClassModel, episodes: int, scenes: int, interactions: int, rates: Mapping[str, float], seed: int
) -> pd.DataFrame:
    random = np.random.default_rng(seed)
    batch = max(BATCH_CELLS // max(len(model.core) ** 2, scenes * max(len(model.core), interactions)), 1)
    starts = range(0, episodes, batch)
    tables, done = [], 0
    for start in track(starts, "Simulating batches" if "nlp" in rates else "Sweeping the error rate", len(starts)):
        walks = random_walks(model.seasons(min(batch, episodes - start), random), scenes, interactions, random)
        numbers, done = np.arange(done, done + len(walks)) + 1, done + len(walks)
        observations = _observe(walks, model.core, rates, random) if len(walks) else ()
        tables += [pd.DataFrame({"episode": numbers, "method": name, **metrics}) for name, metrics in observations]
    if not done:
        raise Story2VecError("nobody interacts in any simulated season. Give a longer list of interactions.")
    return pd.concat(tables, ignore_index=True)


def _observe(
    walks: IntArray, core: BoolArray, rates: Mapping[str, float], random: np.random.Generator
) -> Iterator[tuple[str, Arrays]]:
    """Each method's view of the episodes. Every error rate shares the same draws, which keeps a sweep smooth."""
    # An episode has few of the season's characters, so number those from 0 and the matrices stay small.
    episode, present = np.arange(len(walks))[:, None, None], np.zeros((len(walks), len(core)), dtype=bool)
    present[episode, walks] = True
    walks = present.cumsum(axis=1)[episode, walks] - 1
    size = int(walks.max()) + 1
    characters = np.argsort(~present, axis=1, kind="stable")[:, :size]
    cast, core = np.take_along_axis(present, characters, axis=1), core[characters]

    speakers, listeners = walks[..., :-1], walks[..., 1:]
    manual = Measured.of(interaction_weights(speakers, listeners, size))
    yield MANUAL, manual.overall
    yield "cooccurrence", agreement(manual, Measured.of(cooccurrence_weights(walks, size)), cast, core)
    draws, wrong = random.random(listeners.shape), mistaken_listeners(walks, random)
    for name, rate in rates.items():
        rewired = interaction_weights(speakers, np.where(draws < rate, wrong, listeners), size)
        yield name, agreement(manual, Measured.of(rewired), cast, core)


def random_walks(seasons: FloatArray, scenes: int, interactions: int, random: np.random.Generator) -> IntArray:
    """Who speaks in turn, (episodes, scenes, interactions + 1). A season in which nobody interacts has no episode.

    A scene starts with a character drawn by eigenvector centrality, and each step follows an edge drawn by weight.
    """
    seasons = seasons[seasons.any(axis=(1, 2))]
    episode = np.arange(len(seasons))[:, None]
    walk = [_draw(np.repeat(eigenvector_centrality(seasons)[:, None], scenes, axis=1), random)]
    for _ in range(interactions):
        walk.append(_draw(seasons[episode, walk[-1]], random))
    return np.stack(walk, axis=-1)


def interaction_weights(speakers: IntArray, listeners: IntArray, size: int) -> FloatArray:
    """Count each episode's interactions into symmetric weights, (episodes, size, size)."""
    episode = np.arange(len(speakers))[:, None, None]
    counts = np.bincount(((episode * size + speakers) * size + listeners).ravel(), minlength=len(speakers) * size**2)
    weights = counts.reshape(-1, size, size).astype(float)
    return weights + weights.transpose(0, 2, 1)


def cooccurrence_weights(walks: IntArray, size: int) -> FloatArray:
    """Each scene as a clique."""
    present = np.zeros((*walks.shape[:2], size))
    np.put_along_axis(present, walks, 1, axis=-1)
    return present.transpose(0, 2, 1) @ present * (1 - np.eye(size))


def mistaken_listeners(walks: IntArray, random: np.random.Generator) -> IntArray:
    """For each interaction, a third person if the episode has one. Its cast must be numbered from 0."""
    speakers, listeners = walks[..., :-1], walks[..., 1:]
    others = walks.max(axis=(1, 2), keepdims=True) - 1
    wrong = random.integers(np.maximum(others, 1), size=speakers.shape)
    wrong += wrong >= np.minimum(speakers, listeners)
    wrong += wrong >= np.maximum(speakers, listeners)
    return np.where(others > 0, wrong, listeners)


def _draw(weights: FloatArray, random: np.random.Generator) -> IntArray:
    """An index along the last axis, with chances in proportion to the weights."""
    totals = weights.cumsum(axis=-1)
    return (totals > random.random((*weights.shape[:-1], 1)) * totals[..., -1:]).argmax(axis=-1)
