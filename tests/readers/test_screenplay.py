import pytest

from story2vec.readers.formats.plain_text import parse_text
from story2vec.script import Direction, Scene, Speech


def turns(text):
    return [(speech.speaker, speech.text) for speech in parse_text(text, "draft").speeches()]


def test_every_part_of_a_scene():
    text = """\
FADE IN:

7    INT. HALL - DAY                    7

     Rain falls
     on the roof.

                    MARA
               (to Odell)
          Shut it
          (beat) now.

     He shuts it.

                              CUT TO:

     EXT. WEIR - NIGHT
"""
    directions = (Direction("Rain falls on the roof.", 0), Direction("He shuts it.", 1))
    assert parse_text(text, "draft").scenes == (
        Scene("INT. HALL - DAY", (Speech("MARA", "Shut it now.", 8),), 3, directions),
        Scene("EXT. WEIR - NIGHT", (), 17),
    )


def test_two_speeches_are_a_script():
    assert turns("MARA\nWho is there?\n\nODELL\nOnly me.") == [("MARA", "Who is there?"), ("ODELL", "Only me.")]


def test_cues_in_mixed_case():
    text = "INT. HALL\n\n" + "Mara\nOpen it.\n\nOld Odell (off)\nNot yet.\n\n" * 3
    assert turns(text) == [("Mara", "Open it."), ("Old Odell (off)", "Not yet.")] * 3


def test_dual_dialogue_is_read_left_then_right():
    text = """\
     INT. HALL - DAY

               MARA                          ODELL (O.S.)
     I told you that the           (shouting)
     gate was open.                It was shut.
"""
    assert turns(text) == [("MARA", "I told you that the gate was open."), ("ODELL (O.S.)", "It was shut.")]


def test_a_name_as_a_shot_is_no_cue():
    speech = "                    MARA\n          Hold on.\n\n"
    text = f"INT. HALL\n\n{speech * 3}MARA\n\nruns for the door.\n\n{speech}"
    assert turns(text) == [("MARA", "Hold on.")] * 4


def test_a_running_header_interrupts_no_speech():
    page = "                    MARA\n          It was never\n\n"
    page += "THE LOCK - Blue Rev. 3/4/99        {}.\n\n          ours.\n\n"
    assert turns("INT. HALL\n\n" + "".join(map(page.format, range(2, 6)))) == [("MARA", "It was never ours.")] * 4


def test_the_site_around_a_script_is_left_out():
    header = "<b><!--\n</b>if (window!= top)\ntop.location.href=location.href\n<b>// -->\n</b>\n"
    footer = "\n\n\nThe Lock\nWriters : \xa0\xa0A. Writer\nGenres : \xa0\xa0Horror\nUser Comments\n\n\nBack to IMSDb\n"
    script = parse_text(f"{header}\nMARA\nWho is there?\n\nODELL\nOnly me.{footer}", "lock")
    assert script.title == "The Lock"
    assert list(script.speeches()) == [Speech("MARA", "Who is there?", 7), Speech("ODELL", "Only me.", 10)]
    assert not script.scenes[0].directions


def test_the_title_is_the_line_above_the_byline():
    assert parse_text('"THE LOCK"\n\nWritten by\n\nA. Writer\n\nINT. HALL\n\nMARA\nGo.', "x").title == "THE LOCK"


def test_lost_line_ends_are_found_by_the_indents():
    speeches = f"{' ' * 30}MARA{' ' * 20}Open the gate.{' ' * 30}ODELL{' ' * 20}No." * 30
    assert turns(f"{' ' * 10}INT. HALL{speeches}") == [("MARA", "Open the gate."), ("ODELL", "No.")] * 30


def test_scenes_are_inferred_where_none_are_marked():
    script = parse_text("MARA\nYes.\n\nODELL\nNo.\n\n" * 10 + "VOSS\nYes.\n\nINES\nNo.\n\n" * 10, "draft")
    assert [len(scene.speeches) for scene in script.scenes] == [20, 20]
    assert "inferred" in script.notes[0]


def test_a_stage_play():
    scene = (
        "SCENE {}. A room in the lock house.\n\nEnter Mara and Odell.\n\nMARA.\nWho knocks?\n\nODELL.\nA friend.\n\n"
    )
    script = parse_text("ACT I\n\n" + scene.format("I") + scene.format("II"), "play")
    assert [[speech.text for speech in scene.speeches] for scene in script.scenes] == [["Who knocks?", "A friend."]] * 2


def test_numbered_speakers_at_the_top_of_pages_are_no_header():
    page = "{}.\n\nSAM 1\nWho are you?\n\nSAM 2\nWho are you?\n\nSAM 1\nSam.\n\nSAM 2.\nSam.\n\n"
    assert len(turns("INT. BASE\n\n" + "".join(map(page.format, range(2, 12))))) == 40


def test_a_name_under_a_cue_is_what_is_said():
    text = "INT. HALL\nMara:\nOdell\nOdell:\nStop\nMara:\nNo.\nOdell:\nPlease.\nMara:\nNo.\nOdell:\nGo.\n"
    assert turns(text)[:3] == [("Mara:", "Odell"), ("Odell:", "Stop"), ("Mara:", "No.")]


@pytest.mark.parametrize("name", ["von TRAPP", "de la CRUZ (V.O.)", "al-RASHID", "DAY", "DR. DAY", "Max", "St ANNE"])
def test_an_unusual_name_in_the_cue_column_speaks(name):
    cues = ["MARA", "ODELL", "MARA", name] * 4
    text = "INT. HALL - DAY\n\nThey wait.\n\n" + "".join(f"{' ' * 22}{cue}\n{' ' * 10}Not yet.\n\n" for cue in cues)
    assert turns(text) == [(cue, "Not yet.") for cue in cues]


@pytest.mark.parametrize(("top", "title"), [("THE LOCK", "THE LOCK"), ("Copyright © 2002", "draft")])
def test_a_title_above_by_and_a_name(top, title):
    assert parse_text(f"{top}\n\nby A. Writer\n\nINT. HALL - DAY\n\nMARA\nGo.\n\nODELL\nNo.", "draft").title == title
