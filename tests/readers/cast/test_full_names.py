import pytest

from story2vec.readers import read_script
from story2vec.readers.cast import resolve_cast
from story2vec.readers.cast.names import plain_name
from story2vec.script import Direction, Scene, Script, Speech


def talk(*cues, action=""):
    """A scene in which the cues speak in turn, three times over."""
    return Scene("INT. HALL", tuple(Speech(cue, "Words.") for cue in cues * 3), None, (Direction(action, 0),))


def merges(*scenes, aliases=None):
    return set(resolve_cast(Script("draft", "Draft", scenes), aliases or {}).merged_names)


@pytest.mark.parametrize("other", ["SIR HUGH", "HUGH LATIMER", "DR. HUGH"])
def test_namesakes_who_keep_separate_company_stay_apart(other):
    assert not merges(talk("HUGH", "INES"), talk(other, "VOSS"), talk("HUGH", "INES"))


def test_namesakes_stay_apart_in_a_text_without_scenes():
    (first, second) = talk("Hugh", "Ines"), talk("Sir Hugh", "Voss")
    assert not merges(Scene("", first.speeches + second.speeches))


def test_the_same_company_joins_a_short_and_a_full_name():
    assert merges(talk("HUGH LATIMER", "INES"), talk("HUGH", "INES"), talk("HUGH", "INES")) == {
        ("HUGH LATIMER", "HUGH")
    }


@pytest.mark.parametrize(("by_short", "by_full"), [("Hugh Latimer sits.", ""), ("", "Hugh sits.")])
def test_the_action_joins_them_in_any_company(by_short, by_full):
    assert merges(talk("HUGH", "INES", action=by_short), talk("HUGH LATIMER", "VOSS", action=by_full))


def test_one_whom_the_action_calls_by_surname_is_not_the_given_name_elsewhere():
    assert not merges(talk("HUGH", "INES"), talk("HUGH LATIMER", "INES", action="Latimer sits. Latimer eats."))


def test_names_that_take_turns_through_the_story_and_never_meet_stay_apart():
    scenes = talk("HUGH", "INES"), talk("HUGH LATIMER", "VOSS", action="Hugh watches from afar.")
    assert merges(*scenes)
    assert not merges(*scenes * 4)


INTRODUCTION = "HUGH LATIMER comes in. Hugh Latimer is wet. Nobody likes Hugh Latimer."
SPLIT = (talk("LATIMER", "INES", action=INTRODUCTION), talk("HUGH", "VOSS"), talk("HUGH", "INES"))


def test_a_given_name_and_a_surname_that_the_text_joins_take_the_busier_cue():
    assert merges(*SPLIT) == {("LATIMER", "HUGH")}
    assert not merges(*SPLIT, aliases={"Latimer": "Latimer"})


@pytest.mark.parametrize(
    "doubt",
    [
        talk("HUGH", "LATIMER"),
        talk("MR. LATIMER", "ODELL"),
        talk("HUGH ODELL", "MARA"),
        talk("MARA", "ODELL", action="Old Piers Latimer is asleep."),
        talk("MARA", "INES", action="Then Hugh Fenwick rings."),
    ],
)
def test_they_stay_apart_if_either_may_be_someone_else(doubt):
    assert ("LATIMER", "HUGH") not in merges(*SPLIT, doubt)


def test_two_names_side_by_side_once_are_no_full_name():
    assert not merges(talk("MARA", "INES", action="He hands Mara Odell's coat."), talk("ODELL", "INES"))


@pytest.mark.parametrize(
    ("film", "kept", "merged"),
    [
        ("Lincoln", {"ROBERT", "ROBERT LATHAM"}, ("KECKLEY", "ELIZABETH KECKLEY")),
        ("Sense-and-Sensibility", {"JOHN", "SIR JOHN"}, ("BRANDON", "COLONEL BRANDON")),
        ("True-Grit", {"Rooster"}, ("Cogburn", "Rooster")),
        ("Titanic", {"LOVETT", "ROSE", "OLD ROSE"}, ("BROCK", "LOVETT")),
    ],
)
def test_real_films(real_data, film, kept, merged):
    script = read_script(real_data / "movies" / f"{film}.txt")
    assert kept <= script.cast().keys()
    assert merged in {(plain_name(cue), name) for cue, name in script.merged_names}


def test_two_parts_that_take_turns_stay_apart_in_the_same_company():
    assert merges(*[talk("PETER", "MARY"), talk("PETER", "MARY JANE")] * 3) == set()
    assert merges(*[talk("PETER", "MARY")] * 3, *[talk("PETER", "MARY JANE")] * 2) == {("MARY JANE", "MARY")}
