"""What the page needs at once: each story's title, its place on the map, its vectors and its classes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.index.locating import Located
from story2vec.index.story_index import StoryIndex
from story2vec.metadata.titles import SPELLINGS
from story2vec.report.explorer.facets import Facet, genres_of
from story2vec.report.explorer.places import places_of


def spaces_of(index: StoryIndex, stories: Sequence[Located]) -> list[FloatArray]:
    """The model's vectors and then, if it has several views, those of each view, all as (stories, dimensions)."""
    views = index.views if len(index.views) > 1 else ()
    tables = [[story.vector for story in stories], *([story.views[view] for story in stories] for view in views)]
    if views and (axes := index.aligned_axes()) is not None:
        # On its own axes a blend keeps the views' order, which their shares need. The scores stay the same.
        tables[0] = list(np.array(tables[0]) @ axes.T)
    return [np.array(table, "<f4") for table in tables]


def overview(
    index: StoryIndex, stories: Sequence[Located], spaces: Sequence[FloatArray], facets: Sequence[Facet]
) -> dict[str, Any]:
    """The data that the page reads as it opens. `stories` are the model's own, in its order, and then the reader's."""
    places = places_of(spaces[0], index.arrays, len(index)).round(4).tolist()
    return {
        "model": index.config["model"]["name"],
        "views": index.views,
        "measures": [index.measure(by).__name__ for by in (None, *index.views)],
        "widths": [space.shape[1] for space in spaces],
        "captions": index.captions,
        "centrality": centrality_of(index),
        "tiesAreInferred": index.config["network"]["method"] != "manual",
        "spellings": SPELLINGS,
        "facets": [facet._asdict() for facet in facets],
        "stories": [
            {
                "id": story.entry.id,
                "title": story.entry.title or story.entry.id,
                "year": story.entry.year,
                "genres": [genre.text for genre in genres],
                "predicted": any(genre.basis for genre in genres),
                "own": story.row is None,
                "place": place,
            }
            for story, genres, place in zip(stories, map(genres_of, stories), places, strict=True)
        ],
    }


def centrality_of(index: StoryIndex) -> str:
    """What the model ranks characters by."""
    return index.config["model"].get("centrality", "mean")
