"""Stories from files that may hold a whole series."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import TypeVar

from story2vec.errors import FileError
from story2vec.networks.episodes import covered_by, place_of
from story2vec.progress import log, some, track
from story2vec.readers import Aliases, Location, as_aliases, find_scripts, read_scripts
from story2vec.readers.guessed_speakers import caveat_of
from story2vec.readers.losses import warn_of_losses
from story2vec.script import Script

T = TypeVar("T")


def read_story(source: Script | Location, episode: str | None = None, *, aliases: Aliases = None) -> Script:
    """A file's story, or a script as it is. Of a table of episodes, the one that `episode` names, or else all."""
    if isinstance(source, Script):
        return source
    scripts = choose_episodes(source, _stories_in(source, aliases), episode)
    if len(scripts) == 1:
        return _with_warning(source, scripts[0])
    return joined_episodes(source, scripts)


def joined_episodes(path: Location, scripts: list[Script]) -> Script:
    """One script with all their scenes, named after the path. A single script stays as it is."""
    scenes = tuple(scene for script in scripts for scene in script.scenes)
    return scripts[0] if len(scripts) == 1 else Script(Path(path).stem, Path(path).stem, scenes)


def read_episodes(path: Location, season: int | None = None, *, aliases: Aliases = None) -> dict[str, Script]:
    """A file's stories by id, or a folder's episodes in their order, by ids that start with their folders.

    Where files are named for `season`, those that are named for other seasons are not read.
    """
    if not Path(path).is_dir():
        return _stories_in(path, aliases)
    named = {file: place_of(f"{file.resolve().parent.name}/{file.stem}") for file in find_scripts(path)}
    seasons = {place.season for place in named.values() if place}
    files = [file for file, place in named.items() if season not in seasons or not place or place.season == season]
    stories: dict[str, Script] = {}
    origins: dict[str, Path] = {}
    for file, script in _read_files(files, aliases):
        id = f"{file.resolve().parent.name}/{script.id}"
        if origins.setdefault(id, file) != file and place_of(id):
            raise FileError(
                path, f"{origins[id]} and {file} are named as one episode. Give one series, with each once."
            )
        stories[id] = script
    places = {id: place for id in stories if (place := place_of(id))}
    if not places or (season is None and 2 * len(places) <= len(stories)):
        raise FileError(path, "its files are not the episodes of a series, named as in s01e02. Name one script.")
    if others := [id for id in stories if id not in places]:
        log.warning("left out what has no season in its name: %s", some(others))
    return {id: stories[id] for id in sorted(places, key=lambda id: (places[id].season, places[id].episode or 0))}


def choose_episodes(
    path: Location, stories: Mapping[str, T], episode: str | None, season: int | None = None
) -> list[T]:
    """Of some stories by id, those that `episode` and `season` name, or else all of them, to be joined."""
    ids = [id for id in stories if season is None or ((place := place_of(id)) and place.season == season)]
    if not ids:
        raise FileError(path, f"it has no season {season}. It holds {some(list(stories))}.")
    if episode and not (ids := covered_by(episode if season is None else _in_season(episode, season), ids)):
        raise FileError(path, f"it has no episode {episode!r}. It holds {some(list(stories))}.")
    if len(ids) > 1:
        log.info("Joining %d episodes. Choose one with --episode.", len(ids))
    return [stories[id] for id in ids]


def read_series(
    sources: Location | Iterable[Script | Location], *, aliases: Aliases = None, but: Location | None = None
) -> Iterator[Script]:
    """Every story of some scripts, files and folders, `but` for one file. A bad file is skipped with a warning."""
    given = [sources] if isinstance(sources, str | PathLike) else list(sources)
    yield from (source for source in given if isinstance(source, Script))
    paths = find_scripts(source for source in given if not isinstance(source, Script))
    yield from (s for _, s in _read_files([path for path in paths if not (but and path.samefile(but))], aliases))


def _stories_in(path: Location, aliases: Aliases) -> dict[str, Script]:
    scripts = read_scripts(path, aliases=aliases)
    warn_of_losses((path, script.notes) for script in scripts)
    return {script.id: script for script in scripts}


def _read_files(paths: list[Path], aliases: Aliases) -> Iterator[tuple[Path, Script]]:
    corrections, notes = as_aliases(aliases), []
    for path in track(paths, "Reading scripts", len(paths)) if paths[1:] else paths:
        try:
            for script in read_scripts(path, aliases=corrections):
                notes.append((path, script.notes))
                yield path, _with_warning(path, script)
        except FileError as error:
            log.warning("skipped %s", error)
    warn_of_losses(notes)


def _in_season(episode: str, season: int) -> str:
    return f"s{season}e{episode}" if episode.isdecimal() else episode


def _with_warning(path: Location, script: Script) -> Script:
    if caveat := caveat_of(script):
        log.warning("%s: %s", path, caveat)
    return script
