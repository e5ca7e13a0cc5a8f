"""The plots of the extraction study, after Figures 2 to 10 of Edwards and others."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from story2vec.evaluation.extraction.agreement import CHARACTER_METRICS, EDGE_METRICS, GLOBAL_METRICS, MANUAL
from story2vec.evaluation.extraction.comparison import Comparison
from story2vec.evaluation.extraction.simulation import Simulation
from story2vec.report.figures import COLOURS, INK, MUTED, Location, figure
from story2vec.report.network import plot_network

METHOD_ORDER = (MANUAL, "cooccurrence", "nlp", "listeners", "vocatives", "adjacent", "ab", "scene")
METHOD_COLOURS = dict(zip(METHOD_ORDER, COLOURS, strict=True))
MAX_PANELS = 12
OUTLIERS = {"marker": ".", "markersize": 3, "markeredgewidth": 0, "alpha": 0.4}


def plot_simulation(study: Simulation, folder: str | os.PathLike[str]) -> None:
    """Save every plot of a result of `simulate` in a folder."""
    plot_network(study.network, Path(folder, "season_network.png"), study.model.core_names())
    _plot_agreement(study.episodes, Path(folder))
    plot_sweep(study.sweep, Path(folder, "sweep.png"))


def plot_comparison(study: Comparison, folder: str | os.PathLike[str]) -> None:
    """Save every plot of a result of `compare_extractions` in a folder."""
    _plot_agreement(study.episodes, Path(folder))
    plot_core_interactions(study, Path(folder, "core_interactions.png"))
    plot_betweenness_ranks(study, Path(folder, "betweenness_ranks.png"))


def plot_global_metrics(episodes: pd.DataFrame, path: Location = None) -> Figure:
    """Draw box plots by method. Size and total weight are shares of the episode's largest."""
    counts = ["size", "total_weight"]
    scaled = episodes.assign(**episodes[counts] / episodes.groupby("episode")[counts].transform("max"))
    title = "Whole networks (size and total weight as shares of the episode's largest)"
    return _box_plots(scaled, GLOBAL_METRICS, title, "value", path)


def plot_rank_correlations(episodes: pd.DataFrame, metrics: Sequence[str], path: Location = None) -> Figure:
    """Draw box plots of each method's agreement with the manual networks.

    Args:
        episodes: The `episodes` table of `simulate` or `compare_extractions`.
        metrics: Some of `CHARACTER_METRICS` or `EDGE_METRICS`.
        path: Where to save the figure, if anywhere.

    Returns:
        The figure.
    """
    observed = episodes[episodes["method"] != MANUAL]
    return _box_plots(observed, metrics, "Agreement with the manual network in each episode", "Spearman's ρ", path)


def plot_against_manual(episodes: pd.DataFrame, metric: str, path: Location = None) -> Figure:
    """Draw a global metric by each method against its manual value.

    Args:
        episodes: The `episodes` table of `simulate` or `compare_extractions`.
        metric: "density" or "clustering".
        path: Where to save the figure, if anywhere.

    Returns:
        A panel for each method, with a point for each episode.
    """
    values = episodes.pivot(index="episode", columns="method", values=metric)
    methods = [method for method in METHOD_ORDER[1:] if method in values]
    columns = min(len(methods), 4)
    rows = -(-len(methods) // columns)
    with figure(path, (0.6 + 3 * columns, 0.3 + 3 * rows)) as page:
        for axes, method in zip(_panels(page, len(methods), columns), methods, strict=True):
            opacity = min(0.6, 8 / np.sqrt(len(values)))
            axes.scatter(values[MANUAL], values[method], s=9, lw=0, color=METHOD_COLOURS[method], alpha=opacity)
            axes.axline((0, 0), slope=1, color=MUTED, linestyle="--", linewidth=0.8)
            varies = values[[MANUAL, method]].nunique().min() > 1
            axes.set_title(f"{method}, r = {values[MANUAL].corr(values[method]):.2f}" if varies else method)
            axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
        page.supxlabel(f"{metric} of the manual network", fontsize=10)
        page.supylabel(f"{metric} as extracted", fontsize=10)
    return page


def plot_sweep(sweep: pd.DataFrame, path: Location = None) -> Figure:
    """Draw how the NLP network's agreement falls as its errors rise.

    Args:
        sweep: The `sweep` table of `simulate`.
        path: Where to save the figure, if anywhere.

    Returns:
        The figure.
    """
    groups = {
        "Whole networks, Pearson's r": ("density", "clustering"),
        "Characters, median ρ": CHARACTER_METRICS,
        "Edge weights, median ρ": EDGE_METRICS,
    }
    with figure(path, (10, 3.8)) as page:
        for axes, (title, metrics) in zip(_panels(page, 3, 3), groups.items(), strict=True):
            for metric in metrics:
                axes.plot(sweep["q"], sweep[metric], marker="o", markersize=3, label=_label(metric))
            axes.set_title(title)
            axes.legend(loc="lower left")
        page.supxlabel("q, the chance that the NLP network mistakes a listener", fontsize=10)
    return page


def plot_core_interactions(study: Comparison, path: Location = None) -> Figure:
    """Draw the mean weight of a pair in the core, season by season, with lines of best fit.

    Args:
        study: From `compare_extractions`.
        path: Where to save the figure, if anywhere.

    Returns:
        The figure.
    """
    with figure(path, (9, 3.8)) as page:
        for axes, measure in zip(page.subplots(1, 2), ("per_season", "per_episode"), strict=True):
            for method in study.contrast():
                rows = study.core_interactions[study.core_interactions["method"] == method]
                axes.scatter(rows["season"], rows[measure], color=METHOD_COLOURS[method], label=method)
                if len(rows) > 1:
                    line = np.polyval(np.polyfit(rows["season"], rows[measure], 1), rows["season"])
                    axes.plot(rows["season"], line, color=METHOD_COLOURS[method], linestyle="--", linewidth=1)
            axes.set(title=f"Interactions of a pair in the core, {_label(measure)}", xlabel="season", ylim=(0, None))
            axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, min_n_ticks=1))
            axes.legend(loc="lower left")
    return page


