"""Each extraction method on a real series, against its manual networks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from story2vec.arrays import FloatArray
from story2vec.errors import Story2VecError
from story2vec.evaluation.extraction.agreement import MANUAL, Measured, agreement, summarise
from story2vec.evaluation.extraction.alignment import Aligned, Unmatched, align
from story2vec.evaluation.extraction.core import TwoClassModel
from story2vec.networks import AUTOMATIC, CharacterNetwork, extract_network
from story2vec.networks.building import concatenate
from story2vec.networks.episodes import season_of
from story2vec.networks.extractors.interactions import read_interactions
from story2vec.networks.extractors.matching import name_key
from story2vec.networks.metrics import character_metrics, undirected
from story2vec.networks.series import read_series
from story2vec.progress import track
from story2vec.readers import Aliases, Location
from story2vec.script import Script

Networks = dict[str, CharacterNetwork]
"""One episode or season by each method, with the characters named by their keys."""


class Comparison(NamedTuple):
    """The tables of a study of one series."""

    series: pd.DataFrame
    """A row for each season, as in the paper's Table 1."""
    episodes: pd.DataFrame
    """A row for each episode and method, as `agreement` describes."""
    seasons: pd.DataFrame
    """The same for each season's whole network."""
    core_interactions: pd.DataFrame
    """The mean weight of a pair in the core, for each season and method."""
    betweenness_ranks: pd.DataFrame
    """Each core character's rank in the whole cast, for each season and method."""
    matched: pd.DataFrame
    """The names that were matched between a transcript and the list, each with its rule."""
    unmatched: pd.DataFrame
    """The episodes and names that were not, each with the reason."""

    def summary(self, by: str = "episode") -> pd.DataFrame:
        """Agreement with the manual networks, by "episode" or by "season"."""
        return summarise({"episode": self.episodes, "season": self.seasons}[by])

    def core_trend(self) -> pd.DataFrame:
        """For each method, the line of best fit through the core's interactions, season by season."""
        lines = []
        for method, rows in self.core_interactions.groupby("method", sort=False):
            for measure in ("per_season", "per_episode") if len(rows) > 1 else ():
                slope = np.polyfit(rows["season"], rows[measure], 1)[0]
                r = rows["season"].corr(rows[measure]) if rows[measure].nunique() > 1 else np.nan
                lines.append((method, measure, rows[measure].mean(), slope, r))
        return pd.DataFrame(lines, columns=["method", "measure", "mean", "slope", "r"])

    def contrast(self) -> list[str]:
        """The two networks that the paper follows over the seasons: manual, and co-occurrence if it was run."""
        methods = list(self.seasons["method"].unique())
        return [MANUAL, "cooccurrence" if "cooccurrence" in methods else methods[-1]]

    def __repr__(self) -> str:
        return f"<Comparison of {self.episodes['episode'].nunique()} episodes>"

    def tables(self) -> dict[str, pd.DataFrame]:
        summaries = {"summary_by_episode": self.summary("episode"), "summary_by_season": self.summary("season")}
        return {**self._asdict(), **summaries, "core_trend": self.core_trend()}


