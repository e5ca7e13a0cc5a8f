"""How well a method agrees with labels that it has not learned from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from story2vec.arrays import BoolArray, FloatArray, IntArray
from story2vec.characters.relations.label_tables import LabelledStory
from story2vec.characters.relations.model import Observed, RelationModel
from story2vec.characters.relations.results import Relations
from story2vec.errors import Story2VecError
from story2vec.evaluation.agreement import RESAMPLES, interval, rank_agreement
from story2vec.parallel import in_threads
from story2vec.progress import track

MIN_RECALL = 0.6
MAX_FOLDS = 40
"""A fit for every story would take time that grows with the square of their number."""


class Verdicts(NamedTuple):
    """One row for each label of an ordered pair that has a score."""

    story: IntArray
    label: BoolArray
    score: FloatArray
    likes: BoolArray


class LabelAgreement(NamedTuple):
    method: str
    labels: int
    auc: float
    auc_interval: tuple[float, float]
    """The 95% interval, from resampling whole stories."""
    precision: float
    """The precision of "likes" at the method's own threshold, which `recall` and `accuracy` use too."""
    precision_interval: tuple[float, float]
    recall: float
    accuracy: float
    best_precision: float
    """The best precision at a recall of `MIN_RECALL` or more. It is optimistic, since these labels chose it."""


def leave_one_story_out(model: RelationModel, observed: Sequence[tuple[LabelledStory, Observed]]) -> list[Relations]:
    """Each story's relations, by weights learned from other stories alone. Past `MAX_FOLDS`, several share a fold.

    Args:
        model: Its method and lexicon are used, and it is left as it is.
        observed: Each labelled story with its result from `model.observe`.
    """
    if len(observed) < 2:
        raise Story2VecError("leaving one story out takes two or more labelled stories.")
    folds = min(len(observed), MAX_FOLDS)

    def fitted_without(fold: int) -> RelationModel:
        others = [pair for number, pair in enumerate(observed) if number % folds != fold]
        return RelationModel(model.method, model.lexicon).fit_observed(others)

    with threadpool_limits(1, "blas"):
        learners = list(track(in_threads(fitted_without, range(folds)), "Leaving out each story", folds))
    return [learners[n % folds].judge(story.script, evidence) for n, (story, evidence) in enumerate(observed)]


def verdicts(stories: Sequence[LabelledStory], predicted: Sequence[Relations]) -> Verdicts:
    """Line up labels and scores, for the pairs who speak in one scene: those that every method scores."""
    rows = [
        (number, label, relation.score, relation.likes)
        for number, (story, relations) in enumerate(zip(stories, predicted, strict=True))
        for pair, label in story.likes.items()
        if (relation := relations.by_pair.get(pair)) and relation.scenes
    ]
    if not rows:
        raise Story2VecError("no labelled pair speaks in one scene, so there is nothing to compare.")
    return Verdicts(*map(np.array, zip(*rows, strict=True)))


def majority(found: Verdicts) -> Verdicts:
    """The baseline that gives every pair the commoner label."""
    return found._replace(score=np.zeros(len(found.label)), likes=np.full(len(found.label), found.label.mean() >= 0.5))


def agreement(method: str, found: Verdicts) -> LabelAgreement:
    """A figure that the labels cannot give, such as AUC where all agree, is NaN."""
    stories, story = np.unique(found.story, return_inverse=True)
    draws = np.random.default_rng(0).multinomial(len(stories), np.full(len(stories), 1 / len(stories)), RESAMPLES)
    # The first row counts each label once, and each other row is a resample. One story cannot be resampled.
    counts = np.vstack([np.ones(len(stories)), draws[: RESAMPLES if len(stories) > 1 else 0]])
    # A label belongs to one story, so it is paired with an extra one that is always drawn once.
    with_extra, extra = np.vstack([counts.T, np.ones(len(counts))]), np.full(len(story), len(stories))
    auc, counts = rank_agreement(found.score, found.label.astype(float), story, extra, with_extra)[1], counts[:, story]
    with np.errstate(invalid="ignore"):
        hits = counts @ (found.label & found.likes)
        precision, recall = hits / (counts @ found.likes), hits[0] / found.label.sum()
    level = np.unique(-found.score, return_inverse=True)[1]
    liked, chosen = np.bincount(level, found.label).cumsum(), np.bincount(level).cumsum()
    return LabelAgreement(
        method,
        len(found.label),
        float(auc[0]),
        interval(auc[1:]),
        float(precision[0]),
        interval(precision[1:]),
        float(recall),
        float(np.mean(found.label == found.likes)),
        float((liked / chosen)[liked >= MIN_RECALL * liked[-1]].max()),
    )
