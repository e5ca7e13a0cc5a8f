import csv

import numpy as np
import pytest
from scipy.stats import spearmanr

from story2vec import StoryIndex, StoryModel, evaluate, sweep, train
from story2vec.corpus import jobs
from tests.scripts import DEMO

RATINGS, METADATA = DEMO / "ratings.csv", DEMO / "metadata.csv"
ROWS = list(csv.DictReader(RATINGS.read_text().splitlines()))


def test_the_model_stands_beside_the_baselines(demo_model):
    index = StoryIndex.load(demo_model)
    results = {result.method: result for result in evaluate(index, RATINGS)}
    assert {"model", "genre", "graph2vec", "metrics", "constant"} <= results.keys()

    rated = [float(row["similarity"]) for row in ROWS]
    genres = {entry.id: set(entry.genres) for entry in index.catalog}
    jaccard = [len(genres[row["a"]] & genres[row["b"]]) / len(genres[row["a"]] | genres[row["b"]]) for row in ROWS]
    scores = index.score([(row["a"], row["b"]) for row in ROWS])
    assert results["genre"].spearman == pytest.approx(spearmanr(jaccard, rated).statistic)
    assert results["model"].spearman == pytest.approx(spearmanr(scores, rated).statistic)
    low, high = results["model"].spearman_interval
    assert low < results["model"].spearman < high
    assert not results["model"].cross_validated


def test_pairs_by_title_and_year_and_those_that_do_not_match(demo_model, tmp_path):
    (tmp_path / "pairs.csv").write_text(
        "title_1,year_1,title_2,year_2,rating\n"
        "cold orbit,2021,seed ship,2023,yes\n"
        "cold orbit,2021,plus one,2020,no\n"
        "cold orbit,1950,plus one,2020,no\n"
    )
    (result,) = evaluate(StoryIndex.load(demo_model), tmp_path / "pairs.csv", baselines=False)
    assert (result.pairs, result.unmatched, result.auc) == (2, 1, 1.0)


def test_a_blend_that_memorised_its_ratings_gains_nothing(monkeypatch, tmp_path):
    def memorise(self, vectors, ratings=()):
        table = np.eye(12) * 100
        for rated in ratings:
            table[rated.a, rated.b] = table[rated.b, rated.a] = rated.value
        return np.linalg.cholesky(table) / 10

    monkeypatch.setattr(StoryModel, "learn_blend", memorise)
    index = train(DEMO / "scripts", ratings=RATINGS)
    scores = index.score([(row["a"], row["b"]) for row in ROWS])
    assert spearmanr(scores, [float(row["similarity"]) for row in ROWS]).statistic > 0.8
    (result,) = evaluate(index, RATINGS, baselines=False)
    assert result.cross_validated
    assert not abs(result.spearman) > 0.01

    lists = tmp_path / "lists.csv"
    lists.write_text("a,b\n" + "".join(f"{id},{index.most_similar(id, k=1)[0].id}\n" for id in index.ids))
    (result,) = evaluate(index, lists, baselines=False, k=1)
    assert result.cross_validated and result.recall < 0.5


def test_a_sweep_reads_each_script_once_and_ranks_like_separate_runs(monkeypatch):
    run, read = jobs.run_job, []
    monkeypatch.setattr(jobs, "run_job", lambda job: read.append(len(job.stages)) or run(job))
    trials = sweep(DEMO / "scripts", "model=flow,denouement", "model.depth=1,2", "cache=false", ratings=RATINGS)
    assert read == [5] * 12  # the network, the statistics, the cast, and the roles at each depth
    assert [trial.score for trial in trials] == sorted((trial.score for trial in trials), reverse=True)
    (alone,) = evaluate(train(DEMO / "scripts", *trials[-1].overrides), RATINGS, baselines=False)
    assert alone.spearman == trials[-1].score
