"""Which episodes of a series a story's id stands for."""

import re

Episode = tuple[int, int]
"""Season and episode."""

CODE = re.compile(
    r"(?<![a-z0-9])(?:s(?:eason)?[ ._-]?(\d{1,4})[ .,_-]*e(?:p|pisode)?[ ._-]?|(\d{1,2})x)(\d{1,3})(?:-?e(\d{1,3}))?(?!\d)",
    re.IGNORECASE,
)
FOUR_DIGITS = re.compile(r"(\d\d)(\d\d)(?:-\1(\d\d))?")


def episodes_of(id: str) -> tuple[Episode, ...]:
    """Read "s1e2", "Show.S01E02", "1x02" or "0102", and a double such as "s02e12-e13" or "0212-0213"."""
    if bare := FOUR_DIGITS.fullmatch(id):
        found = [bare.groups()]
    else:
        found = [(season or short, first, last) for season, short, first, last in CODE.findall(id)]
    return tuple(dict.fromkeys((int(season), int(n)) for season, *numbers in found for n in numbers if n))


def episode_id(episode: Episode) -> str:
    return "s{:02}e{:02}".format(*episode)


def covered_by(story_id: str, ids: list[str]) -> list[str]:
    """The ids that name this story, or the episodes that it holds."""
    episodes = set(episodes_of(story_id))
    same = [id for id in ids if id.casefold() == story_id.casefold()]
    return same or [id for id in ids if (own := episodes_of(id)) and episodes.issuperset(own)]


def season_of(id: str) -> int:
    """Stories without a season are all in season 1."""
    return next((season for season, _ in episodes_of(id)), 1)
