"""One estimator for the three ways to tell who likes whom."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Self

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.characters.relations.conduct import Conduct
from story2vec.characters.relations.label_tables import LabelledStory
from story2vec.characters.relations.lexicon import Lexicon, read_lexicon
from story2vec.characters.relations.line_polarity import LinePolarity
from story2vec.characters.relations.markov_logic import Prior, learn
from story2vec.characters.relations.random_indexing import RandomIndexing
from story2vec.characters.relations.results import Moment, Relation, Relations, Thresholds, Timeline
from story2vec.errors import FileError, Story2VecError
from story2vec.files.text import read_text
from story2vec.files.writing import replacing
from story2vec.networks.series import read_story
from story2vec.readers import Location
from story2vec.readers.guessed_speakers import caveat_of
from story2vec.script import Script

Observed = Conduct | LinePolarity | RandomIndexing

METHODS: dict[str, type[Observed]] = {
    "conduct": Conduct,
    "markov-logic": LinePolarity,
    "random-indexing": RandomIndexing,
}
THRESHOLDS = {"conduct": Thresholds(0.4, 0.6), "random-indexing": Thresholds(0.0, 0.0)}
"""The threshold of markov-logic is each script's mean score, as published."""
HALF_LIFE = 0.15
"""The share of a script's speeches after which a scene counts half in a recent score."""
MAX_MOMENTS = 100


