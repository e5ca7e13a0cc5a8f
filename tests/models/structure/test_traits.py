from dataclasses import replace
from math import exp, log, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from story2vec.errors import UnsupportedStoryError
from story2vec.models.structure.drafts import cut_scenes, split_character
from story2vec.models.structure.profile import profiles, structure_profiles
from story2vec.models.structure.timeline import Timeline
from story2vec.models.structure.traits import character_traits, scene_traits, tie_traits
from story2vec.networks import extract_network
from tests.models.structure.casts import TRIANGLE, network_of, random_script

# Worked on paper. Scenes hold .5, .3 and .2 of the talk, so their middles are at .25, .65 and .9.
# Characters hold 16, 16 and 8 of 40 edge ends; the ties AB, AC and BC hold 12, 4 and 4 of 20.
C = sqrt(0.5)

rows = st.tuples(st.integers(0, 9), st.sampled_from("ABCDEF"), st.sampled_from("ABCDEF"), st.floats(0.01, 1e4))
networks = st.lists(rows, max_size=30).map(lambda rows: network_of("ABCDEF", (0, "A", "B", 1), *sorted(rows)))


def profile(network):
    return structure_profiles(network, 0)["profile"]


def test_character_traits_as_worked_on_paper():
    traits = character_traits(Timeline(TRIANGLE))
    assert traits["talk"] == approx([log(400) / log(500), log(400) / log(500), log(200) / log(500)])
    assert traits["prominence"] == approx([1, 1, C])
    assert traits["presence"] == approx([sqrt(0.8), 1, sqrt(0.5)])
    assert traits["partners"] == approx([log(2) / log(60)] * 3)
    assert traits["spread"] == approx([log(1.6) / log(16), log(1.6) / log(16), 0.25])
    assert traits["partner prominence"] == approx([0.75 + C / 4, 0.75 + C / 4, 1])
    assert traits["company"] == approx(np.array([6 / 16, 2 / 16, 4 / 8]) * log(1.5) / log(10))
    assert traits["entrance"] == approx([0.25, 0.25, 0.65])
    assert traits["exit"] == approx([0.65, 0.9, 0.9])
    assert traits["time"] == approx([0.4, 0.4625, 0.775])


def test_tie_traits_as_worked_on_paper():
    traits = tie_traits(Timeline(TRIANGLE))
    assert traits["greater prominence"] == approx([1, 1, 1])
    assert traits["lesser prominence"] == approx([1, C, C])
    assert traits["devotion"] == approx([0.75, 0.5, 0.5])
    assert traits["meetings"] == approx([log(2) / log(60), 0, 0])
    assert traits["exit"] == approx([0.65, 0.65, 0.9])


def test_scene_traits_as_worked_on_paper():
    traits = scene_traits(Timeline(TRIANGLE))
    assert traits["length"] == approx(np.log([5, 3, 2]) / log(250))
    assert traits["voices"] == approx([0, log(9 / 7) / log(5), 0])
    assert traits["gathering"] == approx([0.8, 1, 0.6])
    assert traits["continuity"] == approx([0, 2 / 3, 1])
    assert traits["entrances"] == approx([1, 1 / 3, 0])
    assert traits["exits"] == approx([0, 0.5, 1])
    assert traits["first meetings"] == approx([1, 2 / 3, 1])
    assert traits["last meetings"] == approx([0, 1, 1])


def test_the_profile_ends_with_the_fullest_scene_and_who_is_still_there():
    leaver = np.array([exp(-20), exp(-20 / 3), exp(-2), exp(-2 / 3)])  # A leaves with a fifth of the talk to come
    assert profile(TRIANGLE).shape == (89,)
    assert profile(TRIANGLE)[-11:] == approx([1, 1, 0.65, *(2 + leaver) / 3, *(0.6 + 0.4 * leaver)])


@given(networks)
def test_traits_stay_between_0_and_1(network):
    line = Timeline(network.require_interactions())
    for traits in (character_traits(line), tie_traits(line), scene_traits(line)):
        assert np.abs(np.array(list(traits.values())) - 0.5).max() <= 0.5 + 1e-9


@given(networks, st.permutations(range(6)))
def test_the_numbers_of_characters_and_scenes_change_nothing(network, order):
    number = np.array(order)
    other = replace(network, scene=network.scene * 3 + 1, source=number[network.source], target=number[network.target])
    assert profile(other) == approx(profile(network), abs=1e-7)


@given(st.lists(networks, min_size=2, max_size=4))
def test_networks_have_the_same_profiles_together_as_alone(networks):
    networks = [network.require_interactions() for network in networks]
    assert profiles(*networks) == approx(np.vstack(list(map(profiles, networks))), abs=1e-7)


def test_loops_and_empty_edges_are_ignored_also_in_drafts():
    padded = network_of("AB", (0, "A", "B", 3), *((scene, "A", "AB"[scene % 2], 1 - scene % 2) for scene in range(9)))
    found, expected = structure_profiles(padded, 0), structure_profiles(network_of("AB", (0, "A", "B", 3)), 0)
    np.testing.assert_equal(found, expected)


def test_a_network_without_interactions_is_unsupported():
    with pytest.raises(UnsupportedStoryError, match="talk to each other"):
        profile(network_of("AB", (0, "A", "A", 1), (1, "A", "B", 0)))


def test_a_cut_removes_a_fifth_of_the_scenes_whole():
    network = extract_network(random_script(0))
    draft = cut_scenes(network, np.random.default_rng(0))
    assert len(set(draft.scene)) == 32
    assert all(sum(draft.scene == scene) == sum(network.scene == scene) for scene in set(draft.scene))


def test_a_split_hands_one_characters_later_scenes_to_a_new_one():
    network = extract_network(random_script(0))
    draft = split_character(network, np.random.default_rng(0))
    before, after = Timeline(network), Timeline(draft)
    (old,) = np.flatnonzero(~np.isclose(before.share, after.share[:-1]))
    assert after.share[old] + after.share[-1] == approx(before.share[old])
    assert character_traits(after)["exit"][old] < character_traits(after)["entrance"][-1]
