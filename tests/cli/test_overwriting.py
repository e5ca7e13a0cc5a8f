"""The one rule for outputs, through every command that writes."""

import shutil

import numpy as np
import pytest
from matplotlib.figure import Figure

from story2vec import Story2VecError, extract_network, overwriting, read_script, write_vectors
from story2vec.networks.exports import write_network
from tests.conftest import ROOT

DATA = ROOT / "data"
SCRIPT = DATA / "scripts" / "cold-orbit.fountain"
VECTORS = (".csv", ".txt", ".vec", ".bin", ".kv", ".npz", ".npy", ".tsv")
MEANS = "a,b,score\nx,y,3.6666666666666665\nx,z,4.5\n"
COMMANDS = [
    *((["export", "MODEL", "--out"], suffix) for suffix in VECTORS),
    *((["network", SCRIPT, "--out"], suffix) for suffix in (".csv", ".graphml", ".gexf", ".png", ".svg", ".pdf")),
    (["embed", "MODEL", SCRIPT, "--out"], ".txt"),
    (["score", "MODEL", DATA / "ratings.csv", "--out"], ".csv"),
    (["characters", "MODEL", "--out"], ".csv"),
    (["scenes", "MODEL", "--out"], ".npz"),
    (["explore", "MODEL", "--out"], ".html"),
    (["parties", SCRIPT, "--plot"], ".pdf"),
    (["relations", SCRIPT, "--plot"], ".svg"),
]


@pytest.mark.parametrize(("command", "suffix"), COMMANDS)
def test_a_command_replaces_its_own_output_and_no_other_unless_forced(cli, demo_model, tmp_path, command, suffix):
    out = shutil.copyfile(SCRIPT, tmp_path / f"mine{suffix}")
    command = [*(demo_model if word == "MODEL" else word for word in command), out]
    refusal = cli(*command)
    assert refusal.code == 1
    assert "--force" in refusal.err
    assert out.read_bytes() == SCRIPT.read_bytes()
    assert cli(*command, "--force").code == 0
    assert out.read_bytes() != SCRIPT.read_bytes()
    assert cli(*command).code == 0


def test_a_name_forgotten_before_a_glob_loses_nothing(cli, demo_model, tmp_path):
    first, second = (shutil.copyfile(SCRIPT, tmp_path / name) for name in ("a.txt", "b.txt"))
    assert cli("embed", demo_model, "--out", first, second).code == 1
    assert first.read_bytes() == SCRIPT.read_bytes()


@pytest.mark.parametrize("table", ["id,title\nx,X\n", "a,b,score\nx,y,0.8\nx,z,0.25\n", "a,b,score\nx,y,4\n", MEANS])
def test_metadata_and_ratings_are_not_taken_for_results(cli, demo_model, tmp_path, table):
    (out := tmp_path / "table.csv").write_text(table)
    for command in (["export", demo_model], ["score", demo_model, DATA / "ratings.csv"], ["network", SCRIPT]):
        assert cli(*command, "--out", out).code == 1
    assert out.read_text() == table


def test_scores_above_one_are_replaced(cli, demo_model, tmp_path):
    (out := tmp_path / "scores.csv").write_text("a,b,score\nx,y,2.7182817459106445\nx,z,-11.313708305358887\n")
    assert cli("score", demo_model, DATA / "ratings.csv", "--out", out).code == 0


def test_a_network_with_the_callers_attributes_is_replaced(tmp_path):
    network = extract_network(read_script(SCRIPT))
    for side in ("crew", "station"):
        write_network(network, tmp_path / "cast.graphml", {"side": dict.fromkeys(network.characters, side)})
    assert "station" in (tmp_path / "cast.graphml").read_text()


def test_files_of_the_same_format_by_others_are_kept(cli, demo_model, tmp_path):
    other = shutil.copytree(demo_model, tmp_path / "other")
    np.save(tmp_path / "mine.npy", np.ones((2, 2), np.float32))
    (tmp_path / "side.metadata.tsv").write_text("id\tnotes\n")
    for out in (other / "model.npz", tmp_path / "mine.npy", tmp_path / "side.tsv"):
        assert "left alone" in cli("export", demo_model, "--out", out).err
    assert not (tmp_path / "side.tsv").exists()
    for suffix in (".png", ".svg", ".pdf"):
        Figure().savefig(out := tmp_path / f"mine{suffix}")
        assert "left alone" in cli("network", SCRIPT, "--out", out).err


def test_an_output_folder_keeps_the_users_files(cli, tmp_path):
    command = ["extraction", "simulate", DATA / "series" / "interactions.txt", "--episodes", 20, "--out", tmp_path]
    (tmp_path / "episodes.csv").write_text("id,title\n")
    assert "left alone" in cli(*command).err
    assert [path.name for path in tmp_path.iterdir()] == ["episodes.csv"]


def test_an_output_folder_can_be_written_again_with_other_methods(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("story2vec.report.extraction.plot_comparison", lambda *_: None)  # Its plots are slow.
    for methods in ("cooccurrence", "listeners,scene"):
        inputs = [DATA / "series" / "interactions.txt", DATA / "series" / "lost-property.csv"]
        assert cli("extraction", "compare", *inputs, "--method", methods, "--out", tmp_path).code == 0


def test_force_never_replaces_an_input(cli, demo_model, tmp_path):
    script = shutil.copyfile(SCRIPT, tmp_path / "a.txt")
    assert "also an input" in cli("embed", demo_model, script, "--out", script, "--force").err


def test_python_calls_follow_the_rule(tmp_path):
    (out := tmp_path / "a.csv").write_text("id,title\n")
    with pytest.raises(Story2VecError, match="overwriting"):
        write_vectors(out, ["x"], np.ones((1, 2)))
    with overwriting():
        write_vectors(out, ["x"], np.ones((1, 2)))
    write_vectors(out, ["x"], np.ones((1, 1)))
    assert out.read_text() == "id,d0\nx,1.0\n"


def test_a_dash_prints_the_table(cli, demo_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("score", demo_model, DATA / "ratings.csv", "--out", "-").out.startswith("a,b,score\n")
    assert cli("export", demo_model, "--out", "-").out.startswith("id,d0,")
    assert cli("network", SCRIPT, "--out", "-").out.startswith("source,target,weight\n")
    assert not list(tmp_path.iterdir())
