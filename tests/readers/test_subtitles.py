import pytest

from story2vec.errors import FileError
from story2vec.readers.subtitles import read, read_cues


@pytest.fixture
def subtitles(tmp_path):
    """An SRT file of cues that last a second each, back to back. A number among them is a pause in seconds."""

    def write(*cues):
        blocks, time = [], 0
        for cue in cues:
            if isinstance(cue, str):
                blocks.append(f"{len(blocks) + 1}\n00:00:{time:02},000 --> 00:00:{time + 1:02},000\n{cue}\n")
            time += 1 if isinstance(cue, str) else cue
        (tmp_path / "lock.srt").write_text("\n".join(blocks), encoding="utf-8")
        return tmp_path / "lock.srt"

    return write


def said(script):
    return [[(speech.speaker, speech.text) for speech in scene.speeches] for scene in script.scenes]


def test_cues_keep_what_is_needed_to_write_them_back(tmp_path):
    (tmp_path / "lock.vtt").write_text(
        "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nfirst\n01:02.5 --> 1:01:03.250 align:start\n"
        "<v.loud Mara &amp; Odell><i>Fish</i> &amp;\nchips, 1 < 2\n\nNOTE not shown\n\n01:04.000 --> 01:05.000\n"
    )
    first, empty = read_cues(tmp_path / "lock.vtt")
    assert (first.start, first.end, first.identifier, first.settings, first.line) == (
        62.5,
        3663.25,
        "first",
        "align:start",
        7,
    )
    assert first.text == "Fish &\nchips, 1 < 2"
    assert first.payload == "<v.loud Mara &amp; Odell><i>Fish</i> &amp;\nchips, 1 < 2"
    assert first.speakers == ("Mara & Odell",)
    assert (empty.text, empty.speakers) == ("", ())


def test_every_way_to_name_a_speaker(subtitles):
    path = subtitles("MARA:\nIs it shut?", "- [Odell] Nearly.\n- <i>Zoë: No.</i>", "{\\an8}>> ODELL (on radio): Now.")
    assert [cue.speakers for cue in read_cues(path)] == [("MARA",), ("Odell", "Zoë"), ("ODELL (on radio)",)]


@pytest.mark.parametrize(
    "text",
    ["[Laughs] No.", "[DOOR SLAMS] No.", "[Thunder]", "(whispering) No.", "One rule: no.", "At 6:30.", "[ríe] No."],
)
def test_what_is_no_speaker(subtitles, text):
    assert read_cues(subtitles("MARA: Yes.", text))[1].speakers == ()


@pytest.mark.parametrize(
    "text",
    [
        "(sighs) MARA: No.",
        "[door opens] [Mara] No.",
        "[Mara sighs] No.",
        "[Mara, on the phone] No.",
        "MARA, softly: No.",
    ],
)
def test_a_sound_does_not_hide_a_name(subtitles, text):
    (turn,) = read_cues(subtitles("[Mara] Shut?", "[Odell] Nearly.", text))[2].turns
    assert (turn.speaker.title(), turn.text) == ("Mara", "No.")


@pytest.mark.parametrize(
    "text",
    ["Mara, listen: go.", "Mara is coming: run!", "[Mara and Odell laughing] Stop.", "[Mara sighs] [door opens]"],
)
def test_a_known_name_at_the_start_need_not_be_the_speaker(subtitles, text):
    (turn,) = read_cues(subtitles("[Mara] Shut?", "[Odell] Nearly.", text))[2].turns
    assert turn[:2] == (None, text)


@pytest.mark.parametrize("text", ["It was cold. -20 degrees.", "I saw Mr. - what's his name?", "Vamos. —dijo él."])
def test_a_dash_within_one_speech_stays(subtitles, text):
    (cue,) = read_cues(subtitles(f"- MARA: {text}"))
    assert [turn[:2] for turn in cue.turns] == [("MARA", text)]


