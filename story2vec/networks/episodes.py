"""Which episodes of a series a story's id stands for."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

Episode = tuple[int, int]
"""Season and episode."""

CODE = re.compile(
    r"""(?<![a-z0-9])
    (?: s(?:eason)?[ ._-]?(\d{1,4}) [ .,_-]* e(?:p|pisode)?[ ._-]? | (\d{1,2})x )
    (\d{1,3}) (?: -?(?:s\d{1,4})?e(\d{1,3}) )? (?!\d)""",
    re.IGNORECASE | re.VERBOSE,
)
FOUR_DIGITS = re.compile(r"(\d\d)(\d\d)(?:-\1(\d\d))?")
NO_SEASON = re.compile(r"(?:^|(?<![a-z0-9])e(?:p|pisode)?[ ._-]?)(\d{1,3})$", re.IGNORECASE)
SEASON_FOLDER = re.compile(r"(?:.*[ ._-])?(?:s|season|series|staffel|saison|temporada)[ ._-]?(\d{1,4})", re.IGNORECASE)
NUMBER = re.compile(r"(?<!\d)\d{1,3}(?!\d)")


class Place(NamedTuple):
    series: str
    season: int
    episode: int | None
    """The first, of a double episode."""


def place_of(name: str) -> Place | None:
    """A story's place by its id and the folders before it, as in "tv/show-s02e01" or "show/Season 2/01", if any."""
    grandparent, parent, id = f"//{name}".split("/")[-3:]
    in_season = SEASON_FOLDER.fullmatch(parent)
    folder, code = grandparent if in_season else parent, CODE.search(id)
    if code or FOUR_DIGITS.fullmatch(id):
        return Place((code and id[: code.start()].strip(" ._-")) or folder, *episodes_of(id)[0])
    number = NUMBER.search(id)
    return Place(folder, int(in_season[1]), int(number[0]) if number else None) if in_season else None


def episodes_of(id: str) -> tuple[Episode, ...]:
    """Read "s1e2", "Show.S01E02", "1x02" or "0102", and a double such as "s02e12-e13" or "0212-0213".

    An episode with no season, as in "show-e02" or "2", is in season 1.
    """
    if digits := FOUR_DIGITS.fullmatch(id):
        found = [digits.groups()]
    else:
        found = [(season or short, first, last) for season, short, first, last in CODE.findall(id)]
    found = found or [("1", number) for number in NO_SEASON.findall(id)]
    return tuple(dict.fromkeys((int(season), int(n)) for season, *numbers in found for n in numbers if n))


def usual_id(code: str) -> str:
    """The one way to write a code: "s01e02" for "1x2"."""
    return "-".join(f"s{season:02}e{episode:02}" for season, episode in episodes_of(code))


def covered_by(story_id: str, ids: list[str]) -> list[str]:
    """The ids that name this story, or the episodes that it holds."""
    by_name, by_first_episode = _indexed(tuple(ids))
    episodes = set(episodes_of(story_id))
    held = [
        place for episode in episodes for place, own in by_first_episode.get(episode, ()) if episodes.issuperset(own)
    ]
    return [ids[place] for place in by_name.get(story_id.casefold()) or sorted(held)]


@lru_cache(maxsize=1)  # Each script of a series is looked for in the same list.
def _indexed(ids: tuple[str, ...]) -> tuple[dict[str, list[int]], dict[Episode, list[tuple[int, tuple[Episode, ...]]]]]:
    """The ids' places by name, and their places and episodes by their first episode."""
    by_name, by_first_episode = defaultdict(list), defaultdict(list)
    for place, id in enumerate(ids):
        by_name[id.casefold()].append(place)
        if own := episodes_of(id) or _by_folder(id):
            by_first_episode[own[0]].append((place, own))
    return by_name, by_first_episode


def _by_folder(name: str) -> tuple[Episode, ...]:
    place = place_of(name)
    return ((place.season, place.episode),) if place and place.episode is not None else ()


def season_of(id: str) -> int:
    """Stories without a season are all in season 1."""
    return next((season for season, _ in episodes_of(id)), 1)
