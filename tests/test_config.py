from pathlib import Path

import pytest
import yaml

from story2vec.config import expand_grid, load_config, options
from story2vec.errors import Story2VecError
from story2vec.models.building import build_model

ADDED = ["+model.plain._target_=story2vec.NetworkMetrics", "+model.weights.plain=0.2"]


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "my settings (2).yaml").write_text(text)
        return tmp_path / "my settings (2).yaml"

    return write


@pytest.mark.parametrize(("group", "key"), [("model", "name"), ("network", "method")])
def test_every_option_composes_and_names_itself(group, key):
    assert [load_config([f"{group}={option}"])[group][key] for option in options(group)] == options(group)


def test_the_papers_experiment():
    config = load_config(["experiment=paper"])
    assert (config["network"]["method"], config["model"]["name"], config["similarity"]) == ("scene", "unified", "paper")
    assert load_config(["experiment=paper", "model=flow"])["model"] == config["model"] | {
        "name": "flow",
        "variant": "flow",
    }


@pytest.mark.parametrize(
    "text",
    [
        "model: {name: flow, epochs: 3, depth: 1}",
        "defaults:\n  - override /model: flow\n  - _self_\nmodel: {epochs: 3, depth: 1}",
        "model: flow\nmodel.epochs: 3\nmodel.depth: 1",
    ],
)
def test_overrides_beat_the_file_which_beats_the_defaults(file, text):
    model = load_config(["model.depth=4"], file(text))["model"]
    assert (model["name"], model["epochs"], model["depth"], model["negatives"]) == ("flow", 3, 4, 5)


@pytest.mark.parametrize(
    "overrides",
    [["experiment=paper", "seed=7", "model.epochs=2"], [], ["~model.themes"], ["model=flow", *ADDED], ADDED],
)
def test_a_resolved_config_gives_itself(file, overrides):
    config = load_config(overrides)
    assert load_config([], file(yaml.safe_dump(config))) == config


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("model.epoch=3", "Did you mean model.epochs"),
        ("epochs=3", "Did you mean model.epochs"),
        ("+colour=red", "unknown config key 'colour'"),
        ("model=word2vec", "no model named 'word2vec'"),
        ("model.epochs=many", "must be a whole number"),
        ("model.name=flow", "model=flow"),
        ("seed=-1", "seed must be"),
        ("workers=0", "workers must be"),
        ("seed=1,2", "must be a whole number"),
        ("seed=(", "must be a whole number"),
        ("seed=${nothing}", "could not be applied"),
        ("hydra.run.dir=x", "unknown config key"),
        ("seed", "key=value"),
        ("model.pace.power=2", "needs its class"),
        ("model.pace._target_=nowhere.Pace", "could not be imported"),
        ("model.pace._target_=os.system", "not a class"),
        ("model.pace._target_=story2vec.ContentView", "model.weights.pace needs a value"),
        ("model.weights.pace=1", "unknown config key 'model.weights.pace'"),
        ("network.min_wieght=1", "Did you mean network.min_weight"),
    ],
)
def test_a_bad_override_is_named(override, message):
    with pytest.raises(Story2VecError, match=message):
        load_config(["model=unified", override])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sed: 1", "Did you mean seed"),
        ("- 1", "not a YAML mapping"),
        ("a: [", "not a YAML"),
        ("4", "not a YAML"),
        ("defaults: [model/flow]", "a group and its option"),
    ],
)
def test_a_bad_file_is_named(file, text, message):
    with pytest.raises(Story2VecError, match=message):
        load_config([], file(text))


def test_a_choice_on_the_command_line_beats_a_saved_config(file):
    saved = file(yaml.safe_dump(load_config(["seed=5"])))
    paper = load_config(["experiment=paper", "seed=5", "model.epochs=30"])
    assert load_config(["experiment=paper"], saved) == paper
    assert load_config(["model=metrics"], saved)["model"] == load_config(["model=metrics"])["model"]
    assert load_config(["experiment=paper", "model=default"])["model"] == load_config()["model"]


def test_null_chooses_no_experiment(file):
    assert load_config(["experiment=null"], file("experiment: paper")) == load_config()
    assert load_config([], file("defaults: [experiment: null]")) == load_config()


def test_a_grid_is_every_combination():
    assert expand_grid(["model=flow,unified", "cache=false", "seed=range(2)"]) == [
        (f"model={model}", "cache=false", f"seed={seed}") for model in ("flow", "unified") for seed in (0, 1)
    ]
    with pytest.raises(Story2VecError, match="combinations"):
        expand_grid(["seed=range(1000000000)"])


@pytest.mark.parametrize(
    "path",
    [
        "~/n.txt",
        "o'neil.txt",
        "notes (v2).txt",
        "剧本.txt",
        "a,b.txt",
        "[old] n=1.txt",
        "007",
        "[old]",
        "${x}/a",
        "{a:1}",
    ],
)
def test_a_path_works_as_typed(file, path, tmp_path, monkeypatch):
    (tmp_path / "${x}" / "a").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    config = load_config(["network=manual", f"network.file={path}"])
    assert build_model(config).views["structure"].network["file"] == str(Path(path).expanduser().absolute())
    assert load_config([], file(yaml.safe_dump(config))) == config


def test_references_are_filled_in_as_in_hydra(file, monkeypatch, tmp_path):
    monkeypatch.setenv("LISTS", str(tmp_path))
    text = "model: {name: flow, epochs: '${seed}'}\nnetwork: {method: manual, file: '${oc.env:LISTS}/a.txt'}"
    config = load_config(["seed=3"], file(text))
    assert (config["model"]["epochs"], config["network"]["file"]) == (3, str(tmp_path / "a.txt"))


def test_a_sweep_keeps_paths_as_typed():
    assert expand_grid(["network.file=my list.txt,${x}"]) == [("network.file=my list.txt",), ("network.file=${x}",)]


def test_views_are_added_and_removed():
    model = load_config([*ADDED, "~model.themes", "~model.genre", "~model.weights.genre"])["model"]
    assert list(model["weights"]) == ["content", "structure", "labels", "audience", "plain"]
    assert load_config(["model=flow", *ADDED])["model"]["weights"] == {"structure": 1, "plain": 0.2}
    assert load_config(["model=custom", ADDED[0]])["model"]["weights"] == {"plain": 1}


def test_a_seed_on_the_command_line_reaches_the_views_of_a_saved_config(file):
    model = build_model(load_config(["seed=2"], file(yaml.safe_dump(load_config(["seed=1"])))))
    assert model.views["structure"].random_state == 2


def test_removing_a_view_that_is_not_there_is_an_error():
    with pytest.raises(Story2VecError, match=r"Did you mean model\.themes"):
        load_config(["~model.theme"])


@pytest.mark.parametrize("weights", ["", "  weights: {more: 2}\n"])
def test_the_command_line_removes_a_view_that_the_file_adds(tmp_path, weights):
    (tmp_path / "own.yaml").write_text(f"model:\n  more: {{_target_: story2vec.ContentView}}\n{weights}")
    assert load_config(["~model.more"], tmp_path / "own.yaml") == load_config()


def test_a_heading_with_nothing_under_it_changes_nothing(tmp_path):
    (tmp_path / "own.yaml").write_text("model:\n#  epochs: 3\nnetwork:\n")
    assert load_config([], tmp_path / "own.yaml") == load_config()
