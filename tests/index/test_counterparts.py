from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from pytest import approx

from story2vec.errors import Story2VecError
from story2vec.index import counterparts
from story2vec.models.structure.parts import character_vectors, scene_vectors
from story2vec.models.structure.timeline import Timeline
from story2vec.models.structure.traits import character_traits
from story2vec.networks import extract_network
from tests.models.structure.casts import TRIANGLE, network_of, random_script

RECAST = replace(TRIANGLE, characters=("Extra", "Ash", "Ripley", "Jones"), scene=TRIANGLE.scene + 10)


def test_a_cosine_is_the_mean_agreement_of_traits():
    names, vectors = character_vectors(TRIANGLE)
    gaps = np.array([a - c for a, _, c in character_traits(Timeline(TRIANGLE)).values()])
    assert (names, vectors.shape) == (["A", "B", "C"], (3, 40))
    assert vectors[0] @ vectors[2] == approx(np.mean([np.cos(np.pi * gaps), np.cos(2 * np.pi * gaps)]))


def test_a_recast_story_matches_part_for_part():
    one = approx(1)
    assert counterparts.match_characters(TRIANGLE, RECAST) == [
        ("A", "Ash", one),
        ("B", "Ripley", one),
        ("C", "Jones", one),
    ]
    assert counterparts.match_scenes(TRIANGLE, RECAST) == [(1, 11, one), (3, 13, one), (4, 14, one)]


def test_a_part_is_more_than_its_rank():
    early_lead = network_of("VSF", (0, "V", "S", 9), (1, "V", "F", 12), (2, "S", "F", 10))
    late_lead = network_of("VSF", (0, "V", "S", 11), (1, "V", "F", 9), (2, "S", "F", 12))
    assert character_vectors(early_lead).labels != character_vectors(late_lead).labels
    assert all(match.character == match.counterpart for match in counterparts.match_characters(early_lead, late_lead))


def test_the_pairing_is_the_best_of_all_pairings():
    ours, theirs = (extract_network(random_script(seed)) for seed in (1, 2))
    scores = character_vectors(ours).vectors @ character_vectors(theirs).vectors.T
    best = max(scores[[0, 1, 2], list(columns)].sum() for columns in permutations(range(scores.shape[1]), 3))
    assert sum(match.score for match in counterparts.match_characters(ours, theirs, k=3)) == approx(best)


def test_a_smaller_cast_goes_to_the_busiest():
    matches = counterparts.match_characters(TRIANGLE, network_of("PQ", (0, "P", "Q", 1)))
    assert [match.character for match in matches] == ["A", "B"]


def test_a_search_ranks_the_parts_of_all_stories_together():
    others = {"noise": extract_network(random_script(0)), "triangle": TRIANGLE}
    found = counterparts.similar_characters(RECAST, "ripley", others, k=100)
    assert found[0] == ("Ripley", "triangle", "B", approx(1))
    assert len(found) == 15
    assert [match.score for match in found] == sorted((match.score for match in found), reverse=True)
    assert counterparts.similar_scenes(RECAST, 13, others, k=1) == [(13, "triangle", 3, approx(1))]
    assert counterparts.similar_scenes(RECAST, None, others, k=1) == [(11, "triangle", 1, approx(1))]


def test_parts_that_cannot_be_matched_say_why():
    with pytest.raises(Story2VecError, match="Extra talks with nobody"):
        counterparts.similar_characters(RECAST, "extra", {})
    with pytest.raises(Story2VecError, match=r"no scene 99 .* nearest is 14"):
        counterparts.similar_scenes(RECAST, 99, {})
    with pytest.raises(Story2VecError, match="k must be"):
        counterparts.match_scenes(TRIANGLE, RECAST, k=0)


def test_stacked_vectors_and_scene_casts_use_the_same_numbers():
    ids, vectors = counterparts.stacked(scene_vectors, {"a": TRIANGLE, "b": RECAST})
    assert ids == ["a/1", "a/3", "a/4", "b/11", "b/13", "b/14"]
    assert np.array_equal(vectors[:3], vectors[3:])
    assert counterparts.scene_cast(TRIANGLE, 3) == ["A", "C", "B"]
