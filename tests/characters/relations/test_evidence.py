from dataclasses import replace

import pytest

from story2vec.characters.relations.evidence import find_signs
from story2vec.characters.relations.lexicon import afinn
from story2vec.characters.relations.staging import groups
from story2vec.networks.names import NameFinder
from story2vec.script import Direction
from tests.scripts import script_of


def staged(turns, *directions):
    script = script_of(turns)
    return replace(script, scenes=(script.scenes[0]._replace(directions=tuple(Direction(*d) for d in directions)),))


def signs(script, *kinds):
    return [sign[1:] for sign in find_signs(script, NameFinder(script), afinn()) if sign.kind in kinds]


def together(script, kind):
    return [group for found, group in groups(script.scenes[0], NameFinder(script)) if found == kind and len(group) > 1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("You villain.", [("address", "ANN", "BOB", -1)]),
        ("You are no villain.", []),
        ("No, darling.", [("address", "ANN", "BOB", 1)]),
        ("I don’t love you.", []),
        ("That villain Cyril!", [("gossip", "ANN", "CYRIL", -1)]),
        ("Sweet Bob, we know that Cyril is a liar.", [("address", "ANN", "BOB", 1), ("gossip", "ANN", "CYRIL", -1)]),
    ],
)
def test_a_word_is_said_to_the_listener_or_of_the_nearest_name(text, expected):
    assert signs(script_of([("ANN", text), ("BOB", "Hm.")], "CYRIL"), "address", "gossip") == expected


@pytest.mark.parametrize(
    ("direction", "expected"),
    [
        ("Stabs him.", [("deed", "BOB", "ANN", -1)]),
        ("They fight.", [("deed", "BOB", "ANN", -1)]),
        ("Cyril, from behind, wounds Ann.", [("deed", "CYRIL", "ANN", -1)]),
        ("Ann kisses Bob.", [("deed", "ANN", "BOB", 0.5)]),
        ("Stabs himself.", []),
        ("A beat. Ann hits the brakes.", []),
    ],
)
def test_a_deed_needs_someone_to_receive_it(direction, expected):
    assert signs(staged("CYRIL ANN BOB ANN BOB ANN", (direction, 5)), "deed") == expected


def test_comings_and_goings():
    directions = [("Enter Ann and Bob", 0), ("Enter Cyril and Dora", 2), ("Exeunt all but Bob and Cyril", 4)]
    script = staged("ANN BOB CYRIL DORA BOB CYRIL", *directions, ("Exit", 6))
    assert together(script, "arrive") == [{"ANN", "BOB"}, {"CYRIL", "DORA"}]
    assert together(script, "leave") == [{"ANN", "DORA"}]
    assert together(script, "talk") == [{"ANN", "BOB"}, {"CYRIL", "DORA"}, {"BOB", "CYRIL"}]


def test_those_who_come_and_go_severally_are_not_together():
    script = staged("ANN BOB", ("Enter Ann and Bob, meeting", 0), ("Exeunt severally", 2))
    assert together(script, "arrive") == together(script, "leave") == []


def test_without_directions_a_scene_is_one_group():
    assert all(together(staged("ANN BOB ANN"), kind) == [{"ANN", "BOB"}] for kind in ("arrive", "leave", "talk"))
