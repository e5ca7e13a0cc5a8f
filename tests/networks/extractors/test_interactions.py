import pytest

from story2vec.errors import FileError, Story2VecError, UnsupportedStoryError
from story2vec.networks import extract_network
from story2vec.networks.episodes import episodes_of
from story2vec.networks.exports import edge_list, write_network
from story2vec.networks.extractors.interactions import read_interactions
from story2vec.networks.extractors.matching import match_names
from tests.scripts import script_of

LISTED = "# s1e1 pilot\nAnn Bo\n\nbo Ann\n# flashback\nAnn Cy\n #s1e2\nCy\tDi Lee\n"
EXPECTED = {
    "s01e01": {("Ann", "Bo", 2), ("Bo", "Ann", 2), ("Ann", "Cy", 1), ("Cy", "Ann", 1)},
    "s01e02": {("Cy", "Di Lee", 1), ("Di Lee", "Cy", 1)},
}


@pytest.fixture
def file(tmp_path):
    def write(text, name="list.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", LISTED),
        ("a.txt", LISTED.replace("s1e", "Season 1, Episode ").replace("\n", "\r\n")),
        ("a.csv", "Season;Episode;From;To;Count;Type\n1;1;Ann;Bo;2,0;Undirected\n;;Ann;Cy;1;undirected\n"
                  "1;2;Cy;Di Lee;1;Undirected\n"),
        ("a.txt", "source\ttarget\tweight\tepisode\n"
                  + "".join(f"{a}\t{b}\t{w}\t{id.upper()}\n" for id in EXPECTED for a, b, w in EXPECTED[id])),
    ],
)  # fmt: skip
def test_every_layout_gives_the_same_networks(file, name, text):
    assert {id: set(edge_list(network)) for id, network in read_interactions(file(text, name)).items()} == EXPECTED


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "# s1e1\nAnn Lee Bo\n", "line 2 .* not two names"),
        ("a.txt", "Ann Bo\n# s1e1\nAnn Bo\n", "line 1 comes before any episode"),
        ("a.txt", "# s1e1\n", "no interactions"),
        ("a.csv", "source,target\nAnn,\n", "line 2 lacks"),
        ("a.csv", "source,target,weight\nAnn,Bo,-1\n", "cannot be -1"),
        ("a.csv", "source,target,weight\nAnn,Bo,many\n", "not a number"),
        ("a.csv", "source,target,scene\nAnn,Bo,attic\n", "Number the scenes"),
    ],
)
def test_bad_lists(file, name, text, message):
    with pytest.raises(FileError, match=message):
        read_interactions(file(text, name))


def test_aliases_rename_and_remove(file):
    networks = read_interactions(file(LISTED), aliases={"BO": "Bob", "Cy": "-"})
    assert edge_list(networks["s01e01"]) == [("Ann", "Bob", 2), ("Bob", "Ann", 2)]


def test_manual_finds_a_double_episode_and_spreads_it_over_the_scenes(file):
    network = extract_network(script_of("A", "B", id="0101-0102"), "manual", file=file(LISTED))
    assert network.characters == ("Ann", "Bo", "Cy", "Di Lee")
    assert (network.matrix(0).sum(), network.matrix(1).sum()) == (4, 8)
    with pytest.raises(UnsupportedStoryError, match="no interactions for 's1e3'"):
        extract_network(script_of("A", id="s1e3"), "manual", file=file(LISTED))
    with pytest.raises(Story2VecError, match=r"network\.file"):
        extract_network(script_of("A"), "manual")


def test_manual_keeps_numbered_scenes_and_sees_a_changed_file(file):
    script = script_of("Ann", "Bo", "Ann Bo")
    for scenes, expected in (("3", [2]), ("001", [0]), ("0.0", [0]), ("00", [0])):
        path = file(f"source,target,scene\nAnn,Bo,{scenes}\n", "a.csv")
        assert extract_network(script, "manual", file=path).scene.tolist() == expected


def test_an_exported_network_reads_back_but_only_for_its_own_cast(tmp_path):
    script = script_of("Ann Bo Ann Cy")
    write_network(extract_network(script), tmp_path / "edges.csv")
    assert edge_list(extract_network(script, "manual", file=tmp_path / "edges.csv")) == edge_list(
        extract_network(script)
    )
    with pytest.raises(UnsupportedStoryError):
        extract_network(script_of("Xan Yul"), "manual", file=tmp_path / "edges.csv")


@pytest.mark.parametrize(
    ("id", "expected"),
    [
        ("Show.S01E02.720p", [(1, 2)]),
        ("lines-s10e01", [(10, 1)]),
        ("show 3x04", [(3, 4)]),
        ("0212-0213", [(2, 12), (2, 13)]),
        ("s02e12-e13", [(2, 12), (2, 13)]),
        ("show-e07", [(1, 7)]),
        ("Apollo-13", []),
        ("0423uncut", []),
        ("Aliens2e1", []),
    ],
)
def test_episode_numbers(id, expected):
    assert list(episodes_of(id)) == expected


def test_matching_names():
    scripted = ["Ann Lee", "MR. OAKES", "Ann's Boss", "Sonia", "BRTA", "BERTHA", "Waiter", "Cop", "Mrs. Oakes", "Guy 2"]
    listed = ["Ann", "MrOakes", "Sonya", "Bertha", "waiter_1_4", "tallCop", "shortCop", "guy1"]
    assert {match.scripted: match.listed for match in match_names(scripted, listed)} == {
        "Ann Lee": "Ann",
        "MR. OAKES": "MrOakes",
        "Sonia": "Sonya",
        "BRTA": "Bertha",
        "BERTHA": "Bertha",
        "Waiter": "waiter_1_4",
    }


@pytest.mark.parametrize("line", ["Zoë, Mr. Cole", "Zoë;Mr. Cole", "Zoe\u0308\tMr. Cole"])
def test_names_parted_as_people_type_them(tmp_path, line):
    (tmp_path / "list.txt").write_text(f"{line}\n", encoding="utf-8")
    assert read_interactions(tmp_path / "list.txt")["list"].characters == ("Zoë", "Mr. Cole")


def test_episodes_under_their_seasons(tmp_path):
    (tmp_path / "list.txt").write_text("# Episode 1\nA B\n# Ep. 2: Rain\nA C\n# Season 2\n# episode 1\nB C\n")
    assert list(read_interactions(tmp_path / "list.txt")) == ["s01e01", "s01e02", "s02e01"]


@pytest.mark.parametrize(
    ("first", "second", "total"),
    [
        ("1,200", "2", None),
        ("1.200", "0,5", 1200.5),
        ("1,200", "0,5", 1.7),
        ("1.200", "2", None),
        ("1.200", "2.5", 3.7),
    ],
)
def test_a_weight_that_may_be_in_thousands_is_not_guessed(tmp_path, first, second, total):
    (tmp_path / "list.csv").write_text(f"source;target;weight\nA;B;{first}\nB;C;{second}\n")
    if total is None:
        with pytest.raises(FileError, match=r"line 2.*ambiguous"):
            read_interactions(tmp_path / "list.csv")
    else:
        assert read_interactions(tmp_path / "list.csv")["list"].weight.sum() == pytest.approx(total)
