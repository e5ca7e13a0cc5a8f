"""One round of proximity-aware relabelling, as in Figure 1 of Lee and Jung (2020)."""

import textwrap
from collections import Counter

import numpy as np
from matplotlib.figure import Figure

from story2vec.errors import Story2VecError
from story2vec.networks import CharacterNetwork
from story2vec.progress import some
from story2vec.report.figures import MUTED, Location, figure, short
from story2vec.report.roles import NODES, WIDTHS
from story2vec.roles import CHARACTER_LABELS, EDGE_LABELS, SocialRoles, social_roles

MAX_LISTENERS, IDEAL_LISTENERS = 8, 4
TITLES = ("(a) Interactions", "(b) Labels: degree 0", "(c) Relabelled: degree 1")


def plot_relabelling(
    network: CharacterNetwork, path: Location = None, *, character: str | None = None, centrality: str = "mean"
) -> Figure:
    """Draw how one character gets their role of degree 1 in the last scene.

    Args:
        network: A story's network, such as `index.locate(title).network`.
        path: Where to save the figure, if anywhere.
        character: Whose role to show. The default is someone with about four listeners.
        centrality: As in `social_roles`.

    Returns:
        Three panels of the character and up to eight listeners: weights, labels, and the first digits of new roles.
    """
    social = social_roles(network, 1, centrality)
    root = _root(social, character)
    edges = np.flatnonzero(social.source == root)
    rows = [network.characters.index(name) for name in social.characters]
    weights = network.matrix()[rows[root], rows][social.target[edges]]
    edges, weights = edges[np.argsort(-weights, kind="stable")], -np.sort(-weights)
    cast = [root, *social.target[edges]]
    labels = [CHARACTER_LABELS[label] for label in social.labels[-1, cast]]
    proximities = [EDGE_LABELS[label] for label in social.edge_labels[-1, edges]]
    hashes = [f"{role:016x}"[:4] for role in social.roles[-1, cast, 1]]
    angles = np.linspace(0, 2 * np.pi, min(len(edges), MAX_LISTENERS), endpoint=False) + np.pi / 7
    places = [(0.0, 0.0), *zip(np.cos(angles), np.sin(angles), strict=True)]
    paper = {"facecolor": "white", "edgecolor": "none", "pad": 1.5}

    with figure(path, (10.5, 4)) as page:
        for panel, axes in enumerate(page.subplots(1, 3)):
            for (x, y), weight, proximity in zip(places[1:], weights, proximities, strict=False):
                axes.plot([0, x], [0, y], color=MUTED, alpha=0.45, lw=WIDTHS[proximity] if panel else 1)
                text = proximity if panel else f"{round(weight, 1):g}"
                axes.text(0.55 * x, 0.55 * y, text, ha="center", va="center", bbox=paper)
            for (x, y), number, label, role in zip(places, cast, labels, hashes, strict=False):
                axes.scatter(x, y, s=800, color=NODES[label][0] if panel else MUTED, zorder=3)
                axes.text(x, y, ("", label, role)[panel], ha="center", va="center", color="white", weight="bold")
                axes.text(x, y - 0.21, short(social.characters[number]), ha="center", va="top", size=7.5, bbox=paper)
            axes.set(xlim=(-1.4, 1.4), ylim=(-1.4, 1.25), title=TITLES[panel])
            axes.set_axis_off()
        heard = Counter(sorted(map(str.__add__, labels[1:], proximities)))
        listed = ", ".join(pair if count == 1 else f"{count} × {pair}" for pair, count in heard.items())
        undrawn = f" The {MAX_LISTENERS} closest of {len(edges)} listeners are drawn." * (len(edges) > MAX_LISTENERS)
        caption = f"{short(social.characters[root])}: hash({labels[0]}; {listed}) = {hashes[0]}.{undrawn}"
        page.supxlabel(textwrap.fill(caption, 130), size=10)
    return page


def _root(social: SocialRoles, character: str | None) -> int:
    if character is None:
        return int(np.abs(np.bincount(social.source) - IDEAL_LISTENERS).argmin())
    for number, name in enumerate(social.characters):
        if name.casefold() == character.casefold():
            return number
    raise Story2VecError(f"nobody called {character!r} interacts in this story. It has {some(social.characters)}.")