def plot_betweenness_ranks(study: Comparison, path: Location = None) -> Figure:
    """Draw each core character's rank, season by season."""
    ranks = study.betweenness_ranks
    characters = ranks["character"].unique()[:MAX_PANELS]
    with figure(path, (10, 0.6 + 2.4 * -(-len(characters) // 3))) as page:
        for axes, character in zip(_panels(page, len(characters), 3), characters, strict=True):
            for method, style in zip(study.contrast(), ("o-", "s--"), strict=True):
                rows = ranks[(ranks["character"] == character) & (ranks["method"] == method)]
                axes.plot(rows["season"], rows["rank"], style, color=METHOD_COLOURS[method], markersize=4)
            axes.set(title=character, xlabel="season")
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_locator(MaxNLocator(12, integer=True, min_n_ticks=1))
        axes.invert_yaxis()
        page.supylabel("betweenness rank", fontsize=10)
        _legend(page, study.contrast())
    return page


def _plot_agreement(episodes: pd.DataFrame, folder: Path) -> None:
    plot_global_metrics(episodes, folder / "global_metrics.png")
    plot_against_manual(episodes, "density", folder / "density.png")
    plot_against_manual(episodes, "clustering", folder / "clustering.png")
    plot_rank_correlations(episodes, CHARACTER_METRICS, folder / "character_metrics.png")
    plot_rank_correlations(episodes, EDGE_METRICS, folder / "edge_weights.png")


def _box_plots(episodes: pd.DataFrame, metrics: Sequence[str], title: str, unit: str, path: Location) -> Figure:
    methods = [method for method in METHOD_ORDER if method in set(episodes["method"])]
    width = 0.75 / len(methods)
    with figure(path, (max(6.5, 1.4 * len(methods)), 4.2)) as page:
        axes = page.subplots()
        for number, method in enumerate(methods):
            rows, colour = episodes[episodes["method"] == method], METHOD_COLOURS[method]
            axes.boxplot(
                [rows[metric].dropna() for metric in metrics],
                positions=np.arange(len(metrics)) + (number - (len(methods) - 1) / 2) * width,
                widths=0.8 * width,
                patch_artist=True,
                showcaps=False,
                boxprops={"facecolor": colour, "edgecolor": colour},
                whiskerprops={"color": colour},
                medianprops={"color": INK},
                flierprops=OUTLIERS | {"markerfacecolor": colour},
            )
        axes.set_xticks(range(len(metrics)), [_label(metric) for metric in metrics])
        axes.set(title=title, ylabel=unit, xlim=(-0.5, len(metrics) - 0.5))
        axes.grid(axis="y")
        _legend(page, methods)
    return page


def _panels(page: Figure, count: int, columns: int) -> list[Axes]:
    """This many axes, with grid lines and a shared scale."""
    panels = page.subplots(-(-count // columns), min(columns, count), sharex=True, sharey=True, squeeze=False).ravel()
    for axes in panels[count:]:
        axes.remove()
    for axes in panels[:count]:
        axes.grid()
    return list(panels[:count])


def _legend(page: Figure, methods: Sequence[str]) -> None:
    patches = [Patch(color=METHOD_COLOURS[method], label=method) for method in methods]
    page.legend(handles=patches, loc="outside lower center", ncols=len(methods))


def _label(name: str) -> str:
    return name.replace("_", " ")
