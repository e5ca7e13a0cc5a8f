import math
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec.readers.scene_inference import ENTRANCE_COST, SCENE_COST, scene_starts, with_inferred_scenes
from story2vec.script import Direction, Scene, Script, Speech
from tests.scripts import script_of


def cost(speakers, starts):
    casts = [(end - start, len(set(speakers[start:end]))) for start, end in pairwise([*starts, len(speakers)])]
    return sum(SCENE_COST + ENTRANCE_COST * size + length * math.log(max(size, 2)) for length, size in casts)


@given(st.lists(st.text("ABCDEF", min_size=1, max_size=3), min_size=1, max_size=3))
def test_no_division_is_cheaper(casts):
    speakers = "".join((cast * 7)[:7] for cast in casts)
    divisions = ([0, *cuts] for count in range(4) for cuts in combinations(range(1, len(speakers)), count))
    assert cost(speakers, scene_starts(speakers)) == pytest.approx(min(cost(speakers, starts) for starts in divisions))


def test_directions_follow_their_speeches():
    speeches = tuple(Speech(name, "Now.") for name in "ABABABCDCDCD")
    directions = (Direction("Dawn.", 0), Direction("Enter C.", 6), Direction("Dusk.", 12))
    script = with_inferred_scenes(Script("lock", "lock", (Scene("", speeches, None, directions),)))
    assert [scene.speeches for scene in script.scenes] == [speeches[:6], speeches[6:]]
    assert [scene.directions for scene in script.scenes] == [(("Dawn.", 0),), (("Enter C.", 0), ("Dusk.", 6))]
    assert script.notes == ("It marks no scenes: 2 were inferred from changes of cast.",)


def test_a_marked_scene_stays_whole():
    script = script_of("A B A B A B C D C D C D")
    assert with_inferred_scenes(script) is script
