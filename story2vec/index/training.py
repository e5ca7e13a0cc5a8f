"""From scripts to a `StoryIndex`, and more scripts into one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import threadpool_limits

from story2vec.arrays import Arrays, FloatArray
from story2vec.config import Config, resolve_config
from story2vec.corpus.reading import Sources
from story2vec.corpus.story import Story
from story2vec.errors import Story2VecError
from story2vec.index import casts, layout, story_rows, upkeep
from story2vec.index.inputs import preparing_to_read, read_stories
from story2vec.index.numbers import pack_numbers
from story2vec.index.origin import identity_of
from story2vec.index.storage import pack_json
from story2vec.index.story_index import StoryIndex
from story2vec.metadata.catalog import Catalog
from story2vec.metadata.supervision import Files, Supervision
from story2vec.models.blend import BlendEmbedder, ViewVectors
from story2vec.models.blueprint import blueprint_of
from story2vec.models.embedder import Embedder
from story2vec.models.memo import memoizing
from story2vec.models.statistics import counts_of
from story2vec.models.text.content_embedder import ContentEmbedder
from story2vec.models.text.languages import language_groups
from story2vec.models.text.words import WORDS
from story2vec.progress import log, some
from story2vec.readers import Aliases, Location

if TYPE_CHECKING:
    from story2vec.encoder.runtime import CharacterEncoder
    from story2vec.models.model import StoryModel
    from story2vec.models.view import View

MIN_LANGUAGE_SHARE = 0.02
"""A second language with this share of the stories is mentioned with each query too."""


def train(
    scripts: Sources,
    *overrides: str,
    model: "View | None" = None,
    metadata: Location | None = None,
    ratings: Files = (),
    labels: Files = (),
    interactions: Files = (),
    align: StoryIndex | Location | None = None,
    config: Location | None = None,
    aliases: Aliases = None,
) -> StoryIndex:
    """Train a model, as in `train("films/", "model=unified", "seed=1", metadata="films.csv")`.

    Args:
        scripts: Files, folders, `Script`s or `CharacterNetwork`s. One that cannot be used is logged and skipped.
        overrides: Settings as `key=value`, which apply over `config`.
        model: An estimator to train a copy of, in place of the one that the settings describe.
        metadata: A table of titles, years and genres.
        ratings: Tables of rated pairs, from which the blend learns.
        labels: Tables of numbers or tags by story, from which the `labels` view learns.
        interactions: Logs of users and items, from which the `audience` view learns.
        align: An earlier model, or its folder, whose widths and axes this one keeps.
        config: A YAML file of settings, which apply over the defaults.
        aliases: Corrections to characters' names, as a mapping or a file.

    Returns:
        The trained model with its stories' vectors, ready to query and to save.

    Examples:
        >>> from story2vec import train
        >>> index = train("data/scripts", "model=metrics", metadata="data/metadata.csv")
        >>> "cold-orbit" in index.ids
        True
    """
    if any(isinstance(override, Embedder) for override in overrides):
        raise Story2VecError("give an estimator by keyword, as in train(scripts, model=estimator).")
    if model is not None and any(override.lstrip("+~").startswith("model") for override in overrides):
        raise Story2VecError("an estimator was given, so set its parameters on it and not as model.key=value.")
    resolved = resolve_config(overrides, config)
    with preparing_to_read(scripts, resolved.settings):  # The workers start while scikit-learn is imported.
        from story2vec.models.building import adopt_model, build_model

        settings = resolved.checked()
        blend, settings = (build_model(settings), settings) if model is None else adopt_model(model, settings)
    old = align if align is None or isinstance(align, StoryIndex) else StoryIndex.load(align)
    stages = layout.index_stages(blend, settings, casts.chosen_encoder(settings))
    stories, catalog = read_stories(scripts, stages, settings, metadata, aliases)
    supervision = Supervision.read(catalog, ratings=ratings, labels=labels, interactions=interactions)
    return fit_index(blend, settings, stories, catalog, supervision, old)


@memoizing()
def fit_index(
    model: "StoryModel",
    settings: Config,
    stories: Sequence[Story],
    catalog: Catalog,
    supervision: Supervision,
    old: StoryIndex | None = None,
) -> StoryIndex:
    """Fit the model to stories that were read with its stages, on the axes of an `old` one if it is given."""
    from story2vec.index.alignment import Alignment

    alignment = None if old is None else Alignment(old, [story.id for story in stories])
    with threadpool_limits(1, "blas"):  # sums round differently for each number of threads
        views = model.learn_views(stories, supervision)
        views = alignment.turn_views(model, views) if alignment else views
        blend = model.learn_blend(views, supervision.ratings)
        blend = alignment.turn_blend(model, views, blend) if alignment else blend
    encoder = casts.chosen_encoder(settings)
    arrays = (
        {"config": pack_json(settings), "blueprint": pack_json(blueprint_of(model, model.views_))}
        | {"notes": pack_json(_check_corpus(stories) if WORDS in model.stages() else [])}
        | layout.pack_catalog(catalog)
        | _story_arrays(model, stories, views, blend, settings, encoder)
        | (casts.pack_encoder(encoder) if encoder else {})
        | layout.pack_ratings(supervision.ratings)
        | {f"state/{name}": array for name, array in model.state().items()}
    )
    identity = identity_of(arrays, list(views))
    identity["spaces"] |= alignment.spaces if alignment else {}
    return StoryIndex(arrays | {"identity": pack_json(identity)}, trust=[type(view) for view in model.views_.values()])


@memoizing()
def add(
    index: StoryIndex,
    scripts: Sources,
    *,
    metadata: Location | None = None,
    aliases: Aliases = None,
    replace: bool = False,
) -> StoryIndex:
    """The model with more stories in it, embedded as unseen scripts are. No other vector changes.

    Args:
        index: The model, which is left as it is.
        scripts: As for `train`. Those that the model has are logged and left out, so a folder can be added again.
        metadata: A table of titles, years and genres.
        aliases: Corrections to characters' names, as a mapping or a file.
        replace: Whether a script that the model has takes its story's place. It keeps that story's row, metadata,
            labels, ratings and history.

    Returns:
        The larger model.
    """
    given, catalog = index.read(scripts, metadata=metadata, aliases=aliases)
    rows = upkeep.held_rows(index, given, replace)
    held = [index.catalog[row].id for row in rows if row is not None]
    if strangers := upkeep.strangers(index, given, rows):
        log.warning(
            "%s: the model's story of that id has none of its leads, and seems to be another script. %s",
            some(strangers),
            "The new one takes its metadata and labels." if replace else "Rename the file to add it.",
        )
    if not replace and len(held) == len(given):
        advice = "Use --replace for a revised script, or give a new one another name."
        raise Story2VecError(f"the model already has {some(held)}. {advice}")
    if held:
        log.warning("replaced: %s" if replace else "left out what the model already has: %s", some(held))

    entries, order = list(index.catalog), list(range(len(index)))
    stories: list[Story] = []
    for story, entry, row in zip(given, catalog, rows, strict=True):
        if row is None:
            entries.append(entry)
            order.append(len(index) + len(stories))
            stories.append(story)
        elif replace:
            story, entries[row] = upkeep.as_revision(story, entry, entries[row], bool(metadata))
            order[row] = len(index) + len(stories)
            stories.append(story)
    if replace:
        revisions = [story for story in stories if index.catalog.row_of(story.id) is not None]
        index = index.revised(upkeep.known_of_revisions(index, revisions))
    views = index.embedder.embed_views(stories)
    more = _story_arrays(index.embedder, stories, views, index.embedder.blend(views), index.config, index.encoder)
    changed = story_rows.taken(story_rows.joined(index.arrays, more), np.array(order), len(index) + len(stories))
    added = [*index.added, *(entry.id for entry in entries[len(index) :])]
    return index.revised(changed | layout.pack_catalog(entries) | {"added": pack_json(added)})


def _check_corpus(stories: Sequence[Story]) -> list[str]:
    """Warn of near-copies and mixed languages. Return the warnings that each query should repeat."""
    from story2vec.models.text.copies import near_copies

    for ids in near_copies(stories):
        log.warning("these share many lines, and may be drafts or copies of one script: %s", some(ids, 5))
    languages = language_groups(stories)
    if len(languages) < 2:
        return []
    groups = "; ".join(some(ids, 1) for ids in languages[:5])
    note = (
        f"the stories are in several languages ({groups}), and words match only within one. "
        "To compare across languages, use --by structure."
    )
    log.warning("%s", note)
    return [note] if len(languages[1]) >= MIN_LANGUAGE_SHARE * len(stories) else []


def _story_arrays(
    model: BlendEmbedder,
    stories: Sequence[Story],
    views: ViewVectors,
    blend: FloatArray,
    config: Config,
    encoder: "CharacterEncoder | None",
) -> Arrays:
    """All that a model keeps for each story, in arrays that follow the rule in `story_rows`."""
    vectors = {f"views/{name}": rows for name, rows in views.items()}
    if blend is not next(iter(views.values())):
        vectors["blend"] = blend
    words: Arrays = {}
    explained = dict(views)
    for name, view in model.views_.items():
        if isinstance(view, ContentEmbedder):
            words |= layout.pack_bags(name, view.bags(stories, view.lexicon()))
            del explained[name]
    return (
        {name: np.ascontiguousarray(rows, np.float32) for name, rows in vectors.items()}
        | layout.pack_group("networks", stories, layout.network_stage(config))
        | {"statistics": counts_of(stories)}
        | (layout.pack_group("casts", stories, layout.cast_stage(encoder)) if encoder else {})
        | layout.pack_terms(model.explain_views(stories, explained))
        | words
        | pack_numbers(model, stories)
    )
