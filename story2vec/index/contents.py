"""What a model holds, read from its arrays by row and by view."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from story2vec.arrays import ArrayMapping, Arrays, FloatArray, under
from story2vec.encoder.cast import Cast
from story2vec.errors import Story2VecError
from story2vec.index import casts, layout
from story2vec.index.origin import Origin, identity_of
from story2vec.index.similarity import SIMILARITIES, Similarity, dot, inner_product
from story2vec.index.storage import unpack_json
from story2vec.index.story_rows import StoryRows
from story2vec.metadata.catalog import Catalog
from story2vec.models.terms import Term
from story2vec.models.text.lexicon import Bag, Lexicon
from story2vec.networks import CharacterNetwork

if TYPE_CHECKING:
    from story2vec.encoder.runtime import CharacterEncoder
    from story2vec.metadata.ratings import Ratings
    from story2vec.models.blend import BlendEmbedder
    from story2vec.models.blueprint import Trust
    from story2vec.models.model import StoryModel
    from story2vec.models.story import Stage


BARE_VECTORS = "these vectors were made elsewhere, so they come with no networks and no model to read scripts."


class ModelContents:
    """The stored half of a `StoryIndex`. A `row` is a story's place in `ids`, and `by` names one of `views`."""

    def __init__(self, arrays: ArrayMapping, trust: "Trust" = ()) -> None:
        self.arrays, self.trust = arrays, trust
        self.config: dict[str, Any] = unpack_json(arrays["config"])
        self.catalog: Catalog = layout.unpack_catalog(arrays)
        self.views = tuple(name.removeprefix("views/") for name in arrays if name.startswith("views/"))
        self.lexicon_views = tuple(name for name in self.views if f"words/{name}/sizes" in arrays)
        self._rows = StoryRows(arrays, len(self.catalog))
        self._lexicons: dict[str, Lexicon] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self.arrays), self.trust)  # A worker process cannot share the open file.

    def __len__(self) -> int:
        return len(self.catalog)

    @property
    def ids(self) -> list[str]:
        """The stories' ids, in the order of the vectors."""
        return [entry.id for entry in self.catalog]

    @property
    def added(self) -> list[str]:
        """The ids of the stories that were added after training."""
        return unpack_json(self.arrays["added"]) if "added" in self.arrays else []

    @property
    def notes(self) -> list[str]:
        """What anyone who compares stories by their words should know of this corpus."""
        return unpack_json(self.arrays["notes"]) if "notes" in self.arrays else []

    @cached_property
    def audience_views(self) -> tuple[str, ...]:
        """The views that hold a recommender's factors, which are compared by their raw dot product."""
        views = self.blueprint["views"] if "blueprint" in self.arrays else {}
        return tuple(name for name, view in views.items() if view["kind"] == "story2vec.AudienceView")

    def aligned_axes(self, by: str | None = None) -> FloatArray | None:
        """The map that `train(align=...)` applies to a view or to the blend.

        Args:
            by: One of `views`. The default is their blend.

        Returns:
            (own dimensions, dimensions), or None if the vectors lie on their own axes.
        """
        by = by or (None if "blend" in self.arrays else self.views[0])
        name = f"state/{by}/aligned_axes_" if by else "state/aligned_axes_"
        return self.arrays[name] if name in self.arrays else None  # noqa: SIM401 (`get` would report damage)

    def unaligned_vectors(self, by: str) -> FloatArray:
        """A view's vectors on its own axes, to which its fitted arrays refer.

        Args:
            by: One of `views`.

        Returns:
            (stories, own dimensions).
        """
        axes = self.aligned_axes(by)
        return self.vectors(by) if axes is None else self.vectors(by) @ axes.T

    def origin(self, by: str | None = None) -> Origin:
        """Say where some vectors come from, so that those of different spaces are not mixed.

        Args:
            by: One of `views`. The default is their blend.

        Returns:
            The ids of the model and of the space, the view's name, and its similarity.
        """
        self._check_view(by)
        identity, measure = identity_of(self.arrays, self.views), self.measure(by)
        similarity = "inner_product" if measure in (dot, inner_product) else self.config["similarity"]
        return Origin(identity["model"], identity["spaces"][by or ""], by or "blend", similarity)

    def vectors(self, by: str | None = None) -> FloatArray:
        """Every story's vector.

        Args:
            by: One of `views`. The default is their blend.

        Returns:
            (stories, dimensions), in the order of `ids`.
        """
        self._check_view(by)
        return self.arrays["blend" if by is None and "blend" in self.arrays else f"views/{by or self.views[0]}"]

    def columns(self, by: str | None = None) -> list[str] | None:
        """The names of the dimensions of `vectors(by)`.

        Args:
            by: One of `views`. The default is their blend.

        Returns:
            Names such as `genre_Horror`, or None where the dimensions have no meanings.
        """
        self._check_view(by)
        if by is None or "blueprint" not in self.arrays or self.aligned_axes(by) is not None:
            return None
        from story2vec.models.blueprint import column_names

        return column_names(self.blueprint, under(f"state/{by}/", self.arrays), by) or None

    def measure(self, by: str | None = None) -> Similarity:
        """How two of `vectors(by)` are compared.

        Args:
            by: One of `views`. The default is their blend.

        Returns:
            A function of two vectors, or of two stacks of them.
        """
        is_blend = by is None and "blend" in self.arrays
        if not is_blend and (by or self.views[0]) in self.audience_views:
            return inner_product
        return dot if is_blend and self.config["similarity"] == "cosine" else SIMILARITIES[self.config["similarity"]]

    def network_at(self, row: int) -> CharacterNetwork:
        """A stored story's network.

        Args:
            row: The story's place in `ids`.

        Returns:
            The network.
        """
        return layout.unpack_network(self._stored("networks", row))

    def cast_at(self, row: int) -> Cast | None:
        """A stored story's main characters.

        Args:
            row: The story's place in `ids`.

        Returns:
            Its cast, or None for a bare network and in a model without a character encoder.
        """
        return casts.unpack_cast(self._stored("casts", row), self._encoder_summary) if self._encoder_summary else None

    def terms(self, row: int, views: Sequence[str] | None = None) -> dict[str, list[Term]]:
        """What the views say of a stored story.

        Args:
            row: The story's place in `ids`.
            views: The views to ask. The default is all.

        Returns:
            The terms of each view that has any, the most telling first.
        """
        terms = layout.unpack_terms(self._stored("terms", row)["text"])
        views = self.views if views is None else views
        for view in (view for view in views if view in self.lexicon_views):
            terms[view] = list(map(Term, self.lexicon(view).typical(self.bag(row, view))))
        return {view: terms[view] for view in views if terms.get(view)}

    def genres(self, row: int) -> list[Term]:
        """A stored story's genres.

        Args:
            row: The story's place in `ids`.

        Returns:
            Those that are known, or else those that are predicted.
        """
        known = [Term(genre) for genre in self.catalog[row].genres]
        return known or (self.terms(row, ["genre"]).get("genre", []) if "genre" in self.views else [])

    def lexicon(self, view: str) -> Lexicon:
        """The words that a view may keep of a story.

        Args:
            view: One of `lexicon_views`.

        Returns:
            The view's vocabulary.
        """
        if view not in self._lexicons:
            self._lexicons[view] = Lexicon(*(self.arrays[f"state/{view}/{name}"] for name in Lexicon.ARRAYS))
        return self._lexicons[view]

    def bag(self, row: int, view: str) -> Bag:
        """The words that a view keeps of a stored story.

        Args:
            row: The story's place in `ids`.
            view: One of `lexicon_views`.

        Returns:
            Its words, as places in `lexicon(view)`.
        """
        return Bag.unpacked(self._rows.of_array(f"words/{view}/bytes", row))

    def caveat(self, row: int) -> str:
        """What is uncertain in a stored story's network, such as guessed speakers.

        Args:
            row: The story's place in `ids`.

        Returns:
            A sentence, or "" if nothing is.
        """
        if "networks/names" not in self.arrays:
            return ""
        return layout.unpack_names(self._rows.of_array("networks/names", row))[1]

    @cached_property
    def model(self) -> "StoryModel":
        """The fitted scikit-learn estimator."""
        from story2vec.models.blueprint import rebuild

        return rebuild(self.blueprint, under("state/", self.arrays), self.trust)

    @cached_property
    def embedder(self) -> "BlendEmbedder":
        """The part of `model` that places unseen scripts. It loads several times as fast."""
        from story2vec.models.blueprint import rebuild_embedder

        return rebuild_embedder(self.blueprint, under("state/", self.arrays), self.trust)

    @cached_property
    def ratings(self) -> list["Ratings"]:
        """The ratings that the blend was learned from."""
        return layout.unpack_ratings(self.arrays)

    def stages(self) -> tuple["Stage", ...]:
        """The per-script work that this model needs done.

        Returns:
            The stages, the network's first.
        """
        return layout.index_stages(self.embedder, self.config, self.encoder)

    @cached_property
    def encoder(self) -> "CharacterEncoder | None":
        """The model's own copy of its character encoder, if it has one."""
        return casts.unpack_encoder(self.arrays)

    @cached_property
    def blueprint(self) -> dict[str, Any]:
        """Each view's kind, parameters and feature version, and the parameters of their blend."""
        if "blueprint" not in self.arrays:
            raise Story2VecError(BARE_VECTORS)
        return unpack_json(self.arrays["blueprint"])

    @property
    def captions(self) -> dict[str, str]:
        """What each view's terms are called, such as "Genres"."""
        return {name: view["caption"] or name.capitalize() for name, view in self.blueprint["views"].items()}

    @cached_property
    def _encoder_summary(self) -> dict[str, Any]:
        return unpack_json(self.arrays["encoder/summary"]) if "encoder/summary" in self.arrays else {}

    def _stored(self, group: str, row: int) -> Arrays:
        if not (packed := self._rows.of_group(group, row)):
            raise Story2VecError(BARE_VECTORS)
        return packed

    def _check_view(self, by: str | None) -> None:
        if by is not None and by not in self.views:
            raise Story2VecError(f"this model has no view {by!r}. It has: {', '.join(self.views)}.")