def test_two_speakers_may_share_a_line(subtitles):
    (cue,) = read_cues(subtitles("- MARA: Shut - or not? - ODELL: Nearly."))
    assert [turn[:2] for turn in cue.turns] == [("MARA", "Shut - or not?"), ("ODELL", "Nearly.")]


def test_guesses_stay_guesses_under_another_suffix(tmp_path):
    (tmp_path / "lock.txt").write_text(
        "WEBVTT\n\nNOTE guessed speaker: Mara (confidence 0.40)\n\n00:01.000 --> 00:02.000\n<v Mara>Shut?\n"
    )
    assert "guessed for 1 of 1 lines" in read(tmp_path / "lock.txt").notes[0]


def test_a_meeting_names_everyone_in_any_letter_case(subtitles):
    path = subtitles("mara quill: One.", "Odell: Two.", "mara quill: Three.")
    assert [cue.speakers for cue in read_cues(path)] == [("mara quill",), ("Odell",), ("mara quill",)]


def test_a_sentence_over_two_cues_is_one_speech(subtitles):
    path = subtitles("<v Mara>Open", "the", "gate.", "<v Mara>Now.", "[gate creaks]", "<v Odell>(sighs) There.")
    script = read(path)
    assert said(script) == [[("Mara", "Open the gate."), ("Mara", "Now."), ("Odell", "There.")]]
    assert script.scenes[0].directions == (("gate creaks", 2), ("sighs", 2))


def test_a_label_holds_until_the_next_and_pauses_divide_scenes(subtitles):
    script = read(subtitles("Mara: One.", "Two.", 2, "Odell: Three.", 20, "Four.", "Mara: Five."))
    assert said(script) == [[("Mara", "One. Two."), ("Odell", "Three.")], [("Odell", "Four."), ("Mara", "Five.")]]
    assert [scene.heading for scene in script.scenes] == ["00:00:00", "00:00:25"]
    assert "inferred from pauses" in script.notes[0]


def test_an_unnamed_voice_is_not_given_to_the_last_name(subtitles):
    script = read(subtitles("MARA: One.", "- Two.", "Three.", "ODELL: Four.", "MARA: Five."))
    assert said(script) == [[("MARA", "One."), ("ODELL", "Four."), ("MARA", "Five.")]]
    assert "2 of its 5 lines" in script.notes[0]


@pytest.mark.parametrize("first", ["One.", "MARA: One."])
def test_too_few_speakers_point_to_the_labeller(subtitles, first):
    with pytest.raises(FileError, match="story2vec speakers"):
        read(subtitles(first, "Two.", "Three."))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("WEBVTT\n", "no subtitles"),
        ("1\n00:00:01,000 --> 00:00:0x,000\nOne.\n", "line 2: .* not a pair of times"),
        ("1\n00:00:01,000 --> 00:00:02,000\nOne.\n\n2\nTwo.\n", "line 5: subtitle 2 has no times"),
    ],
)
def test_broken_files(tmp_path, text, reason):
    (tmp_path / "lock.srt").write_text(text)
    with pytest.raises(FileError, match=reason):
        read_cues(tmp_path / "lock.srt")


def test_real_files_give_a_cue_for_every_arrow(real_data):
    refused = []
    for path in sorted([*real_data.glob("formats/srt/*"), *real_data.glob("formats/vtt/*")]):
        try:
            assert len(read_cues(path)) == path.read_bytes().replace(b"\0", b"").count(b" --> "), path.name
        except FileError:
            refused.append(path.stem.removeprefix("webvtt-py-"))
    assert refused == ["missing-timeframe", "empty", "invalid-timeframe", "no-captions"]


def test_names_in_brackets_do_not_make_a_word_before_a_colon_a_name(subtitles):
    cues = read_cues(subtitles(*["[Mara] Shut?", "[Odell] Nearly."] * 12, "Question: who pays?", "[Ines] You."))
    assert [cue.speakers for cue in cues[-3:]] == [("Odell",), (), ("Ines",)]


