"""Fitting a `Predictor`, with the cross-validation that calibrates it and measures it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from story2vec.arrays import BoolArray, FloatArray, IntArray
from story2vec.corpus.story import Story
from story2vec.errors import UnsupportedCorpusError
from story2vec.metadata.labels import Labels
from story2vec.models.labels.predictor import Predictor, cue_rates, rbf
from story2vec.models.labels.ridge import Ridge, kernel_ridge, platt_scaling
from story2vec.models.text.copies import copy_groups
from story2vec.models.text.languages import in_english
from story2vec.models.text.rows import Row, rows_of
from story2vec.models.text.vocabulary import min_coverage, shared_words, tfidf_matrix

MIN_STORIES = 5
FOLDS = 5
MAX_LANDMARKS = 2000
IDF_POWER = 0.25
"""Common words carry tone, so they are turned down far less than in a search."""
EXCERPTS = (0.3, 0.1, 0.03)
"""The shares of a script for which the effect of length is measured, and taken out."""
WORD_PENALTY, KERNEL_PENALTY = 0.3, 2.5
CUE_PRIOR = 10_000
CUE_SHARE = 0.35
"""The spread of a tag's cues, against that of what its examples teach."""
NUMBER_GAIN = 2.0
"""A number says more of a story than one tag does, so it counts for more in the second layer's distances."""
GAMMA, SKIP = 0.7, 0.5
MIN_ENGLISH_SHARE = 0.98
"""A predictor that learned from this share of English stories reads no others."""


class Fitted(NamedTuple):
    predictor: Predictor
    held_out: FloatArray
    """(stories, labels) predictions by fits that saw neither the story nor its drafts. NaN for those not used."""


class _Layers(NamedTuple):
    """Both layers, for labels with mean 0 and variance 1."""

    first: Ridge
    cue_scale: FloatArray
    metric: FloatArray
    landmarks: FloatArray
    second: Ridge

    def __call__(self, kernel: FloatArray, cues: FloatArray) -> FloatArray:
        hidden = kernel @ self.first.weights + self.first.intercept + cues * self.cue_scale
        return SKIP * hidden + rbf(hidden * self.metric, self.landmarks) @ self.second.weights + self.second.intercept


def fit_predictor(stories: Sequence[Story], labels: Labels, words: int, seed: int) -> Fitted:
    """Learn the labels from the words of the stories that have some.

    Args:
        stories: The whole corpus, which chooses the vocabulary.
        labels: A row for each of them.
        words: The size of the vocabulary.
        seed: Deals the folds.

    Raises:
        UnsupportedCorpusError: If too few stories have both words and labels.
    """
    vocabulary, random = shared_words(stories, words), np.random.default_rng(seed)
    counted, idf = rows_of(stories, vocabulary.keys), vocabulary.idf**IDF_POWER
    threshold = min_coverage(counted)
    used = random.permutation(np.flatnonzero((np.array([row.coverage for row in counted]) > threshold) & labels.known))
    examples, counted, values = [stories[n] for n in used], [counted[n] for n in used], labels.values[used]
    groups = copy_groups(examples) if len(used) else used
    if len(np.unique(groups)) < MIN_STORIES:
        raise UnsupportedCorpusError(f"fewer than {MIN_STORIES} different stories have both labels and words.")

    rows, length_axes = tfidf_matrix(counted, idf), _length_axes(counted[:MAX_LANDMARKS], idf, random)
    landmarks = rows[:MAX_LANDMARKS].toarray()
    landmarks -= landmarks @ length_axes @ length_axes.T
    landmarks /= max(np.square(landmarks).sum(axis=1).mean(), 1e-9)
    kernel = np.vstack([rows[n : n + 1000].toarray() @ landmarks.T for n in range(0, len(used), 1000)]).astype(float)

    cues = np.zeros((len(idf), 0), np.uint8) if labels.cues is None else labels.cues(vocabulary.words)
    rates, lengths = cue_rates(examples, counted, cues)
    to_labels = np.eye(cues.shape[1], len(labels.names)) / np.maximum(rates.std(axis=0), 1e-9)[:, None]
    cue_scores = (rates - rates.mean(axis=0)) @ to_labels * lengths / (lengths + CUE_PRIOR)

    known = np.ma.masked_invalid(values)
    mean, spread = known.mean(axis=0).filled(0), np.maximum(known.std(axis=0).filled(0), 1e-6)
    targets = (values - mean) / spread
    held_out = _cross_validated(kernel, cue_scores, targets, labels.is_tag, groups % FOLDS)
    slope, intercept = spread.copy(), mean.copy()
    slope[labels.is_tag], intercept[labels.is_tag] = platt_scaling(held_out[:, labels.is_tag], values[:, labels.is_tag])

    layers = _fit_layers(kernel, cue_scores, targets, labels.is_tag)
    word_weights = landmarks.T @ layers.first.weights.astype(np.float32)
    steps = np.maximum(np.abs(word_weights).max(axis=0), 1e-9) / 127
    predictor = Predictor(
        names=np.array(labels.names),
        is_tag=labels.is_tag,
        keys=vocabulary.keys,
        idf=idf,
        min_coverage=np.array(threshold),
        needs_english=np.array(in_english(examples).mean() > MIN_ENGLISH_SHARE),
        word_weights=np.rint(word_weights / steps).astype(np.int8),
        word_steps=steps,
        cues=cues,
        cue_means=rates.mean(axis=0),
        cue_prior=np.array(CUE_PRIOR, float),
        cue_weights=(to_labels * layers.cue_scale).astype(np.float32),
        bias=layers.first.intercept,
        skip=SKIP * slope,
        metric=layers.metric,
        landmarks=layers.landmarks.astype(np.float16),
        kernel_weights=(layers.second.weights * slope).astype(np.float32),
        offset=layers.second.intercept * slope + intercept,
    )
    predictions, outputs = np.full(labels.values.shape, np.nan), held_out * slope + intercept
    predictions[used] = np.where(labels.is_tag, expit(outputs), outputs)
    return Fitted(predictor, predictions)