def compare_extractions(
    listed: Location | Mapping[str, CharacterNetwork],
    scripts: Location | Iterable[Script | Location],
    *,
    methods: Sequence[str] = AUTOMATIC,
    core: Sequence[str] = (),
    aliases: Aliases = None,
) -> Comparison:
    """Compare the networks that each method extracts from a series with its manual networks.

    Metrics are taken on whole networks, and then ranked over the characters who interact in both.

    Args:
        listed: A file of interactions, or its networks by episode.
        scripts: The series' transcripts: a file, a folder or `Script`s.
        methods: The extraction methods to compare.
        core: The core characters' names. By default they are found in the list.
        aliases: Corrections to the names in whatever is read from a file.

    Returns:
        The study's tables. Its `summary` gives each method's agreement with the manual networks.
    """
    methods = [methods] if isinstance(methods, str) else methods or AUTOMATIC
    if unknown := [method for method in methods if method not in AUTOMATIC]:
        raise Story2VecError(f"{unknown[0]!r} is no method to compare. Choose from {', '.join(AUTOMATIC)}.")
    file = None
    if not isinstance(listed, Mapping):
        file, listed = listed, read_interactions(listed, aliases=aliases)
    aligned, unmatched = align(read_series(scripts, aliases=aliases, but=file), listed)
    if not aligned:
        raise Story2VecError(
            f"no transcript matches an episode of the list, such as {next(iter(listed))}. "
            "Put the episode in each file's name, as in s01e01.txt, or in season and episode columns."
        )
    core_names = TwoClassModel.fit(concatenate(list(listed.values())), core).core_names()
    core_keys = [name_key(name) for name in core_names]
    extracted = [_extract(episode, methods) for episode in track(aligned, "Extracting networks", len(aligned))]

    episodes, seasons, interactions, ranks = [], [], [], []
    for episode, networks in zip(aligned, extracted, strict=True):
        place = {"season": episode.season, "episode": episode.script.id}
        episodes += [place | row for row in _agreements(networks, core_keys)]
    for season in sorted({episode.season for episode in aligned}):
        members = [(one, networks) for one, networks in zip(aligned, extracted, strict=True) if one.season == season]
        networks = {method: concatenate([each[method] for _, each in members]) for method in extracted[0]}
        seasons += [{"season": season} | row for row in _agreements(networks, core_keys)]
        for method, network in networks.items():
            weight = _weights(network, core_keys).sum() / max(len(core_keys) * (len(core_keys) - 1), 1)
            interactions.append((season, method, weight, weight / sum(len(one.episodes) for one, _ in members)))
            rank = _betweenness_ranks(network)
            ranks += [(season, method, name, rank.get(name_key(name))) for name in core_names]
    matched = [(episode.script.id, *match) for episode in aligned for match in episode.matches]
    return Comparison(
        describe_series(listed, aligned),
        pd.DataFrame(episodes),
        pd.DataFrame(seasons),
        pd.DataFrame(interactions, columns=["season", "method", "per_season", "per_episode"]),
        pd.DataFrame(ranks, columns=["season", "method", "character", "rank"]),
        pd.DataFrame(matched, columns=["episode", "in_transcript", "in_list", "rule"]),
        pd.DataFrame(unmatched, columns=Unmatched._fields),
    )


def describe_series(listed: Mapping[str, CharacterNetwork], aligned: Sequence[Aligned]) -> pd.DataFrame:
    """Episodes, characters and interactions are the list's. Whatever involves scenes is of transcribed episodes."""
    rows = []
    for season in sorted(set(map(season_of, listed))):
        counts = {id: undirected(network).sum() / 2 for id, network in listed.items() if season_of(id) == season}
        scenes = sum(len(episode.script.scenes) for episode in aligned if episode.season == season)
        transcribed = [counts.get(id, 0) for episode in aligned if episode.season == season for id in episode.episodes]
        rows.append(
            {
                "season": season,
                "episodes": len(counts),
                "characters": len({name for id in counts for name in listed[id].characters}),
                "interactions": round(sum(counts.values())),
                "scenes": scenes,
                "interactions_per_episode": sum(counts.values()) / len(counts),
                "scenes_per_episode": scenes / len(transcribed) if scenes else np.nan,
                "interactions_per_scene": sum(transcribed) / scenes if scenes else np.nan,
            }
        )
    return pd.DataFrame(rows)


def _extract(episode: Aligned, methods: Sequence[str]) -> Networks:
    names = episode.shared_names()
    manual = concatenate([episode.manual], {name: name_key(name) for name in episode.manual.characters})
    return {MANUAL: manual} | {
        method: concatenate([extract_network(episode.script, method)], names) for method in methods
    }


def _agreements(networks: Networks, core: Sequence[str]) -> Iterator[dict[str, Any]]:
    cast = list(dict.fromkeys(name for network in networks.values() for name in network.characters))
    measured = {method: Measured.of(_weights(network, cast)[None]) for method, network in networks.items()}
    manual = measured[MANUAL]
    for method, observed in measured.items():
        shared = (manual.each["degree"] > 0) & (observed.each["degree"] > 0)
        metrics = manual.overall if method == MANUAL else agreement(manual, observed, shared, np.isin([cast], core))
        yield {"method": method} | {name: values[0] for name, values in metrics.items()}


def _weights(network: CharacterNetwork, cast: Sequence[str]) -> FloatArray:
    """The undirected weights among `cast`, in its order. Those whom the network lacks have none."""
    numbers = {name: number for number, name in enumerate(network.characters)}
    rows = [numbers.get(name, -1) for name in cast]
    return np.pad(undirected(network), (0, 1))[np.ix_(rows, rows)]


def _betweenness_ranks(network: CharacterNetwork) -> dict[str, int]:
    """1 is the highest, and ties share the better rank."""
    betweenness = character_metrics(undirected(network))["betweenness"]
    return {
        name: int((betweenness > value).sum()) + 1 for name, value in zip(network.characters, betweenness, strict=True)
    }
