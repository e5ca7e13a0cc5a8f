"""What a model is given: scripts with their metadata."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from story2vec.corpus.reading import Sources, read_corpus
from story2vec.corpus.story import Story
from story2vec.errors import FileError
from story2vec.metadata.catalog import Catalog, Entry
from story2vec.metadata.table import Metadata, read_metadata
from story2vec.metadata.titles import split_year
from story2vec.models.story import Stage
from story2vec.parallel import workers_starting
from story2vec.progress import log, some
from story2vec.readers import Aliases, Location

READING_MODULES = (
    "chardet",
    "rapidfuzz.process",
    "story2vec.readers.formats.plain_text",
    "story2vec.readers.rival_readings",
    "story2vec.index.layout",
    "story2vec.encoder.runtime",
    "story2vec.corpus.jobs",
    "story2vec.compiling",
)


def preparing_to_read(scripts: Sources, settings: Mapping[str, Any]) -> AbstractContextManager[None]:
    """A block during which the workers of `read_stories` start, if it looks as though it will need them."""
    sources = scripts if isinstance(scripts, list | tuple) else [scripts]
    paths = [Path(source) for source in sources if isinstance(source, str | PathLike)]
    files = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    is_local = paths and not settings["cluster"]
    return workers_starting(files, settings["workers"] if is_local else 1, READING_MODULES)


def read_stories(
    scripts: Sources,
    stages: Sequence[Stage],
    settings: Mapping[str, Any],
    metadata: Location | None,
    aliases: Aliases,
) -> tuple[list[Story], Catalog]:
    """The usable stories in order of id, with what the metadata says of each."""
    known = read_metadata(metadata) if metadata else Metadata()  # first, so that a bad table is refused at once
    where = {key: settings[key] for key in ("workers", "cluster", "cache") if key in settings}
    stories = read_corpus(scripts, stages, aliases=aliases, **where).stories
    catalog = _matched(stories, known, metadata)
    described = zip(stories, catalog, strict=True)
    return [replace(story, genres=entry.genres, year=entry.year) for story, entry in described], catalog


def catalog_of(ids: Sequence[str], metadata: Location | None) -> Catalog:
    """The stories of these ids, each with what the metadata says of it."""
    return _matched([Story(id, id) for id in ids], read_metadata(metadata) if metadata else Metadata(), metadata)


def _matched(stories: Sequence[Story], known: Metadata, metadata: Location | None) -> Catalog:
    found = [known.entry_of(story.id, story.file) for story in stories]
    missing = [story.id for story, entry in zip(stories, found, strict=True) if entry is None]
    if metadata and len(missing) == len(stories):
        raise FileError(metadata, f"it names none of the scripts: it has {some(list(known))}, not {some(missing)}.")
    if metadata and missing:
        log.warning("%s has no row for %s", metadata, some(missing))
    return Catalog(_entry(story, entry or Entry("", "")) for story, entry in zip(stories, found, strict=True))


def _entry(story: Story, known: Entry) -> Entry:
    """What the table says, and where it is silent, what the story's own file says."""
    extra = dict(known.extra)
    if story.author and not extra.get("author"):
        extra["author"] = story.author
    title = known.title or story.title
    year = known.year or story.year or (None if split_year(title)[1] else split_year(story.id)[1])
    return Entry(story.id, title, year, known.genres or story.genres, extra)
