"""What a script is like: its tone, tags, genres and characters, as a model predicts them."""

from collections.abc import Sequence
from os import PathLike
from typing import NamedTuple

from story2vec import built_in
from story2vec.corpus.reading import Sources
from story2vec.corpus.story import Story
from story2vec.encoder.cast import Character
from story2vec.encoder.runtime import CharacterEncoder
from story2vec.errors import Story2VecError
from story2vec.index import casts
from story2vec.index.inputs import read_stories
from story2vec.index.story_index import StoryIndex
from story2vec.models.labels.genre_embedder import GenreEmbedder
from story2vec.models.labels.label_embedder import LabelEmbedder, ThemeEmbedder
from story2vec.models.statistics import STATISTICS, plain_statistics
from story2vec.models.story import Stage
from story2vec.models.text.words import WORDS
from story2vec.progress import log, some
from story2vec.readers import Aliases, Location

FROM_BOTH, FROM_NETWORK = "words and network", "network alone"


class Predictions(NamedTuple):
    """The parts of a `Description` that come from the words alone."""

    tone: dict[str, float]
    tags: dict[str, float]
    genres: dict[str, float]
    labels: dict[str, float]


class Description(NamedTuple):
    """Tone, tags, genres and labels are predicted from the script's words, and are empty in another language."""

    id: str
    title: str
    tone: dict[str, float]
    """Each scale runs from 0, for not at all, to 9, for as much as any film."""
    tags: dict[str, float]
    """The probability that each is among the story's six to ten most characteristic, the likeliest first."""
    genres: dict[str, float]
    """The probability of each, the likeliest first."""
    labels: dict[str, float]
    """The numbers, and the probabilities of the tags, that the model learned from its own table of labels."""
    statistics: dict[str, float]
    """These are counted, not predicted."""
    characters: list[Character]
    """The twelve with the most speeches. Their parts are predicted."""
    parts_from: str
    """It is "words and network", or "network alone" for a script in another language than the encoder's."""


def describe(
    scripts: Sources,
    model: StoryIndex | str | PathLike[str] = built_in.FOLDER,
    *,
    metadata: Location | None = None,
    aliases: Aliases = None,
) -> list[Description]:
    """Predict the tone, tags and genres of scripts, and their main characters' parts.

    Args:
        scripts: Files, folders or `Script`s. One that cannot be read is logged and skipped.
        model: A model or its folder. By default it is `en-films`, which learned from model-labelled descriptions.
        metadata: A table of the scripts' titles.
        aliases: Corrections to characters' names, as a mapping or a file.

    Returns:
        A description of each, in order of id.

    Examples:
        >>> from story2vec import describe
        >>> (draft,) = describe("data/drafts/salvage-rights.fountain")
        >>> draft.genres["Sci-Fi"] > draft.genres["Western"]
        True
    """
    index = model if isinstance(model, StoryIndex) else StoryIndex.load(model)
    if not _label_views(index) and not index.encoder:
        raise Story2VecError(f"this model has learned no tone, tags or labels. Use {built_in.NAME}, the default.")
    stories, _ = read_stories(scripts, description_stages(index), {"cache": index.config["cache"]}, metadata, aliases)
    return describe_stories(index, stories)


def description_stages(index: StoryIndex) -> tuple[Stage, ...]:
    """The per-script work that `describe_stories` needs done."""
    return WORDS, STATISTICS, Stage.of(casts.cast_features, encoder=_encoder(index), to_save=False)


def describe_stories(index: StoryIndex, stories: Sequence[Story]) -> list[Description]:
    """As `describe`, for stories that have been read."""
    cast_stage, summary, described = description_stages(index)[-1], casts.summary(_encoder(index)), []
    for story, predicted in zip(stories, predict(index, stories), strict=True):
        cast, statistics = casts.unpack_cast(story.features[cast_stage], summary), story.features[STATISTICS]
        characters, basis = cast.characters if cast else [], FROM_BOTH if cast and cast.read_words else FROM_NETWORK
        described.append(
            Description(story.id, story.title, *predicted, plain_statistics(statistics), characters, basis)
        )
    return described


def predict(index: StoryIndex, stories: Sequence[Story]) -> list[Predictions]:
    """What the model's views make of each story's words. Those that they cannot read are logged."""
    found, views = [Predictions({}, {}, {}, {}) for _ in stories], _label_views(index)
    for view in views:
        for own, (numbers, tags) in zip(found, view.predict_labels(stories), strict=True):
            if not isinstance(view, ThemeEmbedder):
                own.labels.update(numbers | _likeliest_first(tags))
            elif not own.tags:
                own.tone.update(numbers)
                own.tags.update(_likeliest_first(tags))
    for genre in [view for view in index.embedder.views_.values() if isinstance(view, GenreEmbedder)][:1]:
        for own, chances in zip(found, genre.probabilities(stories), strict=True):
            named = zip(genre.names_.tolist(), chances.tolist(), strict=True)
            own.genres.update(_likeliest_first({name: chance for name, chance in named if chance}))
    unread = [story.id for story, own in zip(stories, found, strict=True) if not own.tags and not own.labels]
    if unread and views:
        log.warning("predicted no tone or tags for %s: too few of its words are in the model's language", some(unread))
    return found


def reads_only_english(index: StoryIndex) -> bool:
    """Whether the model predicts the built-in tone and tags, and no labels of its own."""
    return {type(view) for view in _label_views(index)} == {ThemeEmbedder}


def _label_views(index: StoryIndex) -> list[LabelEmbedder]:
    """The themes of a model of format version 1 are word lists, which predict nothing."""
    views = [view for view in index.embedder.views_.values() if isinstance(view, LabelEmbedder)]
    return [view for view in views if not isinstance(view, ThemeEmbedder) or view.predictor.is_tag.any()]


def _encoder(index: StoryIndex) -> CharacterEncoder:
    return index.encoder or CharacterEncoder.shipped()


def _likeliest_first(chances: dict[str, float]) -> dict[str, float]:
    return dict(sorted(chances.items(), key=lambda item: -item[1]))
