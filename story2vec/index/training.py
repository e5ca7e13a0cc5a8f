"""From scripts to a `StoryIndex`, and more scripts into one."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any
from unicodedata import normalize

import numpy as np

from story2vec.arrays import Arrays, FloatArray
from story2vec.catalog import Catalog, Entry
from story2vec.errors import FileError, Story2VecError
from story2vec.index import layout
from story2vec.index.storage import pack_json, sole_writer
from story2vec.index.story_index import StoryIndex
from story2vec.models.corpus import Source, read_corpus
from story2vec.models.story import Stage, Story
from story2vec.progress import log
from story2vec.readers import read_aliases
from story2vec.readers.metadata import read_metadata
from story2vec.readers.ratings import Ratings, read_ratings

File = str | PathLike[str]
NAMES_SHOWN = 3


def train(
    scripts: Source | Iterable[Source],
    *overrides: str,
    metadata: File | None = None,
    ratings: File | Sequence[File] = (),
    config: File | None = None,
    aliases: File | None = None,
) -> StoryIndex:
    """Train a model, as in `train("films/", "model=unified", "seed=1", metadata="films.csv")`.

    `scripts` are files, folders, `Script`s or `CharacterNetwork`s; one that cannot be used is logged
    and skipped. `overrides` apply over `config`, a YAML file, which applies over the defaults.
    """
    from story2vec.config import load_config
    from story2vec.models.registry import build_model

    settings = load_config(overrides, config)
    model = build_model(settings)
    if ratings and len(model.views) == 1:
        raise Story2VecError(f"model={settings['model']['name']} has one view, so ratings have no blend to teach it.")
    stories, catalog = read_stories(scripts, layout.index_stages(model, settings), settings, metadata, aliases)
    return fit_index(settings, stories, catalog, read_rating_sets(ratings, catalog))


def fit_index(
    settings: dict[str, Any], stories: Sequence[Story], catalog: Catalog, ratings: Sequence[Ratings] = ()
) -> StoryIndex:
    """Train the model that `settings` describe, on stories that were read with its stages."""
    from story2vec.models.registry import build_model

    model = build_model(settings)
    network_stage = layout.index_stages(model, settings)[0]
    ratings = [rated for rated in ratings if len(rated.value)]
    views = model.learn_views(stories)
    blend = model.learn_blend(views, ratings)
    return StoryIndex(
        {"config": pack_json(settings)}
        | layout.pack_catalog(catalog)
        | _vector_arrays(views, blend)
        | layout.pack_networks([story.features[network_stage] for story in stories])
        | layout.pack_ratings(ratings)
        | {f"state/{name}": array for name, array in model.state().items()}
    )


def add(
    index: StoryIndex, scripts: Source | Iterable[Source], *, metadata: File | None = None, aliases: File | None = None
) -> StoryIndex:
    """The model with more stories in it, embedded as unseen scripts are. No vector that it had changes."""
    stages = index.stages()
    stories, entries = read_stories(scripts, stages, {}, metadata, aliases)
    if held := [story.id for story in stories if index.catalog.row_of(story.id) is not None]:
        raise Story2VecError(f"the model already has {_some(held)}. Rename the file, or leave it out.")
    views = index.model.embed_views(stories)
    vectors = _vector_arrays(views, index.model.blend(views))
    return StoryIndex(
        dict(index.arrays)
        | layout.pack_catalog([*index.catalog, *entries])
        | {name: np.concatenate([index.arrays[name], added]) for name, added in vectors.items()}
        | layout.pack_networks([layout.under("networks/", index.arrays), *(s.features[stages[0]] for s in stories)])
    )


def add_to_saved(folder: File, scripts: Source | Iterable[Source], **options: File | None) -> StoryIndex:
    """`add` to a model on disk. Two callers at once take turns, so neither's stories are lost."""
    StoryIndex.load(folder)  # the lock would leave a file in a folder that is no model
    with sole_writer(folder):
        index = add(StoryIndex.load(folder), scripts, **options)
        index.save(folder)
    return index


def read_stories(
    scripts: Source | Iterable[Source],
    stages: Sequence[Stage],
    settings: Mapping[str, Any],
    metadata: File | None,
    aliases: File | None,
) -> tuple[list[Story], Catalog]:
    """The usable stories in order of id, with what the metadata says of each."""
    known = read_metadata(metadata) if metadata else {}
    where = {key: settings[key] for key in ("workers", "cluster", "cache") if key in settings}
    stories = read_corpus(scripts, stages, aliases=read_aliases(aliases) if aliases else None, **where).stories

    by_key = {_loose(id): entry for id, entry in known.items()}
    found = [known.get(story.id) or by_key.get(_loose(story.id)) for story in stories]
    missing = [story.id for story, entry in zip(stories, found, strict=True) if entry is None]
    if metadata and len(missing) == len(stories):
        raise FileError(metadata, f"it names none of the scripts: it has {_some(list(known))}, not {_some(missing)}.")
    if metadata and missing:
        log.warning("%s has no row for %s", metadata, _some(missing))
    catalog = Catalog(_entry(story, entry or Entry("", "")) for story, entry in zip(stories, found, strict=True))
    return [replace(story, genres=entry.genres) for story, entry in zip(stories, catalog, strict=True)], catalog


def read_rating_sets(files: File | Sequence[File], catalog: Catalog) -> list[Ratings]:
    """Read each file and log how many of its pairs fit the catalog. It is an error if none in any file does."""
    files = [files] if isinstance(files, str | PathLike) else files
    rating_sets = [read_ratings(file, catalog) for file in files]
    for file, rated in zip(files, rating_sets, strict=True):
        if not any(len(other.value) for other in rating_sets):
            raise FileError(file, f"none of its {rated.unmatched:,} pairs names two stories of the model.")
        level = logging.INFO if len(rated.value) else logging.WARNING
        log.log(level, "%s: %d pairs, and %d that could not be matched", file, len(rated.value), rated.unmatched)
    return rating_sets


def _loose(id: str) -> str:
    """People retype a file's name in another case, and macOS spells its accents in another way."""
    return normalize("NFC", id.casefold())


def _entry(story: Story, known: Entry) -> Entry:
    return known._replace(id=story.id, title=known.title or story.title, genres=known.genres or story.genres)


def _vector_arrays(views: Mapping[str, FloatArray], blend: FloatArray) -> Arrays:
    named = {f"views/{name}": vectors for name, vectors in views.items()}
    if len(views) > 1 or not np.array_equal(blend, next(iter(views.values()))):
        named["blend"] = blend
    return {name: np.ascontiguousarray(vectors, np.float32) for name, vectors in named.items()}


def _some(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - NAMES_SHOWN:,} more" if len(ids) > NAMES_SHOWN else ""
    return ", ".join(ids[:NAMES_SHOWN]) + more