def _fit_layers(kernel: FloatArray, cues: FloatArray, targets: FloatArray, is_tag: BoolArray) -> _Layers:
    first = kernel_ridge(kernel, targets, WORD_PENALTY)
    # The second layer learns from leave-one-out predictions, which are as poor as those for unseen stories.
    cue_scale = CUE_SHARE * first.left_out.std(axis=0)
    hidden, gains = first.left_out + cues * cue_scale, np.where(is_tag, 1, NUMBER_GAIN)
    metric = gains * np.sqrt(GAMMA / max(np.square(hidden * gains).sum(axis=1).mean(), 1e-9))
    landmarks = (hidden * metric)[: kernel.shape[1]]
    second = kernel_ridge(rbf(hidden * metric, landmarks), targets - SKIP * hidden, KERNEL_PENALTY)
    return _Layers(first, cue_scale, metric, landmarks, second)


def _cross_validated(
    kernel: FloatArray, cues: FloatArray, targets: FloatArray, is_tag: BoolArray, folds: IntArray
) -> FloatArray:
    predictions = np.zeros(targets.shape)
    for fold in np.unique(folds):
        tested = folds == fold
        seen = kernel[:, ~tested[: kernel.shape[1]]]
        layers = _fit_layers(seen[~tested], cues[~tested], targets[~tested], is_tag)
        # The other folds' mean is low where this one's is high, which would pass for a negative correlation.
        others_mean = np.ma.masked_invalid(targets[~tested]).mean(axis=0).filled(0)
        predictions[tested] = layers(seen[tested], cues[tested]) - others_mean
    return predictions


def _length_axes(rows: Sequence[Row], idf: FloatArray, random: np.random.Generator) -> FloatArray:
    """The directions (words, axes) of the mean script and of its mean excerpts. The predictor is blind to them."""
    means = [tfidf_matrix(rows, idf).mean(axis=0)]
    for share in EXCERPTS if len(rows) >= 100 else ():  # the mean of a few scripts is not yet that of all
        excerpts = [row._replace(counts=random.binomial(row.counts.astype(int), share) * 1.0) for row in rows]
        means.append(tfidf_matrix(excerpts, idf).mean(axis=0))
    return np.linalg.qr(np.array(means, np.float32).T).Q
