"""The tables that a model can learn from besides its scripts. They all reach it by this one path."""

import logging
from collections.abc import Sequence
from os import PathLike
from typing import NamedTuple, Self

from story2vec.errors import FileError
from story2vec.metadata.catalog import Catalog
from story2vec.metadata.interactions import Interactions, read_interactions
from story2vec.metadata.labels import Labels, read_labels
from story2vec.metadata.ratings import Ratings, read_ratings
from story2vec.progress import log
from story2vec.readers import Location

Files = Location | Sequence[Location]


class Supervision(NamedTuple):
    """What people say of the stories. A row is a story's place among those given to `learn`."""

    ratings: Sequence[Ratings] = ()
    labels: Labels | None = None
    interactions: Interactions | None = None

    @classmethod
    def read(cls, catalog: Catalog, *, ratings: Files = (), labels: Files = (), interactions: Files = ()) -> Self:
        """Read each table, and match it to the catalog's stories by id, or by title and year."""
        rating_sets = [rated for rated in read_rating_sets(ratings, catalog) if len(rated.value)]
        if lists := [rated.name for rated in rating_sets if rated.is_list]:
            raise FileError(lists[0], "it lists pairs and rates none lower than another. Add a `similarity` column.")
        return cls(
            rating_sets,
            read_labels(listed(labels), catalog) if labels else None,
            read_interactions(listed(interactions), catalog) if interactions else None,
        )


UNSUPERVISED = Supervision()


def read_rating_sets(files: Files, catalog: Catalog) -> list[Ratings]:
    """Read each file and log how many of its pairs fit the catalog. It is an error if none in any file does."""
    files = listed(files)
    rating_sets = [read_ratings(file, catalog) for file in files]
    if rating_sets and not any(len(rated.value) for rated in rating_sets):
        raise FileError(files[0], f"none of its {rating_sets[0].unmatched:,} pairs names two stories of the model.")
    for file, rated in zip(files, rating_sets, strict=True):
        level = logging.INFO if len(rated.value) else logging.WARNING
        log.log(level, "%s: %d pairs, and %d that could not be matched", file, len(rated.value), rated.unmatched)
    return rating_sets


def listed(files: Files) -> Sequence[Location]:
    """One file or several, as a sequence."""
    return [files] if isinstance(files, str | PathLike) else files
