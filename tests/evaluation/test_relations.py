from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import precision_recall_curve, precision_score, recall_score, roc_auc_score

from story2vec.characters.relations import LabelledStory, RelationModel
from story2vec.evaluation.relations import Verdicts, agreement, leave_one_story_out, majority
from tests.characters.feud import ENEMIES, FEUD, FRIENDS


def test_figures_match_scikit_learn():
    random = np.random.default_rng(0)
    label = random.random(200) < 0.6
    score = (label + random.normal(size=200)).round(1)
    found = Verdicts(np.arange(200) // 20, label, score, score > 0.5)
    result = agreement("test", found)
    precisions, recalls, _ = precision_recall_curve(label, score)
    assert result.auc == pytest.approx(roc_auc_score(label, score))
    assert result.auc_interval[0] < result.auc < result.auc_interval[1]
    assert (result.precision, result.recall) == (precision_score(label, found.likes), recall_score(label, found.likes))
    assert result.best_precision == pytest.approx(precisions[recalls >= 0.6].max())
    baseline = agreement("majority", majority(found))
    assert (baseline.auc, baseline.precision) == pytest.approx((0.5, label.mean()))


@pytest.mark.parametrize("stories", [2, 5])
def test_a_story_is_scored_without_its_own_labels(monkeypatch, stories):
    monkeypatch.setattr("story2vec.evaluation.relations.MAX_FOLDS", 2)
    model, plain = RelationModel(), LabelledStory(FEUD, {pair: pair in FRIENDS for pair in FRIENDS + ENEMIES})
    contrary, evidence = replace(plain, likes={pair: pair in ENEMIES for pair in plain.likes}), model.observe(FEUD)
    others = [(plain, evidence)] * (stories - 1)
    first, second = (leave_one_story_out(model, [(story, evidence), *others]) for story in (plain, contrary))
    assert [one.pairs == other.pairs for one, other in zip(first, second, strict=True)] == [
        number % 2 == 0 for number in range(stories)
    ]
