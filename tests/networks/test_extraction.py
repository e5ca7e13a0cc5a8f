from collections import Counter
from itertools import pairwise, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec.config import load_config, options
from story2vec.errors import Story2VecError, UnsupportedStoryError
from story2vec.networks import DEFAULT_METHOD, METHODS, CharacterNetwork, extract_network
from story2vec.script import Scene, Script, Speech
from tests.scripts import script_of

WORDLESS = ("listeners", "adjacent", "scene", "cooccurrence", "ab")
cues = st.lists(st.sampled_from("ABCDEF"), min_size=1, max_size=2, unique=True).map("".join)
stories = st.lists(st.lists(cues, max_size=10), max_size=4)


def joint_script(scenes, name=str, text=""):
    """Each cue is a string with a letter for each of its speakers."""
    speeches = [tuple(Speech(name(cue[0]), text, None, tuple(map(name, cue[1:]))) for cue in s) for s in scenes]
    return Script("story", "story", tuple(Scene("", scene) for scene in speeches))


def rows(network):
    columns = zip(network.scene, network.source, network.target, network.weight, strict=True)
    return {(scene, network.characters[a] + network.characters[b]): weight for scene, a, b, weight in columns}


def counted_plainly(scenes, method):
    pairs = []
    for number, scene in enumerate(scenes):
        cast = set("".join(scene))
        if method == "cooccurrence":
            pairs += [(number, a, b) for a, b in permutations(cast, 2)]
        elif method == "ab":
            steps = [(a, b) for first, second in pairwise(scene) for a in first for b in second]
            pairs += [(number, *pair) for step in steps for pair in (step, step[::-1])]
        else:
            for turn, cue in enumerate(scene):
                near = set("".join(scene[max(turn - 1, 0) : turn] + scene[turn + 1 : turn + 2]))
                pairs += [(number, a, b) for a in cue for b in (near if method == "adjacent" else cast)]
    return Counter((number, a + b) for number, a, b in pairs if a != b)


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("adjacent", {"AB": 2, "BA": 1, "AC": 1, "CA": 1}),
        ("scene", {"AB": 2, "AC": 2, "BA": 1, "BC": 1, "CA": 1, "CB": 1}),
        ("cooccurrence", dict.fromkeys(["AB", "AC", "BA", "BC", "CA", "CB"], 1)),
        ("ab", {"AB": 2, "BA": 2, "AC": 1, "CA": 1}),
    ],
)
def test_a_scene_worked_on_paper(method, expected):
    network = extract_network(script_of("", "D", "A B A C"), method)
    assert network.characters == ("D", "A", "B", "C")
    assert rows(network) == {(2, edge): weight for edge, weight in expected.items()}
    assert network.directed == (method in ("adjacent", "scene"))


@pytest.mark.parametrize("method", WORDLESS[1:])
@given(scenes=stories)
def test_counting_agrees_with_plain_python(method, scenes):
    assert rows(extract_network(joint_script(scenes), method)) == counted_plainly(scenes, method)


@pytest.mark.parametrize("method", WORDLESS)
@given(scenes=stories)
def test_names_and_words_change_nothing(method, scenes):
    one = extract_network(joint_script(scenes), method)
    other = extract_network(joint_script(scenes, lambda name: f"Zed{chr(190 - ord(name))}", "Zedy, wait!"), method)
    assert np.all(np.diff(one.scene) >= 0)
    for column in ("scene", "source", "target", "weight"):
        np.testing.assert_array_equal(getattr(one, column), getattr(other, column))


def test_a_network_passes_through():
    network = extract_network(script_of("A B"))
    assert extract_network(network, "scene") is network


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ((0, 0, 2, 1), "its 2 characters"),
        ((0, -1, 0, 1), "from 0"),
        ((-1, 0, 1, 1), "from 0"),
        ((0, 0.5, 1, 1), "integers"),
        ((0, 0, 1, -1), "not negative"),
        ((0, 0, 1, np.nan), "finite"),
        ((0, 0, 1, np.inf), "finite"),
    ],
)
def test_a_network_built_from_impossible_rows_is_refused(row, message):
    columns = [np.array([value]) for value in row]
    with pytest.raises(Story2VecError, match=message):
        CharacterNetwork.from_interactions(("A", "B"), *columns)
    with pytest.raises(Story2VecError, match=message):
        CharacterNetwork(("A", "B"), *columns).require_interactions()


def test_rows_out_of_order_are_sorted_or_refused():
    columns = [1, 0], [0, 1], [1, 0], [2, 3]
    assert rows(CharacterNetwork.from_interactions(("A", "B"), *columns)) == {(0, "BA"): 3, (1, "AB"): 2}
    assert CharacterNetwork.from_interactions(("A", "B"), *np.array(columns, float)).source.dtype == np.int64
    with pytest.raises(Story2VecError, match="order of scene"):
        CharacterNetwork(("A", "B"), *map(np.array, columns)).require_interactions()


def test_an_unknown_method_lists_the_others():
    with pytest.raises(Story2VecError, match="adjacent"):
        extract_network(script_of("A B"), "nearest")


def test_the_configs_give_the_functions_defaults():
    assert options("network") == sorted(METHODS)
    assert load_config()["network"]["method"] == DEFAULT_METHOD
    script = script_of("A B C A D B A C", "A B A")
    for method in set(METHODS) - {"manual"}:
        configured = extract_network(script, **load_config([f"network={method}"])["network"])
        assert rows(configured) == rows(extract_network(script, method))


@pytest.mark.parametrize("method", ["scene", "cooccurrence"])
def test_a_scene_of_thousands_is_refused(method):
    with pytest.raises(UnsupportedStoryError, match="limit is 4,000,000"):
        extract_network(script_of(" ".join(f"P{n}" for n in range(3000))), method)


@pytest.mark.parametrize("method", ["listeners", "adjacent", "ab", "nlp"])
def test_a_joint_cue_of_thousands_is_refused(method):
    crowd = Speech("A", "", None, tuple(f"P{n}" for n in range(3000)))
    other = Speech("B", "", None, tuple(f"Q{n}" for n in range(1500)))
    with pytest.raises(UnsupportedStoryError, match="limit is 4,000,000"):
        extract_network(Script("story", "story", (Scene("", (crowd, other)),)), method)


def test_a_huge_cast_is_refused():
    with pytest.raises(UnsupportedStoryError, match="5,001 characters"):
        extract_network(script_of(*(f"P{n} A" for n in range(5000))), "adjacent")
