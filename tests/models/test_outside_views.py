"""A view from outside the package, from a config file to every command."""

import json
import subprocess
import sys

import numpy as np
import pytest
import yaml

from story2vec import ContentView, Stage, Story2VecError, StoryIndex, StoryModel, StructureView, View, train
from story2vec.index.storage import pack_json
from tests.scripts import DEMO

DRAFT = DEMO / "drafts" / "salvage-rights.fountain"
MODULE = """
from pathlib import Path

import numpy as np

from story2vec import Stage, View

Path("imported").touch()


def scene_lengths(script, percentiles):
    return {"lengths": np.percentile([len(scene.speeches) for scene in script.scenes], percentiles)}


class PaceView(View):
    def __init__(self, percentiles=(25, 50, 75), power: float = 1.0):
        self.percentiles = percentiles
        self.power = power

    def stages(self):
        return (Stage.of(scene_lengths, percentiles=self.percentiles),)

    def learn(self, stories):
        self.centre_ = 0
        self.centre_ = self.embed(stories).mean(axis=0)
        return self.embed(stories)

    def embed(self, stories):
        return np.array([story.features[self.stages()[0]]["lengths"] for story in stories]) ** self.power - self.centre_

    def explain(self, stories, vectors):
        return [["has scenes", "long" if vector[-1] > 0 else "short"] for vector in vectors]
"""


def scene_count(script):
    return {"count": np.array([len(script.scenes), 1.0])}


class CountView(View):
    def __init__(self, keep=None):
        self.keep = keep

    def stages(self):
        return (Stage.of(scene_count),)

    def learn(self, stories):
        self.kept_ = object() if self.keep == "object" else np.zeros(1)
        return self.embed(stories)[: 1 if self.keep == "one row" else None]

    def embed(self, stories):
        return np.array([story.features[Stage.of(scene_count)]["count"] for story in stories])


def story2vec(folder, *arguments):
    """As the installed command runs, with the working folder not on the import path."""
    command = [sys.executable, "-P", "-m", "story2vec", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside")
    (folder / "pace.py").write_text(MODULE)
    (folder / "mine.yaml").write_text("model: {pace: {_target_: pace.PaceView, power: 0.5}, weights: {pace: 0.2}}")
    options = ["--config", "mine.yaml", "--ratings", DEMO / "ratings.csv", "--out", "model"]
    run = story2vec(folder, "train", DEMO / "scripts", "model.pace.percentiles=[10,90]", "~model.themes", *options)
    assert run.returncode == 0, run.stderr
    (folder / "imported").unlink()
    return folder


def test_it_is_saved_with_all_its_parameters(folder):
    index = StoryIndex.load(folder / "model")
    assert index.views == ("content", "genre", "structure", "pace")
    assert index.blueprint["views"]["pace"]["parameters"] == {"percentiles": [10, 90], "power": 0.5}


def test_questions_about_the_models_stories_import_nothing(folder, cli, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.syspath_prepend(folder)
    assert len(json.loads(cli("similar", "model", "cold orbit", "--by", "pace", "--json").out)) == 10
    assert "Pace in common: has scenes" in cli("compare", "model", "cold orbit", "seed ship").out
    assert "view:pace" in cli("evaluate", "model", DEMO / "ratings.csv").out
    assert cli("explore", "model", "--out", "page.html").code == 0
    assert '"pace":"Pace"' in (folder / "page.html").read_text()
    for command in ("similar", "add", "characters", "scenes"):
        outcome = cli(command, "model", DRAFT, "--trust", "other")
        assert outcome.code and "--trust pace" in outcome.err
    assert not (folder / "imported").exists()


def test_an_unseen_script_needs_trust(folder):
    run = story2vec(folder, "similar", "model", DEMO / "scripts" / "plus-one.fountain", "--by=pace", "--trust=pace")
    (folder / "imported").unlink()
    assert "1.000" in next(line for line in run.stdout.splitlines() if "plus-one" in line)


@pytest.mark.parametrize("kind", ["os.system", "story2vec.train", "story2vec.files.writing.os.system"])
def test_a_model_cannot_name_just_any_callable(demo_model, kind):
    index = StoryIndex.load(demo_model)
    index.blueprint["views"]["content"]["kind"] = kind
    with pytest.raises(Story2VecError, match=r"not part of story2vec|no view"):
        StoryIndex(dict(index.arrays) | {"blueprint": pack_json(index.blueprint)}).embed(DRAFT)


def test_train_takes_an_estimator_and_leaves_it_unfitted(tmp_path):
    views = {"count": CountView(), "structure": StructureView(4, random_state=np.random.RandomState(1))}
    index = train(DEMO / "scripts", "network=scene", model=StoryModel(views, {"count": 1, "structure": 3}))
    index.save(tmp_path / "model")
    assert not hasattr(views["count"], "kept_") and views["structure"].network is None
    assert np.array_equal(StoryIndex.load(tmp_path / "model", trust=CountView).embed(DRAFT)[1], index.embed(DRAFT)[1])
    assert yaml.safe_load((tmp_path / "model" / "config.yaml").read_text())["model"]["structure"]["dimensions"] == 4


@pytest.mark.parametrize(("view", "name"), [(CountView(), "count"), (ContentView(), "content")])
def test_a_lone_estimator_gets_a_name(view, name):
    assert train(DEMO / "scripts", model=view).views == (name,)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (CountView("object"), "CountView.kept_ is a object, which cannot be saved"),
        (CountView("one row"), "a finite row for each of 12 stories"),
        (CountView(print), "cannot be saved with"),
        ("unified", "must be a View"),
    ],
)
def test_a_view_that_breaks_the_contract_is_told_how(model, message):
    with pytest.raises(Story2VecError, match=message):
        train(DEMO / "scripts", model=model)


def test_a_view_written_in_a_notebook_runs_in_workers(tmp_path):
    run = "import story2vec; print(len(story2vec.train({!r}, 'workers=2', model=PaceView())))".format(
        str(DEMO / "scripts")
    )
    assert subprocess.check_output([sys.executable, "-c", MODULE + run], cwd=tmp_path, text=True) == "12\n"
