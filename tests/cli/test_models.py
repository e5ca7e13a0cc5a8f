import csv
import json
import shutil

import pytest
import yaml

from tests.scripts import DEMO

DRAFT = next((DEMO / "drafts").iterdir())


def rows(path):
    return list(csv.reader(path.read_text().splitlines()))


def test_train_takes_paths_and_settings_in_any_order_and_saves_the_config(cli, tmp_path):
    scripts = shutil.copytree(DEMO / "scripts", tmp_path / "year=1999 [o'brien, j]")
    (scripts / "blank.txt").touch()
    (tmp_path / "mine.yaml").write_text("model: flow\nseed: 3")
    outcome = cli(
        "train", "model.depth=1", scripts, "--out", tmp_path / "m", "--config", tmp_path / "mine.yaml", "seed=4"
    )
    config = yaml.safe_load((tmp_path / "m" / "config.yaml").read_text())
    assert (outcome.code, outcome.out) == (0, "")
    assert "blank.txt: it is empty" in outcome.err
    assert (config["model"]["name"], config["model"]["depth"], config["seed"]) == ("flow", 1, 4)


@pytest.mark.parametrize("story", ["cold-orbit", "COLD ORBIT (2021)", DRAFT])
def test_similar_lists_the_best_first(cli, demo_model, story):
    matches = json.loads(cli("similar", demo_model, story, "-k", 3, "--json").out)
    assert len(matches) == 3
    assert matches[0].keys() >= {"id", "title", "score"}
    assert matches[0]["score"] >= matches[1]["score"] >= matches[2]["score"]
    assert matches[0]["title"] in cli("similar", demo_model, story).out


def test_score_keeps_the_order_and_leaves_unknown_stories_empty(cli, demo_model, tmp_path):
    (tmp_path / "pairs.csv").write_text("a,b\nplus-one,cold-orbit\n=1+1,plus-one\nplus-one,plus-one\n")
    assert cli("score", demo_model, tmp_path / "pairs.csv", "--out", tmp_path / "scores.csv").code == 0
    header, first, missing, same = rows(tmp_path / "scores.csv")
    assert (header, first[:2], missing) == (["a", "b", "score"], ["plus-one", "cold-orbit"], ["'=1+1", "plus-one", ""])
    assert float(first[2]) < float(same[2]) == pytest.approx(1)


def test_embed_and_export_write_the_same_columns(cli, demo_model, tmp_path):
    cli("embed", demo_model, DRAFT, "--out", tmp_path / "new.csv", "--by", "structure")
    cli("export", demo_model, "--out", tmp_path / "own.csv", "--by", "structure")
    new, own = rows(tmp_path / "new.csv"), rows(tmp_path / "own.csv")
    assert (new[0], new[1][0], len(new), len(own)) == (own[0], DRAFT.stem, 2, 13)


def test_add_makes_a_script_known(cli, demo_model, tmp_path):
    model = shutil.copytree(demo_model, tmp_path / "model")
    assert cli("add", model, DRAFT).code == 0
    assert json.loads(cli("similar", model, DRAFT, "--json").out)[0]["id"] == DRAFT.stem


def test_evaluate_gives_strict_json(cli, demo_model):
    model = json.loads(cli("evaluate", demo_model, DEMO / "ratings.csv", "--json").out)[0]
    assert (model["method"], model["ratings"], model["pairs"], model["auc"]) == ("model", "ratings", 66, None)


def test_sweep_prints_a_row_a_combination(cli):
    outcome = cli("sweep", DEMO / "scripts", "--ratings", DEMO / "ratings.csv", "model=flow,metrics", "seed=0,1")
    assert outcome.out.count("model=") == 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("similar MODEL cold-orbet", 'Did you mean "Cold Orbit (2021)"'),
        ("similar MODEL missing.pdf", "no such file"),
        ("similar MODEL plus-one --by colour", "no view 'colour'"),
        ("similar MODEL plus-one -k 0", "1 or more"),
        ("similar DATA plus-one", "not a model"),
        ("similar NEW plus-one", "no such model"),
        ("train DATA/scripts --out DATA", "not a model"),
        ("train DATA/scripts --out NEW colour=red", "unknown config key"),
        ("train DATA/scripts --out NEW --ratings DATA/ratings.csv DATA/ratings.csv", "Repeat --ratings"),
        ("train DATA/scripts --out NEW --labels DATA/metadata.csv DATA/metadata.csv", "Repeat --labels"),
        ("score MODEL DATA/ratings.csv --out NEW/scores.xlsx", "writes CSV"),
        ("train DATA/drafts --out NEW --metadata DATA/metadata.csv", "names none of the scripts"),
        ("train --out NEW", "no scripts"),
        ("export MODEL --out MODEL/model.npz", "would be lost"),
        ("score MODEL DATA/ratings.csv --out DATA/ratings.csv", "would be lost"),
        ("embed MODEL DATA/scripts --out DATA/scripts/half-shares.csv", "would be lost"),
        ("evaluate MODEL", "no ratings"),
        ("add DATA DATA/drafts", "not a model"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(cli, demo_model, tmp_path, arguments, message):
    places = {"MODEL": shutil.copytree(demo_model, tmp_path / "m"), "DATA": shutil.copytree(DEMO, tmp_path / "d")}
    places["NEW"] = tmp_path / "new"
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    outcome = cli(
        *(
            f"{places.get(head, head)}{slash}{tail}"
            for head, slash, tail in (a.partition("/") for a in arguments.split())
        )
    )
    assert outcome.code != 0
    assert message in outcome.err
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before
