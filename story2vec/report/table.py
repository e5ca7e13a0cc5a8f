"""A table of a corpus, with a row a story or a season."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from story2vec import built_in
from story2vec.corpus.reading import Sources
from story2vec.corpus.story import Story
from story2vec.errors import Story2VecError
from story2vec.files.writing import write_csv
from story2vec.index.description import Predictions, predict, reads_only_english
from story2vec.index.inputs import read_stories
from story2vec.index.story_index import StoryIndex
from story2vec.metadata.catalog import Entry
from story2vec.models.statistics import COUNTS, plain_statistics
from story2vec.models.story import Stage
from story2vec.models.text.words import WORDS
from story2vec.networks.building import concatenate
from story2vec.networks.dracor import dracor_metrics
from story2vec.networks.episodes import Place, place_of
from story2vec.progress import log, some
from story2vec.readers import Aliases, Location
from story2vec.readers.formats.table.stories import NUMBERED
from story2vec.readers.untitled import title_from_id
from story2vec.report.sources import sources_for
from story2vec.report.talk import Talk, english_words, gender_shares, pooled_odds, talk_features, unpack_talk

if TYPE_CHECKING:
    from pandas import DataFrame

Row = dict[str, Any]

SIGNATURE = rb"id,title,author,year,genres,[^\n]*,network,size,edges,density,"
DRACOR_NETWORK = "cooccurrence"
PREFIXES = {"tone": "tone", "tags": "tag", "genres": "genre", "labels": "label"}
DECIMALS = 4
"""Predictions are rounded to this many decimals. Counted figures are written in full."""


def tabulate(
    scripts: Sources,
    *settings: str,
    model: StoryIndex | Location = built_in.FOLDER,
    metadata: Location | None = None,
    aliases: Aliases = None,
    by_season: bool = False,
    out: Location | None = None,
) -> "DataFrame":
    """A row a story: its metadata, counts, network metrics, shares of talk by gender, and predicted tone and tags.

    Args:
        scripts: Files, folders or `Script`s. One that cannot be read is logged and skipped.
        settings: As `key=value`. The network is DraCor's, `network=cooccurrence`, unless another is named.
        model: What predicts the tone and tags, as a model or its folder. Stories in other languages get the rest.
        metadata: A table of titles, years, genres and other columns, which go before what the files say.
        aliases: Corrections to characters' names, as a mapping or a file.
        by_season: Join each season's episodes into one row.
        out: A CSV file to write the table to as well.

    Returns:
        The table, indexed by id. docs/reference/reports.md explains its columns.
    """
    import pandas as pd

    if out is not None:
        scripts = sources_for(out, scripts, metadata, aliases, signature=SIGNATURE)
    index = model if isinstance(model, StoryIndex) else StoryIndex.load(model)
    reading, network = _settings(settings)
    talk, words = Stage.of(talk_features, **network), Stage.of(english_words) if reads_only_english(index) else WORDS
    stories, catalog = read_stories(scripts, [talk, words], reading, metadata, aliases)
    talks = [unpack_talk(story.features[talk]) for story in stories]
    predictions = predict(index, [replace(story, features={WORDS: story.features[words]}) for story in stories])
    places = [_stated_place(entry, _place(story)) for entry, story in zip(catalog, stories, strict=True)]

    is_series = 2 * sum(map(bool, places)) > len(places) and any(place and place.episode == 1 for place in places)
    is_stated = any(_extra(entry, "season") for entry in catalog)
    if not (by_season or is_series or is_stated):  # A film's id, such as 1917, may look like an episode's.
        places = [None] * len(places)
    odds = _gender_odds(talks, places)

    def figures(numbers: Sequence[int]) -> Row:
        counted = _counted([talks[n] for n in numbers], odds[numbers[0]], network["method"])
        return counted | _predicted([predictions[n] for n in numbers])

    rows = []
    if by_season:
        for (series, season), numbers in _seasons(stories, places).items():
            rows.append((_season_metadata(series, season, [catalog[n] for n in numbers]), figures(numbers)))
    else:
        for number, (entry, place) in enumerate(zip(catalog, places, strict=True)):
            rows.append((_metadata(entry, place), figures([number])))
    header, cells = _laid_out(rows)
    if out is not None:
        write_csv(out, header, cells, SIGNATURE)
    values = [[np.nan if cell is None else cell for cell in row] for row in cells]
    return pd.DataFrame(values, columns=header).set_index("id")


def _settings(settings: Sequence[str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """How to read the scripts, and the arguments of `extract_network`."""
    if not settings:
        return {}, {"method": DRACOR_NETWORK}
    from story2vec.config import load_config

    if others := [s for s in settings if s.partition("=")[0].split(".")[0] not in ("network", "workers", "cache")]:
        raise Story2VecError(f"a table takes only the settings network, workers and cache, and not {some(others)}.")
    is_named = any(setting.startswith("network=") for setting in settings)
    config = load_config([*([] if is_named else [f"network={DRACOR_NETWORK}"]), *settings])
    # The cache would not see a change in a file of interactions.
    cache = config["cache"] and not config["network"].get("file")
    return {"workers": config["workers"], "cache": cache}, config["network"]


def _place(story: Story) -> Place | None:
    return place_of(f"{story.file.parent.as_posix()}/{Path(story.id).name}" if story.file else story.id)


def _stated_place(entry: Entry, guess: Place | None) -> Place | None:
    """The metadata's series, season and episode, and for those that it lacks, what the path suggests."""
    numbers = (NUMBERED.fullmatch(_extra(entry, name).removesuffix(".0")) for name in ("season", "episode"))
    season, episode = (int(number[1]) if number else None for number in numbers)
    if not (place := guess or (None if season is None else Place("", season, None))):
        return None
    series = _extra(entry, "series") or place.series
    return Place(series, place.season if season is None else season, place.episode if episode is None else episode)


