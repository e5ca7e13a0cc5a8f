import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec.readers import read_script
from story2vec.readers.transcript import parse_transcript


def speakers(text):
    return ["/".join(speech.speaker for speech in scene.speeches) for scene in parse_transcript(text, "lock").scenes]


def test_speeches_directions_and_lines():
    (scene,) = parse_transcript(
        "Title: The Lock\nWritten by: Nobody\n\n[Scene: The lock\nhouse.]\n\n"
        "Mara: (entering) We leave at 6:30, and there is\none rule: nobody sings. [She sits.]\n\n"
        "Odell hums.\n\nOdell (quietly): Fine.\n\nAnd I mean it, Mara.\n\nCommercial Break\n",
        "lock",
    ).scenes
    assert (scene.heading, scene.line) == ("Scene: The lock house.", 4)
    assert scene.speeches == (
        ("Mara", "We leave at 6:30, and there is one rule: nobody sings.", 7, ()),
        ("Odell (quietly)", "Fine. And I mean it, Mara.", 12, ()),
    )
    assert scene.directions == (("entering", 0), ("She sits.", 1), ("Odell hums.", 1), ("Commercial Break", 2))


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("**Mara:** Now.", "Mara"),
        ("**Mara**: Now.", "Mara"),
        ("[00:01:02] Mara: Now.", "Mara"),
        ("00:01 Speaker 2: Now.", "Speaker 2"),
        ("Mara (00:01): Now.", "Mara (00:01)"),
        ("Dr._Mara_Quill: Now.", "Dr. Mara Quill"),
        ("Woman at the gate:\nNow.", "Woman at the gate"),
        ("Passer-by: Now.", "Passer-by"),
        ("Анна: Now.", "Анна"),
        ("太郎：Now.", "太郎"),
    ],
)
def test_labels(line, name):
    last = list(parse_transcript(f"Odell: When?\n\n{line}", "lock").speeches())[-1]
    assert (last.speaker, last.text) == (name, "Now.")


@pytest.mark.parametrize(
    "line", ["Here is the thing: no.", "See https://example.org", "Note: cut.", "CUT TO: the gate"]
)
def test_colons_that_make_no_speaker(line):
    assert "/".join(speakers(f"Mara: One.\n\n{line}\n\nOdell: Two.")) == "Mara/Odell"


def test_slips_around_a_regular_name():
    assert speakers("Mara: Now.\n\n" * 10 + "Mara turning away: No.\n\nMara; Yes.") == ["/".join(["Mara"] * 12)]


@pytest.mark.parametrize(
    "mark",
    [
        "[Scene: Gate]",
        "SCENE 2",
        "Scene: Gate",
        "INT. GATE - DAY",
        "## Gate",
        "[Engine Room]",
        "[Engine room]",
        "\n(Later.)\n",
        "(at the gate)",
        "---",
        "\n",
    ],
)
def test_scene_marks(mark):
    assert speakers(f"{mark}\nA: One.\nB: Two.\nA: Three.\n{mark}\nB: Four.\nA: Five.") == ["A/B/A", "B/A"]


@pytest.mark.parametrize("direction", ["[Enter MARA and ODELL.]", "[Exit Mara]", "[Exeunt.]", "(Mara Enters)"])
def test_comings_and_goings_are_not_places(direction):
    assert speakers("SCENE 1\n" + f"A: One.\n{direction}\nB: Two.\n" * 3) == ["A/B/A/B/A/B"]


def test_action_may_start_with_the_article_of_a_role():
    action = "The midwife is tired of waiting at the gate."
    (scene,) = parse_transcript(f"THE DOCTOR: Go.\n\nMIDWIFE: No.\n\n{action}", "lock").scenes
    assert (scene.speeches[1].text, scene.directions[0].text) == ("No.", action)


def test_a_heading_at_the_end_of_a_speech():
    assert speakers("[Scene: Gate]\nA: One. [Scene: Path]\nB: Two.") == ["A", "B"]


WORDS = st.lists(st.sampled_from(["open", "the", "gate,", "6:30", "Mara", "now"]), min_size=1, max_size=9).map(" ".join)
SPEECHES = st.tuples(st.sampled_from(["Mara", "ODELL", "Dr. Zoë Quill", "Cop #2"]), WORDS)


@given(st.lists(st.lists(SPEECHES, min_size=1), min_size=1), st.sampled_from(["\n", "\n\n"]), st.sampled_from(" \n"))
def test_a_script_survives_each_layout(scenes, between, after_label):
    lines = []
    for scene in scenes:
        lines += ["[Scene: Gate]", *(f"{name}:{after_label}{words}" for name, words in scene)]
    script = parse_transcript(between.join(lines), "lock")
    assert [[speech[:2] for speech in scene.speeches] for scene in script.scenes] == scenes


def test_the_simpsons(real_data):
    path = real_data / "simpsons" / "moes_tavern_lines.txt"
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n", 1)[1].split("\n\n\n")
    assert [len(scene.speeches) for scene in read_script(path).scenes] == [len(b.strip().split("\n")) for b in blocks]


@pytest.mark.parametrize(
    ("other", "more"),
    [("The Doctor", "The boat was sinking."), ("I", "I was born there."), ("Ed", "Act one way or the other, he said.")],
)
def test_a_further_paragraph_that_starts_like_a_label_is_speech(other, more):
    (scene,) = parse_transcript(f"{other}: Why?\n\nMara: Well.\n\n{more}\n\n{other}: Oh.", "lock").scenes
    assert scene.speeches[1].text == f"Well. {more}"


def test_an_act_above_its_scenes_is_no_scene():
    scene = "[Scene: Hall]\nMara: Go.\nEd: No.\n"
    assert speakers(f"ACT ONE\n{scene}{scene}ACT TWO\n{scene}") == ["Mara/Ed"] * 3