class RelationModel:
    """Scores how much each character likes each other. It needs no training, and `fit` learns from labels.

    Args:
        method: "conduct" (ours), "markov-logic" or "random-indexing".
        lexicon: Words' sentiment scores, or a file of them. The default is AFINN-111.
    """

    def __init__(self, method: str = "conduct", lexicon: Lexicon | Location | None = None) -> None:
        if method not in METHODS:
            raise Story2VecError(f"there is no method {method!r} for relations. Choose from: {', '.join(METHODS)}.")
        self.method = method
        self.lexicon = None if lexicon is None else read_lexicon(lexicon)
        self.weights_: dict[str, float] = _shipped_weights() if method == "conduct" else {}
        """Each rule's weight. A rule that is not here has the mean of its prior."""

    def predict(self, script: Script | Location) -> Relations:
        """Find who likes whom.

        Args:
            script: A `Script` or its path.

        Returns:
            A score and a verdict for each ordered pair.
        """
        script = read_story(script)
        return self.judge(script, self.observe(script))

    def fit(self, stories: Iterable[LabelledStory]) -> Self:
        """Learn the rules' weights from scratch, by the likelihood of the labels.

        Args:
            stories: Scripts with their labelled pairs.

        Returns:
            This model, fitted.
        """
        return self.fit_observed([(story, self.observe(story.script)) for story in stories])

    def timeline(self, script: Script | Location, source: str, target: str) -> Timeline:
        """Follow both sides of one relation through the story.

        Args:
            script: A `Script` or its path.
            source: One character, as people type the name.
            target: The other.

        Returns:
            Their scores after each scene or, in a long story, after 100 evenly spaced scenes.
        """
        script = read_story(script)
        observed, weights = self.observe(script), self._weight_vector()
        whole = self.judge(script, observed)
        relation = whole.between(source, target)
        pair = relation.source, relation.target
        rows = {side: row for side in (pair, pair[::-1]) if (row := observed.pairs.row(*side)) >= 0}
        lengths = np.array([len(scene.speeches) for scene in script.scenes])
        spoken, elapsed = np.flatnonzero(lengths), lengths.cumsum() / lengths.sum()
        moments = []
        for number in spoken[np.unique(np.linspace(0, len(spoken) - 1, MAX_MOMENTS).round().astype(int))].tolist():
            scene, past = script.scenes[number], (elapsed <= elapsed[number]).astype(float)
            so_far = observed.scores(weights, past)[0]
            recent = observed.scores(weights, past * 0.5 ** ((elapsed[number] - elapsed) / HALF_LIFE))[0]
            together = set(pair) <= set(scene.speakers())
            moments += [
                Moment(number + 1, scene.heading, *side, float(so_far[row]), float(recent[row]), together)
                for side, row in rows.items()
            ]
        return Timeline(moments, whole.thresholds, whole.caveat)

    def save(self, path: Location) -> None:
        """Write the method and its weights as JSON.

        Args:
            path: The file to write.
        """
        with replacing(path) as draft:
            saved = {"method": self.method, "weights": self.weights_}
            draft.write_text(json.dumps(saved, ensure_ascii=False, indent=2) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Location, lexicon: Lexicon | Location | None = None) -> Self:
        """Read what `save` wrote.

        Args:
            path: The file.
            lexicon: The lexicon that it was learned with, which is not saved.

        Returns:
            The model.
        """
        try:
            saved = json.loads(read_text(path))
            model = cls(saved["method"])
            model.weights_ = {rule: float(weight) for rule, weight in saved["weights"].items()}
        except FileError:
            raise
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise FileError(path, "it does not hold weights. Write them with learn-relations.") from error
        model.lexicon = None if lexicon is None else read_lexicon(lexicon)
        rules = model._rules()
        for rule, weight in model.weights_.items():
            if rule not in rules:
                raise FileError(
                    path, f"{model.method} has no rule {rule[:40]!r}. Give the lexicon it was learned with."
                )
            if not math.isfinite(weight):
                raise FileError(path, f"the weight of {rule!r} is {weight}. Give it a finite number.")
        return model

    # Reading a script is the slow part, so cross-validation does it once and calls these three.

    def observe(self, script: Script) -> Observed:
        """Gather the method's evidence.

        Args:
            script: Any script.

        Returns:
            What `fit_observed` and `judge` take.
        """
        return METHODS[self.method](script, self.lexicon)

    def fit_observed(self, stories: Sequence[tuple[LabelledStory, Observed]]) -> Self:
        """As `fit`, for scripts that have been observed.

        Args:
            stories: Each labelled story with its result from `observe`.

        Returns:
            This model, fitted.
        """
        networks, labels = [], []
        for story, observed in stories:
            if isinstance(observed, RandomIndexing):
                raise Story2VecError("random-indexing has no weights to learn. Choose conduct or markov-logic.")
            networks.append(observed.network)
            labels.append(np.zeros(len(observed.pairs)))
            for pair, likes in story.likes.items():
                if (row := observed.pairs.row(*pair)) >= 0:
                    labels[-1][row] = 1 if likes else -1
        if not all(any(sign in own for own in labels) for sign in (1, -1)):
            raise Story2VecError("learning needs a pair who like and a pair who dislike, each speaking in one scene.")
        rules = self._rules()
        learned = zip(rules, learn(networks, labels, rules.values()).round(3).tolist(), strict=True)
        self.weights_ = {rule: weight for rule, weight in learned if weight or rules[rule].mean}
        return self

    def judge(self, script: Script, observed: Observed) -> Relations:
        """As `predict`, for a script that has been observed.

        Args:
            script: The script.
            observed: Its result from `observe`.

        Returns:
            A score and a verdict for each ordered pair.
        """
        scores, evidence = observed.scores(self._weight_vector(), np.ones(len(script.scenes)))
        thresholds = THRESHOLDS.get(self.method, Thresholds(*[float(scores.mean())] * 2))
        pairs, cast = observed.pairs, script.cast()
        relations = [
            Relation(
                pairs.characters[pairs.source[row]],
                pairs.characters[pairs.target[row]],
                score,
                score > thresholds.likes_above,
                score < thresholds.dislikes_below,
                int(pairs.shared_scenes[row]),
                {name: float(values[row]) for name, values in evidence.items()},
            )
            for row, score in enumerate(scores.tolist())
        ]
        rank = {name: position for position, name in enumerate(cast)}
        relations.sort(key=lambda pair: (rank[pair.source], rank[pair.target]))
        return Relations(script.title, self.method, thresholds, cast, relations, caveat_of(script))

    def _rules(self) -> Mapping[str, Prior]:
        return METHODS[self.method].rules(self.lexicon)

    def _weight_vector(self) -> FloatArray:
        return np.array([self.weights_.get(rule, prior.mean) for rule, prior in self._rules().items()])


def find_relations(
    script: Script | Location, method: str = "conduct", *, lexicon: Lexicon | Location | None = None
) -> Relations:
    """Find who likes whom, by a method's default weights.

    Args:
        script: A `Script` or its path.
        method: "conduct" (ours), "markov-logic" or "random-indexing".
        lexicon: Words' sentiment scores, or a file of them. The default is AFINN-111.

    Returns:
        A score and a verdict for each ordered pair.
    """
    return RelationModel(method, lexicon).predict(script)


def _shipped_weights() -> dict[str, float]:
    """benchmarks/relations.py learns these from the pairs that films' parts imply, and from labelled plays."""
    return json.loads(Path(__file__).with_name("conduct.json").read_text(encoding="utf-8"))["weights"]
