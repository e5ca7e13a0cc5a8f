"""The `network` command."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from cyclopts import Parameter

from story2vec.characters.groups import Groups, group_characters
from story2vec.cli.arguments import Aliases, ConfigFile, Episode, with_force
from story2vec.cli.output import JsonFlag, print_json, print_table, print_text
from story2vec.config import resolve_config
from story2vec.errors import FileError, Story2VecError, UnsupportedStoryError
from story2vec.files.overwriting import check_output, is_standard_output
from story2vec.networks import CharacterNetwork, extract_network
from story2vec.networks.building import concatenate
from story2vec.networks.exports import EDGE_TABLE, SUFFIXES, write_network
from story2vec.networks.extractors.interactions import read_interactions
from story2vec.networks.series import choose_episodes, joined_episodes, read_episodes
from story2vec.progress import log, some
from story2vec.report import PICTURE_SUFFIXES
from story2vec.script import Script

SIZE = re.compile(r"(\d*\.?\d+) *[x×,] *(\d*\.?\d+) *(in|cm|mm)?", re.IGNORECASE)
UNITS_AN_INCH = {"in": 1, "cm": 2.54, "mm": 25.4}


@with_force
def network(
    script: Path,
    /,
    *settings: str,
    out: Path | None = None,
    episode: Episode = None,
    season: int | None = None,
    colour: Annotated[Literal["part", "party", "gender"] | None, Parameter(alias="--color")] = None,
    size: str | None = None,
    dpi: int = 200,
    top: int | None = None,
    config: ConfigFile = None,
    aliases: Aliases = None,
    json: JsonFlag = False,
) -> None:
    """Extract who speaks to whom. Without --out, print each character's place in the network.

    Args:
        script: A script, or a folder of episodes. With network=manual and no network.file, a list of interactions.
        settings: As key=value. network=listeners, vocatives, adjacent, scene, cooccurrence, ab, nlp or manual
            picks the method.
        out: Edges as .csv, a graph as .graphml, one that grows by scene as .gexf, or a picture as .png, .svg or .pdf.
        season: Join the episodes of this season only.
        colour: What a picture's circles are coloured by. In GraphML it is an attribute of the nodes.
        size: A picture's width and height, as 7x5 in inches, or 17x12cm. By default it grows with the cast.
        dpi: A PNG's pixels an inch.
        top: How many of the busiest characters a picture shows. By default, as many as it has room to name.
    """
    options = resolve_config(settings, config).settings["network"]
    suffix, inches = out.suffix.lower() if out else "", _inches(size) if size else None
    is_picture, suffixes = suffix in PICTURE_SUFFIXES, [*SUFFIXES, *PICTURE_SUFFIXES]
    if (size or top is not None) and not is_picture:
        raise Story2VecError("--size and --top are for pictures. Add one, as in --out network.png.")
    if colour and not is_picture and suffix != ".graphml":
        raise Story2VecError("--colour is for pictures and GraphML. Add one, as in --out network.png.")
    if out:
        if not is_standard_output(out) and suffix not in suffixes:
            raise FileError(out, f"a network's file name must end in one of {', '.join(suffixes)}.")
        signature = EDGE_TABLE if suffix == ".csv" else None
        check_output(out, script, config, aliases, options.get("file"), signature=signature)
    found, stories = _extract(script, episode, season, aliases, options)
    if not len(found.weight):
        raise FileError(script, "nobody in it speaks to anyone, so it has no network. Check it with `story2vec parse`.")
    if found.caveat:
        log.warning("%s: %s", script, found.caveat)
    groups = _groups(script, stories, colour) if colour else None
    if is_picture:
        from story2vec.report.network import plot_network

        title = getattr(stories[0], "title", "") if len(stories) == 1 else f"{script.stem}, {len(stories)} episodes"
        plot_network(found, out, title=title, groups=groups, size=inches, dpi=dpi, top=top)
    elif out:
        write_network(found, out, {groups.attribute: groups.of} if groups else {})
    if out:
        linked = set(np.union1d(found.source, found.target).tolist())
        alone = [name for number, name in enumerate(found.characters) if number not in linked]
        aside = f". Not counted, since they have no ties: {some(alone)}" if alone else ""
        log.info("Wrote the network of %d characters to %s%s", len(linked), out, aside)
    if json or not out:
        _print_metrics(found, json)


def _extract(
    path: Path, episode: str | None, season: int | None, aliases: Path | None, options: dict[str, Any]
) -> tuple[CharacterNetwork, list[Any]]:
    """The network, and the scripts or lists of interactions that it joins."""
    stories: dict[str, Any]
    if options["method"] == "manual" and options["file"] is None:
        stories = read_interactions(path, aliases=aliases)
    else:
        stories = read_episodes(path, season, aliases=aliases)
    chosen: list[Any] = choose_episodes(path, stories, episode, season)
    try:
        return concatenate([extract_network(story, **options) for story in chosen]), chosen
    except UnsupportedStoryError as error:
        raise FileError(path, str(error)) from error


def _inches(size: str) -> tuple[float, float]:
    if not (found := SIZE.fullmatch(size.strip())):
        raise Story2VecError(f"--size is a width and a height, as 7x5 in inches, or 17x12cm, not {size!r}.")
    unit = UNITS_AN_INCH[(found[3] or "in").lower()]
    return float(found[1]) / unit, float(found[2]) / unit


def _groups(path: Path, stories: list[Any], by: str) -> Groups:
    if not isinstance(stories[0], Script):
        raise FileError(path, f"a list of interactions has no words to tell a {by} by. Leave out --colour.")
    return group_characters(joined_episodes(path, stories), by)


def _print_metrics(found: CharacterNetwork, json: bool) -> None:
    from story2vec.networks.metrics import character_metrics, global_metrics, undirected

    weights = undirected(found)
    overall, each = global_metrics(weights), character_metrics(weights)
    rows = sorted(zip(found.characters, *each.values(), strict=True), key=lambda row: -row[1])
    if json:
        characters = [dict(zip(("name", *each), row, strict=True)) for row in rows]
        print_json({**overall, "characters": characters, **({"caveat": found.caveat} if found.caveat else {})})
    else:
        title = (
            "{size:.0f} characters, total weight {total_weight:.0f}, density {density:.2f}, clustering {clustering:.2f}"
        )
        print_table(["character", *(name.replace("_", " ") for name in each)], rows, title.format(**overall))
        if found.caveat:
            print_text(f"\n{found.caveat}")
