"""Taking stories out of a model, and telling a new script from one that it holds."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from story2vec.arrays import Arrays, IntArray, unit_rows
from story2vec.corpus.story import Story
from story2vec.errors import Story2VecError
from story2vec.index import layout, story_rows
from story2vec.index.queries import as_list
from story2vec.index.storage import check_destination, pack_json, sole_writer
from story2vec.index.story_index import StoryIndex
from story2vec.metadata.catalog import Entry
from story2vec.models.blueprint import Trust
from story2vec.models.labels.label_embedder import fingerprints, id_checksum
from story2vec.networks import CharacterNetwork
from story2vec.progress import some
from story2vec.readers import Location

LEADS = 8
SAME_WORDS, NEARLY_SAME_WORDS = 0.9999, 0.99
"""Two scripts are the same above these cosines of the content view. The lower needs equal networks too."""


def remove(index: StoryIndex, stories: str | Iterable[str]) -> StoryIndex:
    """The model without some stories. No other vector changes, since the fitted weights stay as they are.

    Args:
        index: The model, which is left as it is.
        stories: Ids, or whole titles. One that the model lacks is an error, and then none is removed.

    Returns:
        A model that has none of their vectors, networks, terms, metadata, labels, ratings or histories.
    """
    rows = {_named_row(index, str(name)) for name in as_list(stories)}
    if not rows or len(rows) == len(index):
        raise Story2VecError("a model needs at least one story." if rows else "no story was named. Give ids or titles.")
    is_gone, ids = np.isin(np.arange(len(index)), list(rows)), {index.catalog[row].id for row in rows}
    kept, new_row = np.flatnonzero(~is_gone), np.cumsum(~is_gone) - 1
    ratings = [rated.without(is_gone) for rated in index.ratings]
    changed = (
        story_rows.taken(index.arrays, kept, len(index))
        | layout.pack_catalog(index.catalog[row] for row in kept.tolist())
        | layout.pack_ratings([rated._replace(a=new_row[rated.a], b=new_row[rated.b]) for rated in ratings])
        | {"added": pack_json([id for id in index.added if id not in ids])}
        | {"notes": pack_json([_without_ids(note, ids) for note in index.notes])}
        | _with_known_rows(index, lambda keys: (~np.isin(keys >> 32, list(map(id_checksum, ids))), keys))
    )
    return index.revised(changed, removed=ids)


def change_saved(folder: Location, change: Callable[[StoryIndex], StoryIndex], trust: Trust = ()) -> StoryIndex:
    """Change a model on disk. Two callers at once take turns, so neither's work is lost."""
    StoryIndex.load(folder)  # The lock would leave a file in a folder that is no model.
    check_destination(folder)
    with sole_writer(folder):
        index = change(StoryIndex.load(folder, trust=trust))
        index.save(folder)
    return index


def held_rows(index: StoryIndex, stories: Sequence[Story], replacing: bool) -> list[int | None]:
    """The model's row for each story that it already has, and None for a new one.

    An id depends on the files that were read together: `season1/01.txt` is `01` alone, and `season1/01` beside
    `season2/01.txt`. So among the model's stories of that file name, the path decides, and then the script itself.
    """
    namesakes = defaultdict(list)
    for place, id in enumerate(index.ids):
        namesakes[_file_name(id)].append(place)
    rows = [_held_row(index, story, namesakes[_file_name(story.id)]) for story in stories]
    if not replacing:
        return rows
    claims = defaultdict(list)
    for story, row in zip(stories, rows, strict=True):
        claims[row].append(story.id)
    for row, ids in claims.items():
        if row is not None and len(ids) > 1:
            raise Story2VecError(f"{some(ids)} would each replace {index.catalog[row].id}. Give one of them.")
    for id in claims[None]:
        if unclaimed := [row for row in _rows_ending(index, id) if row not in claims]:
            raise Story2VecError(
                f"{id} may be a new story, or a revision of {index.catalog[unclaimed[0]].id}. "
                "Give a revised script by itself, and add new ones without --replace."
            )
    return rows


def strangers(index: StoryIndex, stories: Sequence[Story], rows: Sequence[int | None]) -> list[str]:
    """The ids of the stories that have a held story's id, and none of its leads."""

    def leads(network: CharacterNetwork) -> set[str]:
        talk = np.bincount(network.source, network.weight, len(network.characters))
        return {network.characters[number].casefold() for number in np.argsort(-talk)[:LEADS]}

    stage = layout.network_stage(index.config)
    return [
        story.id
        for story, row in zip(stories, rows, strict=True)
        if row is not None
        and leads(index.network_at(row)).isdisjoint(leads(layout.unpack_network(story.features[stage])))
    ]