def _extra(entry: Entry, name: str) -> str:
    """A further column of the metadata, in any letter case."""
    return next((value for key, value in entry.extra.items() if key.casefold() == name and value), "")


def _seasons(stories: Sequence[Story], places: Sequence[Place | None]) -> dict[tuple[str, int], list[int]]:
    seasons: dict[tuple[str, int], list[int]] = {}
    spellings: dict[str, str] = {}
    for row, place in enumerate(places):
        if place:
            series = spellings.setdefault(place.series.casefold(), place.series)
            seasons.setdefault((series, place.season), []).append(row)
    if not seasons:
        raise Story2VecError("no story has a season. Name files as in s01e02, or give a table a season column.")
    if others := [story.id for story, place in zip(stories, places, strict=True) if not place]:
        log.warning("left out what has no season: %s", some(others))
    return dict(sorted(seasons.items()))


def _metadata(entry: Entry, place: Place | None = None) -> Row:
    known = {"id": entry.id, "title": entry.title, "author": _extra(entry, "author") or None, "year": entry.year}
    known["genres"] = "|".join(entry.genres) or None
    placed = place._asdict() if place else {}
    # An episode may be "Pilot" or "2a", and the user's own words stand.
    placed |= {name: text for name in placed if (text := _extra(entry, name)) and not text.isdecimal()}
    others = {name: value or None for name, value in entry.extra.items() if name.casefold() not in known | placed}
    return known | others | placed


def _season_metadata(series: str, season: int, episodes: Sequence[Entry]) -> Row:
    """What all its episodes have in common, and the year of the first."""
    first, *rest = map(_metadata, episodes)
    shared = {name: value if all(other.get(name) == value for other in rest) else None for name, value in first.items()}
    return shared | {
        "id": f"{series}-s{season:02}".lstrip("-"),
        "title": f"{title_from_id(series)} season {season}".strip(),
        "year": min((entry.year for entry in episodes if entry.year), default=None),
        "series": series,
        "season": season,
        "episodes": len(episodes),
    }


def _gender_odds(talks: Sequence[Talk], places: Sequence[Place | None]) -> list[Mapping[str, float]]:
    """Each story's odds of its characters' genders. An episode gets those of its whole series."""
    series: dict[str, list[Talk]] = {}
    for talk, place in zip(talks, places, strict=True):
        if place:
            series.setdefault(place.series.casefold(), []).append(talk)
    pooled = {name: pooled_odds(episodes) for name, episodes in series.items()}
    return [pooled[p.series.casefold()] if p else pooled_odds([talk]) for talk, p in zip(talks, places, strict=True)]


def _counted(talks: Sequence[Talk], odds: Mapping[str, float], method: str) -> Row:
    """The figures of one story, or of several that are joined."""
    said = Counter[str]()
    for talk in talks:
        said.update(talk.words)
    counts = {name: sum(talk.counts[name] for talk in talks) for name in COUNTS}
    counts |= {"characters": len(said), "lead_words": max(said.values(), default=0)}
    notes = list(dict.fromkeys(note for talk in talks for note in talk.notes))
    return {
        **plain_statistics(counts),
        "lead": max(said, key=said.__getitem__, default=None),
        "network": method,
        **dracor_metrics(concatenate([talk.network for talk in talks]) if talks[1:] else talks[0].network),
        **gender_shares(said, odds),
        "notes": " ".join(notes) or None,
    }


def _predicted(predictions: Sequence[Predictions]) -> Row:
    """Each prediction's mean over the stories that have any."""
    row = {}
    for kind, prefix in PREFIXES.items():
        known = [values for own in predictions if (values := getattr(own, kind))]
        for name in sorted({name for values in known for name in values}):
            row[f"predicted_{prefix}_{name}"] = round(sum(own.get(name, 0) for own in known) / len(known), DECIMALS)
    return row


def _laid_out(rows: Sequence[tuple[Mapping[str, Any], Mapping[str, Any]]]) -> tuple[list[str], list[list[Any]]]:
    """The metadata's columns and then the computed ones. Where names clash, the metadata's gets a prefix."""
    known, computed = (list({name: None for row in rows for name in row[side]}) for side in (0, 1))
    header = [f"metadata_{name}" if name in computed else name for name in known] + computed
    return header, [[*map(head.get, known), *map(figures.get, computed)] for head, figures in rows]
