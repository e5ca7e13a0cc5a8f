"""Trained vectors with their titles. Queries on known stories need NumPy alone."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self, Unpack

import numpy as np

from story2vec.arrays import ArrayMapping, Arrays, FloatArray
from story2vec.errors import FileError, Story2VecError
from story2vec.files.overwriting import is_forced
from story2vec.index import layout
from story2vec.index.locating import Located, StoryLocator
from story2vec.index.origin import identity_of
from story2vec.index.queries import QueryOptions, answer
from story2vec.index.similarity import Searcher, pair_scores
from story2vec.index.storage import SavedArrays, pack_json, save_arrays
from story2vec.progress import some

if TYPE_CHECKING:
    from story2vec.corpus.reading import Source
    from story2vec.index.foreign_vectors import Vectors
    from story2vec.index.queries import Query
    from story2vec.index.text_search import TextSearch
    from story2vec.models.blueprint import Trust
    from story2vec.readers import Location


class Match(NamedTuple):
    """A story that a query found, with its similarity to the query."""

    id: str
    title: str
    year: int | None
    score: float


class StoryIndex(StoryLocator):
    """A trained model. `train` makes one, and `load` opens one.

    A `story` is an id, a title as people type it, or an unseen script: a path, a `Script` or a
    `CharacterNetwork`. `by` names one of `views`; without it, their blend is used.

    Args:
        arrays: The model's arrays by name, as `train` and `load` give them.
        trust: The modules or classes of its views from outside story2vec.

    Examples:
        >>> from story2vec import StoryIndex
        >>> films = StoryIndex.load("en-films")
        >>> matches = films.most_similar("Alien", k=3, where="year>=2000")
        >>> [match.year >= 2000 for match in matches]
        [True, True, True]
    """

    def __init__(self, arrays: ArrayMapping, trust: "Trust" = ()) -> None:
        super().__init__(arrays, trust)
        self._removed: frozenset[str] = frozenset()  # Never saved, since a model keeps no name of a removed story.
        self._searchers: dict[str | None, Searcher] = {}

    @classmethod
    def load(cls, folder: str | os.PathLike[str], *, trust: "Trust | str | type" = ()) -> Self:
        """Open a saved model, of any format version.

        Args:
            folder: The model's folder, or `en-films` for the built-in one.
            trust: The modules or classes of its views from outside story2vec. Only unseen scripts need their
                code, and it is never imported unless it is named here.

        Returns:
            The model. Each of its arrays is read when it is first used.
        """
        arrays: ArrayMapping = SavedArrays(folder)
        if arrays["format_version"] == 1:
            from story2vec.index.migration import from_version_1

            arrays = from_version_1(arrays)
        return cls(arrays, (trust,) if isinstance(trust, str | type) else tuple(trust))

    @classmethod
    def from_vectors(cls, vectors: "Vectors", *, metadata: "Location | None" = None) -> Self:
        """An index of anyone's vectors, to query by cosine and to evaluate.

        Args:
            vectors: A file in one of the export formats, a mapping or DataFrame by id, gensim's
                `KeyedVectors`, or a pair of ids and a matrix.
            metadata: A table of the stories' titles, years and genres.

        Returns:
            An index with one view, `vectors`. It has no networks, and cannot read scripts.

        Examples:
            >>> from story2vec import StoryIndex
            >>> index = StoryIndex.from_vectors({"a": [1.0, 0.0], "b": [3.0, 4.0], "c": [0.0, 1.0]})
            >>> [(match.id, round(match.score, 2)) for match in index.most_similar("a")]
            [('b', 0.6), ('c', 0.0)]
        """
        from story2vec.index.foreign_vectors import as_vectors
        from story2vec.index.inputs import catalog_of

        ids, matrix = as_vectors(vectors)
        config = {"seed": 0, "similarity": "cosine", "model": {"name": "vectors"}}
        described = layout.pack_catalog(catalog_of(ids, metadata)) | layout.pack_ratings([])
        return cls({"config": pack_json(config), "views/vectors": matrix} | described)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the model whole or not at all, and never over a folder that is not a model.

        Nor does it replace a model that would lose stories that were added to it, except inside `overwriting()`.

        Args:
            folder: A new or empty folder, or that of an earlier model.
        """

        def keep_added_stories() -> None:
            try:
                added = [] if is_forced() else type(self).load(folder).added
            except FileError:  # The folder is empty, or its model is damaged.
                return
            if lost := [id for id in added if self.catalog.row_of(id) is None and id not in self._removed]:
                advice = "Train on those scripts too, name another folder, or drop them with --force."
                raise FileError(
                    folder, f"it was left alone, since it would lose what was added: {some(lost)}. {advice}"
                )

        save_arrays(folder, self.arrays, self.config, keep_added_stories)

    def revised(self, changed: Arrays, removed: Iterable[str] = ()) -> Self:
        """A copy with some arrays changed.

        Args:
            changed: The new arrays by name.
            removed: The ids of stories that `save` may drop, even if they were added after training.

        Returns:
            The copy, which keeps this model's `origin`.
        """
        identity = {"identity": pack_json(identity_of(self.arrays, self.views))}
        index = type(self)(dict(self.arrays) | identity | changed, self.trust)
        index._removed = self._removed.union(removed)
        return index

    def __repr__(self) -> str:
        return f"<StoryIndex: {len(self)} stories, model {self.config['model']['name']}, views {', '.join(self.views)}>"

    def most_similar(
        self, story: "Query" = None, k: int = 10, by: str | None = None, **options: Unpack[QueryOptions]
    ) -> list[Match]:
        """The stories most like a query. `story2vec.comps` adds their genres and reasons.

        Args:
            story: A story, a vector like those of `vectors(by)`, or a list of either for "X meets Y".
            k: How many to give.
            by: One view, in place of their blend.
            options: `text` is a logline, alone or beside stories. `where` holds conditions such as "year>=2000",
                and `exclude` ids or titles; both apply before the best k are taken. `genres` and `aliases` are
                those of an unseen script.

        Returns:
            Up to k matches, best first. A story of the model is not its own match.
        """
        found = answer(self, story, k, by, **options)
        entries = [self.catalog[row] for row in found.rows.tolist()]
        return [Match(e.id, e.title, e.year, score) for e, score in zip(entries, found.scores.tolist(), strict=True)]

    def searcher(self, by: str | None = None) -> Searcher:
        """What scores a vector against all the stories.

        Args:
            by: One of `views`. The default is their blend.

        Returns:
            The searcher, which is built once.
        """
        if by not in self._searchers:
            self._searchers[by] = Searcher(self.vectors(by), self.measure(by))
        return self._searchers[by]

    @cached_property
    def text_search(self) -> "TextSearch":
        """What scores a logline against all the stories."""
        from story2vec.index.text_search import TextSearch

        return TextSearch(self)

    def vector(self, story: "Source | Located", by: str | None = None) -> FloatArray:
        """One story's vector. Raises `Story2VecError` if the view knows nothing of it.

        Args:
            story: An id, a title, or an unseen script.
            by: One of `views`. The default is their blend.

        Returns:
            (dimensions,) the vector.
        """
        self._check_view(by)
        if not isinstance(story, Located) and (row := self.row(story)) is not None:
            entry, vector = self.catalog[row], self.vectors(by)[row]
        else:
            story = story if isinstance(story, Located) else self.locate_draft(story, with_cast=False)
            entry, vector = story.entry, story.views[by] if by else story.vector
        if not vector.any():
            raise Story2VecError(
                f"{entry.label} gives the {by or 'blended'} view nothing to compare. Try another view."
            )
        return vector

    def similarity(self, a: "Source | Located", b: "Source | Located", by: str | None = None) -> float:
        """How alike two stories are.

        Args:
            a: An id, a title, or an unseen script.
            b: The other story.
            by: One of `views`. The default is their blend.

        Returns:
            Their score, as `most_similar` gives it.
        """
        return float(self.measure(by)(self.vector(a, by), self.vector(b, by)))

    def score(self, pairs: Sequence[tuple[str, str]], by: str | None = None) -> FloatArray:
        """The similarity of many pairs of the model's stories.

        Args:
            pairs: Pairs of ids or titles.
            by: One of `views`. The default is their blend.

        Returns:
            (pairs,) the scores, with NaN where the model lacks either story.
        """
        found = self.catalog.rows_of([name for pair in pairs for name in pair])
        a, b = np.array([-1 if row is None else row for row in found], int).reshape(-1, 2).T
        return np.where((a >= 0) & (b >= 0), pair_scores(self.vectors(by), a, b, self.measure(by)), np.nan)
