import json

import networkx as nx
import pytest

TABLE = "episode,scene,speaker,text\n1,1,Ann,Hi.\n1,1,Bo,Hi.\n1,1,Ann,So.\n1,1,$x^$,No.\n2,1,Ann,Hi.\n2,1,Bo,Hi.\n"


@pytest.fixture
def script(tmp_path):
    (tmp_path / "show.csv").write_text(TABLE)
    return tmp_path / "show.csv"


def test_edges_by_a_named_method(cli, script, tmp_path):
    assert cli("network", script, "network=adjacent", "--episode", "2", "--out", tmp_path / "e.csv").code == 0
    assert (tmp_path / "e.csv").read_text() == "source,target,weight\nAnn,Bo,1\nBo,Ann,1\n"


def test_episodes_are_joined(cli, script, tmp_path):
    assert "Joining 2 episodes" in cli("network", script, "--out", tmp_path / "a.gexf", "network=cooccurrence").err
    assert nx.read_gexf(tmp_path / "a.gexf").edges["Ann", "Bo"]["weight"] == 2


def test_metrics_are_printed_without_a_file(cli, script):
    printed = json.loads(cli("network", script, "network=ab", "--json").out)
    assert (printed["size"], printed["total_weight"]) == (3, 4)
    assert [(row["name"], row["betweenness"]) for row in printed["characters"]] == [("Ann", 1), ("Bo", 0), ("$x^$", 0)]
    assert "3 characters" in cli("network", script).out


def test_a_picture_keeps_names_as_text(cli, script, tmp_path):
    assert cli("network", script, "--out", tmp_path / "a.svg").code == 0
    assert ">$x^$<" in (tmp_path / "a.svg").read_text()


def test_a_manual_list_alone_or_with_its_script(cli, script, tmp_path):
    listed = tmp_path / "list.csv"
    listed.write_text("episode,source,target\nshow-e01,Ann,Cat\nshow-e02,Bo,Dog\n")
    for arguments in ([listed], [script, f"network.file={listed}"]):
        assert cli("network", *arguments, "network=manual", "--out", tmp_path / "e.csv").code == 0
        assert (tmp_path / "e.csv").read_text() == "source,target,weight\nAnn,Cat,1\nBo,Dog,1\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--out", "a.doc"], ".graphml"),
        (["--out", "show.csv"], "also an input"),
        (["network=near"], "adjacent"),
        (["--episode", "s9e9"], "show-e01"),
        (["network=manual", "network.file=missing.txt"], "missing.txt"),
    ],
)
def test_mistakes(cli, script, monkeypatch, arguments, message):
    monkeypatch.chdir(script.parent)
    outcome = cli("network", script, *arguments)
    assert outcome.code == 1 and message in outcome.err
    assert [path.name for path in script.parent.iterdir()] == ["show.csv"] and script.read_text() == TABLE


def test_a_monologue_has_no_network(cli, script):
    script.write_text("scene,speaker,text\n1,Ann,Alone.\n")
    assert "nobody in it speaks to anyone" in cli("network", script).err
