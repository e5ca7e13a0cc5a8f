"""The `labels` and `themes` views."""

from collections.abc import Sequence

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.built_in import pretrained_state
from story2vec.corpus.story import Story
from story2vec.errors import UnsupportedCorpusError
from story2vec.metadata.labels import Labels
from story2vec.metadata.supervision import UNSUPERVISED, Supervision
from story2vec.models.labels.fitting import fit_predictor
from story2vec.models.labels.label_embedder import ERAS, YEAR, LabelEmbedder, ThemeEmbedder, fingerprints, years_of
from story2vec.models.labels.scores import LabelScore, label_scores
from story2vec.models.seeds import RandomStateLike, draw_seed
from story2vec.models.text.languages import mostly_english
from story2vec.models.view import SupervisedView

TAG_CENTRE = 0.75
"""Tags are centred by this share of their frequency's root. At 1, stories would be alike for tags that both lack."""
ANCHOR = 0.5
"""A constant beside the numbers, without which the cosine would see only their direction from the mean."""
LIKELY = 0.5
MARKED_DEVIATIONS = 1.0


class LabelView(LabelEmbedder, SupervisedView):
    """A story's labels: those that a table gives it, and those that its words predict.

    It learns from the `labels` given to `train` or `fit`. A story with neither labels nor known words gets zeros.

    Args:
        words: The size of the vocabulary.
        basis: What is shown beside a label from the table, such as "model-labelled". Empty for facts.
        era: Whether to learn from the stories' years too, so that those of one period are a little nearer.
        random_state: Deals the folds of the cross-validation.

    Attributes:
        scores_: (labels, 3) each label's cross-validated r, or AUC for a tag, and the ends of its 95% interval.
    """

    caption = "Labels"

    def __init__(
        self, words: int = 20_000, basis: str = "", era: bool = False, random_state: RandomStateLike = 0
    ) -> None:
        self.words = words
        self.basis = basis
        self.era = era
        self.random_state = random_state

    @property
    def needs(self) -> str:
        return "labels"

    def learn(self, stories: Sequence[Story], supervision: Supervision = UNSUPERVISED) -> FloatArray:
        self.check_ranges(words=(10, 200_000))
        if supervision.labels is None:
            raise UnsupportedCorpusError("it learns from a table of labels, and none was given.")
        labels = _with_years(supervision.labels, stories) if self.era else supervision.labels
        predictor, held_out = fit_predictor(stories, labels, self.words, draw_seed(self.random_state))
        self.restore(predictor.state(""))
        self.scores_ = label_scores(labels, held_out)

        mean, spread = np.nanmean(labels.values, axis=0), np.maximum(np.nanstd(labels.values, axis=0), 1e-6)
        self.centre_ = np.where(labels.is_tag, TAG_CENTRE * np.sqrt(np.abs(mean)), mean)
        self.scale_ = np.where(labels.is_tag, np.sqrt(spread), spread)
        self.bounds_ = np.array([np.nanmin(labels.values, axis=0), np.nanmax(labels.values, axis=0)])
        self.marks_ = np.where(labels.is_tag, LIKELY, mean + MARKED_DEVIATIONS * spread)
        self.anchor_ = np.full(int(self._numbers.any()), ANCHOR * np.sqrt(self._numbers.sum()))
        keys = fingerprints(stories)
        order = np.flatnonzero(supervision.labels.known)
        order = order[np.argsort(keys[order], kind="stable")]
        self.fingerprints_, self.known_ = keys[order], labels.values[order].astype(np.float32)
        return self.embed(stories)

    def label_scores(self) -> list[LabelScore]:
        """How well each label of the table was predicted in cross-validation.

        Returns:
            A score with its interval for each label, numbers first.
        """
        names, is_tag = self.predictor.names.tolist(), self.predictor.is_tag
        counts = np.where(is_tag, self.known_ == 1, ~np.isnan(self.known_)).sum(axis=0).tolist()
        return [
            LabelScore(names[n], counts[n], "AUC" if is_tag[n] else "r", *self.scores_[n].tolist())
            for n in np.argsort(is_tag, kind="stable")
            if len(self.scores_) and names[n] != YEAR
        ]


class ThemeView(ThemeEmbedder, LabelView):
    """A story's subjects, tone and period, predicted from its words as `en-films` has learned to.

    That model learned from model-labelled descriptions of films. A story that is not in English gets zeros.

    Args:
        pretrained: Whether to take what `en-films` learned. If not, it learns from labels as a `LabelView` does.
        words: The size of the vocabulary. Like the rest, it matters only without `pretrained`.
        basis: What is shown beside a label from the table, such as "model-labelled".
        era: Whether to learn from the stories' years too.
        random_state: Deals the folds of the cross-validation.
    """

    caption = "Themes"

    def __init__(
        self,
        pretrained: bool = True,
        words: int = 20_000,
        basis: str = "",
        era: bool = True,
        random_state: RandomStateLike = 0,
    ) -> None:
        super().__init__(words, basis, era, random_state)
        self.pretrained = pretrained

    @property
    def needs(self) -> str:
        return "" if self.pretrained else "labels"

    def learn(self, stories: Sequence[Story], supervision: Supervision = UNSUPERVISED) -> FloatArray:
        if not self.pretrained:
            return super().learn(stories, supervision)
        if not mostly_english(stories):
            raise UnsupportedCorpusError("it reads English, and too few of the stories are in English.")
        state = pretrained_state("themes")
        self.restore(state | {name: state[name][:0] for name in ("fingerprints_", "known_", "scores_")})
        return self.embed(stories)


def _with_years(labels: Labels, stories: Sequence[Story]) -> Labels:
    years = np.clip(years_of(stories), ERAS[0], ERAS[-1])
    if len(np.unique(years[labels.known & ~np.isnan(years)])) < 2:
        return labels
    values = np.column_stack([labels.values, np.where(labels.known, years, np.nan)])
    return labels._replace(names=[*labels.names, YEAR], values=values, is_tag=np.append(labels.is_tag, False))
