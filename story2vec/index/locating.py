"""From an id, a title or an unseen script to its place in a model."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.encoder.cast import Cast
from story2vec.errors import FileError, Story2VecError
from story2vec.index import casts, layout
from story2vec.index.contents import ModelContents
from story2vec.metadata.catalog import Catalog, Entry
from story2vec.models.terms import Term
from story2vec.networks import CharacterNetwork

if TYPE_CHECKING:
    from story2vec.corpus.reading import Source, Sources
    from story2vec.corpus.story import Story
    from story2vec.models.story import Stage
    from story2vec.readers import Aliases, Location


class Located(NamedTuple):
    """A story in the model's space, whether the model holds it (`row`) or has just embedded it (None)."""

    entry: Entry
    row: int | None
    vector: FloatArray
    views: dict[str, FloatArray]
    network: CharacterNetwork
    terms: dict[str, list[Term]]
    """What each view says of the story."""
    cast: Cast | None
    """Its main characters. None for a bare network, and in a model without a character encoder."""


class StoryLocator(ModelContents):
    """The part of a `StoryIndex` that looks up its own stories, and reads and embeds unseen ones."""

    def embed(
        self,
        scripts: "Sources",
        by: str | None = None,
        *,
        metadata: "Location | None" = None,
        aliases: "Aliases" = None,
    ) -> tuple[list[str], FloatArray]:
        """Place unseen scripts in the model's space. Those that cannot be used are logged and skipped.

        Args:
            scripts: Files, folders, `Script`s or `CharacterNetwork`s.
            by: One of `views`. The default is their blend.
            metadata: A table of titles, years and genres.
            aliases: Corrections to characters' names, as a mapping or a file.

        Returns:
            Their ids in sorted order, and their vectors, (scripts, dimensions).
        """
        self._check_view(by)
        stories, _ = self._read(scripts, layout.index_stages(self.embedder, self.config, None), metadata, aliases)
        views = self.embedder.embed_views(stories)
        return [story.id for story in stories], (views[by] if by else self.embedder.blend(views)).astype(np.float32)

    def read(
        self, scripts: "Sources", *, metadata: "Location | None" = None, aliases: "Aliases" = None
    ) -> tuple[list["Story"], Catalog]:
        """Read scripts as this model's own were read, but always on this machine.

        Args:
            scripts: Files, folders, `Script`s or `CharacterNetwork`s.
            metadata: A table of titles, years and genres.
            aliases: Corrections to characters' names, as a mapping or a file.

        Returns:
            The usable stories in order of id, and their catalog.
        """
        return self._read(scripts, self.stages(), metadata, aliases)

    def row(self, story: "Source") -> int | None:
        """Look a story up. Raises `Story2VecError` for a name that is neither a story's nor a file's.

        Args:
            story: An id, a title, or an unseen script.

        Returns:
            Its place in `ids`, or None for an unseen script.
        """
        if isinstance(story, int | np.integer):  # An id such as 1917 comes from pandas as a number.
            story = str(story)
        if not isinstance(story, str):
            return None
        if self.catalog.row_of(story) is None and os.path.isfile(story):  # noqa: PTH113 (a title may be no valid path)
            return None
        try:
            return self.catalog.find(story)
        except Story2VecError:
            from story2vec.readers.detection import SUFFIXES

            if Path(story).suffix.lower() in SUFFIXES:
                raise FileError(story, "there is no such file, and no story of the model has this name.") from None
            raise

    def locate(self, story: "Source | Located", aliases: "Aliases" = None) -> Located:
        """Everything that the model can tell of one story. An unseen script is read and embedded once.

        Args:
            story: An id, a title, or an unseen script.
            aliases: Corrections to characters' names, as a mapping or a file.

        Returns:
            Its entry, vectors, network, terms and cast.
        """
        if isinstance(story, Located):
            return story
        if (row := self.row(story)) is not None:
            return self.at(row)
        return self.locate_draft(story, aliases)

    def locate_draft(
        self, script: "Source", aliases: "Aliases" = None, genres: tuple[str, ...] = (), with_cast: bool = True
    ) -> Located:
        """Read and embed one unseen script.

        Args:
            script: A path, a `Script` or a `CharacterNetwork`.
            aliases: Corrections to characters' names, as a mapping or a file.
            genres: Genres to give it in place of its own.
            with_cast: Whether to encode its main characters, which takes longer.

        Returns:
            As for `locate`.
        """
        stages = layout.index_stages(self.embedder, self.config, self.encoder if with_cast else None)
        stories, _ = self._read(script, stages, None, aliases)
        if len(stories) > 1:
            raise FileError(str(script), f"it holds {len(stories)} stories, and one is needed here.")
        return self.locate_unseen([replace(stories[0], genres=genres or stories[0].genres)], with_cast)[0]

    def at(self, row: int) -> Located:
        """The model's story in a row.

        Args:
            row: The story's place in `ids`.

        Returns:
            As for `locate`.
        """
        views = {name: self.vectors(name)[row] for name in self.views}
        network, terms, cast = self.network_at(row), self.terms(row), self.cast_at(row)
        return Located(self.catalog[row], row, self.vectors()[row], views, network, terms, cast)

    def locate_unseen(self, stories: Sequence["Story"], with_cast: bool = True) -> list[Located]:
        """Embed stories that came from `read`.

        Args:
            stories: Stories that were read with this model's stages.
            with_cast: Whether they were read with their main characters.

        Returns:
            For each story, what `locate` gives.
        """
        views = self.embedder.embed_views(stories)
        network_stage = layout.network_stage(self.config)
        cast_stage = layout.cast_stage(self.encoder) if with_cast and self.encoder else None
        blend = self.embedder.blend(views)
        terms = self.embedder.explain_views(stories, views)
        return [
            Located(
                Entry(story.id, story.title, story.year, story.genres),
                None,
                blend[row],
                {name: vectors[row] for name, vectors in views.items()},
                layout.unpack_network(story.features[network_stage]),
                terms[row],
                casts.unpack_cast(story.features[cast_stage], self._encoder_summary) if cast_stage else None,
            )
            for row, story in enumerate(stories)
        ]

    def network(self, story: "Source | Located") -> CharacterNetwork:
        """One story's character network.

        Args:
            story: An id, a title, or an unseen script.

        Returns:
            The stored network, or for an unseen script the one that this model's method extracts.
        """
        if isinstance(story, Located):
            return story.network
        row = self.row(story)
        return self.locate_draft(story, with_cast=False).network if row is None else self.network_at(row)

    def _read(
        self, scripts: "Sources", stages: Sequence["Stage"], metadata: "Location | None", aliases: "Aliases"
    ) -> tuple[list["Story"], Catalog]:
        from story2vec.index.inputs import read_stories

        return read_stories(scripts, stages, {"cache": self.config["cache"]}, metadata, aliases)
