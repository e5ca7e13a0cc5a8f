"""Interactions that someone listed while watching: Bazzan's layout, or a table of edges."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

from story2vec.errors import FileError, Story2VecError, UnsupportedStoryError
from story2vec.files.tables import read_table
from story2vec.files.text import read_text
from story2vec.networks.building import Interaction, concatenate, network_of, squeeze
from story2vec.networks.episodes import CODE, covered_by, usual_id
from story2vec.networks.extractors.matching import match_names
from story2vec.networks.network import CharacterNetwork
from story2vec.progress import log
from story2vec.readers import Aliases, Location, as_aliases
from story2vec.readers.cast import NOBODY
from story2vec.script import Script

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
TABLE_HEADER = re.compile(r"^\W*source\W+target\b", re.IGNORECASE | re.MULTILINE)
SEASON = re.compile(r"season ?(\d{1,4})\b", re.IGNORECASE)
EPISODE = re.compile(r"ep(?:isode|\.)? ?(\d{1,3})\b", re.IGNORECASE)
REQUIRED = {"source": ["from", "character 1", "speaker"], "target": ["to", "character 2", "listener"]}
OPTIONAL = {
    "weight": ["count", "interactions", "value"],
    "season": [],
    "episode": ["story", "film"],
    "scene": ["scene number", "scene id"],
    "type": [],
}


def manual(script: Script, file: Location | None = None) -> CharacterNetwork:
    """The script's interactions in a list, found by its id or episode number. They keep the list's names.

    A list with more steps than the script has scenes is spread evenly over them.
    """
    if file is None:
        raise Story2VecError("network=manual needs the list of interactions. Add network.file=PATH.")
    status = Path(file).stat()
    stories = _read_once(os.fspath(file), status.st_mtime_ns, status.st_size)
    ids = covered_by(script.id, list(stories))
    if not ids and list(stories) == [Path(file).stem]:  # it names no story, so the cast must show that it is this one
        names = stories[Path(file).stem].characters
        if 2 * len({match.listed for match in match_names(list(script.cast()), names)}) > len(names):
            ids = list(stories)
    if not ids:
        raise UnsupportedStoryError(
            f"{file} lists no interactions for {script.id!r}. Give that id, or its episode, in an `episode` column."
        )
    return squeeze(concatenate([stories[id] for id in ids]), len(script.scenes))


def read_interactions(path: Location, *, aliases: Aliases = None) -> dict[str, CharacterNetwork]:
    """Each episode's network by an id such as "s01e01". A list without episodes has its file's name as id.

    Where the list has no scenes, each interaction is a step of its own. Names match in any letter case.
    """
    is_table = Path(path).suffix.lower() in TABLE_SUFFIXES or TABLE_HEADER.search(read_text(path)[:2000])
    stories = defaultdict(list)
    spellings: dict[str, str] = {}
    corrections = {name.casefold(): character for name, character in as_aliases(aliases).items()}
    loops = 0
    for id, interaction in _table_rows(path) if is_table else _listed_pairs(path):
        names = [normalize("NFC", name) for name in interaction[:2]]
        names = [corrections.get(name.casefold(), name) for name in names]
        if NOBODY in names:
            continue
        source, target = (spellings.setdefault(name.casefold(), name) for name in names)
        stories[id].append(interaction._replace(source=source, target=target))
        loops += source == target
    if loops:
        log.warning("%s: left out %d interactions of a character with themselves.", path, loops)
    try:
        networks = {id or Path(path).stem: network_of(interactions) for id, interactions in stories.items()}
    except UnsupportedStoryError as error:
        raise FileError(path, str(error)) from error
    if not any(len(network.weight) for network in networks.values()):
        raise FileError(path, "it lists no interactions. Write two names on a line, or use columns source and target.")
    return networks


@lru_cache(maxsize=1)
def _read_once(path: str, changed: int, size: int) -> dict[str, CharacterNetwork]:
    return read_interactions(path)


def _listed_pairs(path: Location) -> Iterator[tuple[str, Interaction]]:
    """`# s1e1`, or `# Episode 1` under any `# Season 1`, starts an episode. Other `#` lines are comments."""
    id, season, first_pair = "", "1", 0
    for number, line in enumerate(map(str.strip, read_text(path).split("\n")), 1):
        if line.startswith("#"):
            comment = line.lstrip("# \t")
            season = found[1] if (found := SEASON.match(comment)) else season
            if code := CODE.match(f"s{season}e{found[1]}" if (found := EPISODE.match(comment)) else comment):
                if first_pair and not id:
                    raise FileError(path, f"line {first_pair} comes before any episode. Start with one: `# s1e1`.")
                id = usual_id(code[0])
        elif line:
            separator = next((mark for mark in "\t;," if mark in line), None)
            names = [name.strip() for name in line.split(separator) if name.strip()]
            if len(names) != 2:
                raise FileError(
                    path,
                    f"line {number} is {line[:60]!r}, not two names. "
                    "Put a tab or a comma between names that hold spaces, or use the columns source and target.",
                )
            first_pair = first_pair or number
            yield id, Interaction(names[0], names[1])


def _table_rows(path: Location) -> Iterator[tuple[str, Interaction]]:
    table = read_table(path, REQUIRED, OPTIONAL)
    place: dict[str, str] = {}
    first_scene = 0 if any(re.fullmatch(r"0+(\.0)?", row.cells.get("scene", "")) for row in table.rows) else 1
    for row in table.rows:
        cells = row.cells
        # An empty cell, as under a merged one, means "as above".
        place |= {key: cells[key].removesuffix(".0") for key in ("season", "episode", "scene") if cells.get(key)}
        if not (cells["source"] and cells["target"]):
            raise FileError(path, f"line {row.line} lacks a source or a target. Fill it in or remove the row.")
        weight = table.number(row, "weight") if "weight" in cells else 1.0
        if weight < 0:
            raise FileError(path, f"line {row.line}: a weight counts interactions, so it cannot be {weight:g}.")
        directed = cells.get("type", "").casefold() != "undirected"
        scene = _scene_number(path, row.line, place.get("scene", "")) - first_scene if "scene" in cells else None
        yield _story_id(place), Interaction(cells["source"], cells["target"], weight, directed, scene)


def _story_id(place: dict[str, str]) -> str:
    season, episode = (place.get(key, "").casefold() for key in ("season", "episode"))
    if season:
        numbers = re.findall(r"\d+", f"{season} {episode or 0}")
        episode = f"s{numbers[0]}e{numbers[-1]}" if len(numbers) > 1 else f"{season}-{episode}"
    return usual_id(episode) if CODE.fullmatch(episode) else episode


def _scene_number(path: Location, line: int, cell: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", cell):
        raise FileError(path, f"line {line}: scene is {cell[:40]!r}. Number the scenes 1, 2, 3 and so on.")
    return int(cell)
