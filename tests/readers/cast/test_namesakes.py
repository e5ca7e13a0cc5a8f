import pytest

from story2vec.readers.cast import resolve_cast
from tests.scripts import script_of


def cast(cues, aliases=None):
    return resolve_cast(script_of([(cue, "Words.") for cue in cues]), aliases or {}).cast()


@pytest.mark.parametrize(
    "pair",
    [("Chris (Sales)", "Chris (Marketing)"), ("Student (male)", "Student (female)"), ("COP (1)", "COP (2)")],
    ids=str,
)
def test_tags_that_answer_each_other_are_people(pair):
    assert cast([*pair * 3, f"{pair[0]} (CONT'D)"]) == {pair[0]: 4, pair[1]: 3}


@pytest.mark.parametrize(
    "tags",
    [("V.O.", "O.S."), ("to Ed", "to Al"), ("SINGING", "SPEAKING"), ("JAPANESE", "ENGLISH"), ("ON TV", "ON RADIO")],
    ids=str,
)
def test_ways_of_speaking_are_no_people(tags):
    assert cast([f"MARA ({tag})" for tag in tags * 4]) == {"MARA": 8}


def test_numbers_from_one_need_no_exchange_but_ages_and_stray_numbers_part_nobody():
    assert cast(["COP (1)", "ANN", "COP (2)"]).keys() == {"COP (1)", "ANN", "COP (2)"}
    assert cast(["MARA (8)", "ANN", "MARA (12)", "ANN"] * 3).keys() == {"MARA", "ANN"}
    assert cast(["MARA", "MARA (1)", "MARA (2)", "MARA"]) == {"MARA": 4}


def test_an_alias_with_a_tag_applies_to_that_tag_alone():
    cues = ["MARA", "ANN", "MARA (young)", "ANN", "MARA (V.O.)"]
    assert cast(cues, {"Mara (Young)": "GIRL"}) == {"MARA": 2, "ANN": 2, "GIRL": 1}
    assert cast(cues, {"Mara (O.S.)": "GIRL"}) == {"GIRL": 3, "ANN": 2}


def test_a_surname_before_a_comma_joins_nobody():
    assert cast(["Smith, John", "Smith, Mary"] * 3 + ["Smith"]) == {"Smith, John": 3, "Smith, Mary": 3, "Smith": 1}


def test_moods_and_numbered_balloons_are_no_people():
    assert cast(["Mara (cheerful)", "Mara (grim)", "Ed"] * 4).keys() == {"Mara", "Ed"}
    assert cast(["MARA (1)", "ED (2)", "MARA (3)", "ED (4)"] * 4).keys() == {"MARA", "ED"}
