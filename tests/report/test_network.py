from itertools import combinations

import networkx as nx
import pytest
from PIL import Image

from story2vec import extract_network, find_communities, find_parts, read_script
from story2vec.characters.groups import Groups
from story2vec.networks.exports import write_network
from story2vec.report.network import plot_network
from story2vec.report.parties import plot_parties
from tests.scripts import DEMO, script_of

SCRIPT = DEMO / "drafts" / "salvage-rights.fountain"


def network_of(*names):
    """The first speaks with each of the others."""
    return extract_network(script_of(*([(names[0], "Yes."), (name, "No.")] for name in names[1:])))


@pytest.mark.parametrize(("cast", "size"), [(2, None), (60, None), (60, (3.3, 3.3)), (25, (9, 3))])
def test_every_circle_has_its_whole_name_clear_of_the_others_and_the_edge(cast, size):
    names = [f"THE {'VERY ' * (number % 6)}OLD MAN {number}" for number in range(cast)]
    page = plot_network(network_of(*names), size=size, title="A story")
    page.draw_without_rendering()
    axes = page.axes[0]
    shown = [" ".join(label.get_text().split()) for label in axes.texts]
    assert len(shown) == sum(len(dots.get_offsets()) for dots in axes.collections[1:])
    assert set(shown) <= set(names)
    assert axes.get_title("left").split()[-2:] == [str(cast), "characters"]
    assert len(shown) == cast or f"the {len(shown)} busiest" in axes.get_title("left")
    boxes = [part.get_window_extent() for part in (*axes.texts, *page.axes[1].artists)]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(page.bbox.contains(*box.min) and page.bbox.contains(*box.max) for box in boxes)


def test_the_names_are_measured_on_one_bitmap():
    page = plot_network(network_of(*"ABCDEF"))
    assert len({id(label._renderer) for label in page.axes[0].texts}) == 1


def test_the_legend_counts_each_colour():
    groups = Groups("side", "Side", ["red", "blue"], {"A": "blue", "B": "blue"})
    colours, _ = plot_network(network_of("A", "B", "C"), groups=groups).axes[1].artists
    assert [text.get_text() for text in colours.get_texts()] == ["blue (2)", "other (1)"]


def test_parties_that_share_a_colour_share_an_entry_of_the_legend():
    script = script_of(*(f"A{n} B{n} A{n} B{n}" for n in range(10)))
    texts = [text.get_text() for text in plot_parties(find_communities(script)).legends[0].get_texts()]
    assert (len(texts), texts[-1]) == (8, "3 other parties (6)")


def test_the_size_and_resolution_are_exact(cli, tmp_path):
    assert cli("network", SCRIPT, "--out", tmp_path / "a.png", "--size", "12.7x10.16cm", "--dpi", "50").code == 0
    assert Image.open(tmp_path / "a.png").size == (250, 200)


@pytest.mark.parametrize(
    ("by", "words"), [("part", "Part (predicted"), ("party", "Party (predicted"), ("gender", "inferred")]
)
def test_a_colouring_says_how_it_came_about(cli, tmp_path, by, words):
    assert cli("network", SCRIPT, "--out", tmp_path / "a.svg", "--colour", by).code == 0
    assert words in (tmp_path / "a.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--size", "big"], "a width and a height"),
        (["--size", "800x600"], "inches"),
        (["--dpi", "90000"], "pixels an inch"),
        (["--dpi", "20"], "pixels an inch"),
        (["--top", "0"], "from 2 to"),
    ],
)
def test_bad_options_are_refused(cli, tmp_path, options, reason):
    outcome = cli("network", SCRIPT, "--out", tmp_path / "a.png", *options)
    assert (outcome.code, reason in outcome.err, (tmp_path / "a.png").exists()) == (1, True, False)


def test_the_count_is_that_of_the_metrics(cli, tmp_path):
    (tmp_path / "a.fountain").write_text("INT. A - DAY\n\nANN\nHi.\n\nBOB\nHello.\n\nEXT. B - DAY\n\nCAL\nAlone.\n")
    outcome = cli("network", tmp_path / "a.fountain", "--out", tmp_path / "a.svg")
    assert "network of 2 characters" in outcome.err
    assert "CAL" in outcome.err


def test_graphml_ids_are_distinct_tokens_and_labels_are_the_names(tmp_path):
    names = ["DR. O'NEIL", "DR. O NEIL", "小明", "小红", "n3", "ZOË"]
    write_network(network_of(*names), tmp_path / "a.graphml")
    labels = dict(nx.read_graphml(tmp_path / "a.graphml").nodes(data="label"))
    assert labels == dict(zip(["DR._O_NEIL", "DR._O_NEIL_2", "n3", "n4", "n3_5", "ZOË"], names, strict=True))


def test_graphml_nodes_have_metrics_and_parts(cli, tmp_path):
    for by in ("party", "part", "part"):  # Each replaces the one before.
        assert cli("network", SCRIPT, "--out", tmp_path / "a.graphml", "--colour", by).code == 0
    graph = nx.read_graphml(tmp_path / "a.graphml")
    for own in find_parts(read_script(SCRIPT)).characters:
        node = graph.nodes[own.name]
        assert (node["speeches"], node.get("predicted_part")) == (own.speeches, own.part)
        assert node["degree"] == pytest.approx(graph.degree(own.name, "weight"))