@pytest.mark.parametrize("label", ["Mara: {}", "<v Mara>{}</v>", "<v Mara></v>{}", "[Mara]: {}"])
def test_in_a_meeting_a_run_of_cues_is_one_speech(subtitles, label):
    mara, odell = label.format, label.replace("Mara", "Odell").format
    path = subtitles(mara("One."), mara("Two."), 10, mara("Three."), odell("Four."), 10, mara("Five."))
    assert said(read(path)) == [[("Mara", "One. Two. Three."), ("Odell", "Four.")], [("Mara", "Five.")]]


@pytest.mark.parametrize("payload", ["<v Mara>Open</v> No.", "<v Mara>Open</V >\nNo.", "<v Mara>Open</v>\n- No."])
def test_a_voice_ends_with_its_tag(subtitles, payload):
    assert said(read(subtitles(payload, "<v Odell>Yes."))) == [[("Mara", "Open"), ("Odell", "Yes.")]]


@pytest.mark.parametrize(
    "markup",
    ["<font color=red>Go.</font>", "<c.loud>Go.</c>", "<lang en>Go.", "<clears throat> Go.", "<ruby>Go.<rt>goh</ruby>"],
)
def test_markup_is_no_speech(subtitles, markup):
    assert read_cues(subtitles(markup))[0].text == "Go."


def substation(folder, *events, fields="Marked, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"):
    rows = (event.split("|") for event in events)
    lines = [f"Dialogue: Marked=0,0:00:01.00,0:00:02.00,{style},{name},0,0,0,,{text}" for style, name, text in rows]
    (folder / "lock.ssa").write_text("\n".join(["[Script Info]", "[Events]", f"Format: {fields}", *lines]))
    return folder / "lock.ssa"


def test_signs_drawings_notes_and_layers_are_no_speech(tmp_path):
    path = substation(
        tmp_path,
        r"Main|Mara|{a translator's note}If a<b>c,\Ngo",
        r"Main|Mara|{\bord3}If a<b>c,\Ngo",
        "Main|Mara|now.",
        "sign_12|Shop|OPEN",
        "Main|Text|Later",
        r"Main||{\pos(1,2)}Lock",
        r"Main|Odell|{\p1}m 0 0 l 1 1",
        "Main||Who is this?",
    )
    script = read(path)
    assert [speech[:3] for speech in script.speeches()] == [("Mara", "If a<b>c, go", 4), ("Mara", "now.", 6)]
    assert "1 of its 3 lines" in script.notes[0]


def test_substation_without_actors_may_name_speakers_in_its_text(tmp_path):
    assert said(read(substation(tmp_path, "Main||MARA: Go.", "Main||ODELL: No."))) == [
        [("MARA", "Go."), ("ODELL", "No.")]
    ]


def test_substation_with_other_fields_is_refused(tmp_path):
    with pytest.raises(FileError, match=r"line 3: .* ten fields"):
        read(substation(tmp_path, "Main|Mara|Go.", fields="Layer, Start, End, Style, Text"))


def test_a_name_that_ends_like_a_sound_speaks_and_sounds_do_not(subtitles):
    cues = [
        "[Mina] Who?",
        "[Van Helsing] I.",
        "[Mina] Go.",
        "[Laughing] Now.",
        "[Door Creaking]",
        "[MINA SNARLING] No.",
    ]
    assert {speech.speaker.title() for speech in read(subtitles(*cues * 3)).speeches()} == {"Mina", "Van Helsing"}


def test_ed_is_no_ending_song(tmp_path):
    path = substation(tmp_path, "Mara|Mara|Who?", "Ed|Ed|I.", "ED|Singer|La la.", "Ed||La la.")
    assert [speech.speaker for speech in read(path).speeches()] == ["Mara", "Ed"]