def as_revision(story: Story, entry: Entry, old: Entry, has_table: bool) -> tuple[Story, Entry]:
    """A revised script under its old id. It keeps its metadata, except for what a new table says."""
    first, second = (entry, old) if has_table else (old, entry)
    title = old.title if entry.title == story.title else entry.title
    extra = {**second.extra, **first.extra}
    entry = Entry(old.id, title, first.year or second.year, first.genres or second.genres, extra)
    return replace(story, id=old.id, year=entry.year, genres=entry.genres), entry


def known_of_revisions(index: StoryIndex, revised: Sequence[Story]) -> Arrays:
    """The arrays by which views recognise stories, changed so that labels and histories pass to these scripts."""

    def rekeyed(keys: IntArray) -> tuple[np.ndarray, IntArray]:
        new = {key >> 32: key for key in fingerprints(revised).tolist()}
        return np.ones(len(keys), bool), np.array([new.get(key >> 32, key) for key in keys.tolist()], np.uint64)

    return _with_known_rows(index, rekeyed) if revised else {}


def _with_known_rows(index: StoryIndex, change: Callable[[IntArray], tuple[np.ndarray, IntArray]]) -> Arrays:
    """Each view's sorted `fingerprints_` and its `known_` rows, as `change` keeps and renames them."""
    changed: Arrays = {}
    for view in index.views:
        keys_name, known_name = f"state/{view}/fingerprints_", f"state/{view}/known_"
        if keys_name in index.arrays and known_name in index.arrays and len(index.arrays[keys_name]):
            is_kept, keys = change(index.arrays[keys_name])
            order = np.flatnonzero(is_kept)[np.argsort(keys[is_kept], kind="stable")]
            changed |= {keys_name: keys[order], known_name: index.arrays[known_name][order]}
    return changed


def _named_row(index: StoryIndex, name: str) -> int:
    """A query may take "Terminator 2" for the one title that starts so, but nothing is removed on a guess."""
    row = index.catalog.row_of(name)
    if row is None and os.path.isfile(name):  # noqa: PTH113 (a title may be no valid path)
        row = index.catalog.rows_of([name])[0]
    if row is not None:
        return row
    row = index.catalog.find(name)
    entry = index.catalog[row]
    if name.strip().casefold() not in (entry.id.casefold(), entry.title.casefold(), entry.label.casefold()):
        raise Story2VecError(f"no story is called exactly {name!r}. To remove {entry.label}, give its id, {entry.id}.")
    return row


def _without_ids(note: str, ids: Iterable[str]) -> str:
    return re.sub(rf"(\(|; )(?:{'|'.join(map(re.escape, ids))})(?= and \d|[;)])", r"\1a removed story", note)


def _file_name(id: str) -> str:
    return id.rpartition("/")[2]


def _rows_ending(index: StoryIndex, path: str) -> list[int]:
    """The rows whose id is what follows one of the path's slashes, the longest first."""
    rows = (index.catalog.row_of(path[place + 1 :]) for place, letter in enumerate(path) if letter == "/")
    return [row for row in rows if row is not None]


def _held_row(index: StoryIndex, story: Story, namesakes: Sequence[int]) -> int | None:
    own = index.catalog.row_of(story.id)
    if all(row == own for row in namesakes):
        return own
    path = "/".join(["", *story.file.parent.parts, _file_name(story.id)]) if story.file else f"/{story.id}"
    if (by_path := _rows_ending(index, path)) and "/" in index.catalog[by_path[0]].id:
        return by_path[0]
    ordered = sorted(namesakes, key=lambda row: row != own)
    return next(_same_scripts(index, story, ordered), own)


def _same_scripts(index: StoryIndex, story: Story, rows: Sequence[int]) -> Iterator[int]:
    """Those of the rows that hold this script, judged by its words where it has any, and by its network."""
    network = layout.unpack_network(story.features[layout.network_stage(index.config)])
    cosines, has_words = np.zeros(len(rows)), np.zeros(len(rows), bool)
    if "content" in index.views:
        new, old = index.embedder.embed_views([story])["content"][0], index.vectors("content")[rows]
        cosines, has_words = unit_rows(old) @ unit_rows(new), old.any(axis=1) | new.any()
    for place in np.flatnonzero((cosines > NEARLY_SAME_WORDS) | ~has_words).tolist():
        if cosines[place] > SAME_WORDS or _are_equal(index.network_at(rows[place]), network):
            yield rows[place]


def _are_equal(one: CharacterNetwork, other: CharacterNetwork) -> bool:
    columns = (np.array_equal(getattr(one, name), getattr(other, name)) for name in layout.EDGE_COLUMNS)
    return one.characters == other.characters and all(columns)
