import re

import numpy as np
import pytest

from story2vec.characters.speakers import label_speakers
from story2vec.errors import FileError
from story2vec.readers import read_script
from tests.characters.speakers.material import accuracy, dialogue, write_vtt
from tests.scripts import script_of

EXAMPLE = script_of(dialogue(150, seed=1))
SCENE = [
    ("Mara", "The lower gate has been leaking since the frost came down."),
    ("Odell", "Then somebody ought to write to the canal company about it."),
    ("Ines", "Yes."),
    ("Mara", "I wrote in March and they sent a calendar by return of post."),
    ("Ines", "A calendar will not hold back eleven feet of cold water."),
    ("Odell", "It might if we folded it small enough and pushed it in."),
]


def test_it_learns_from_examples(tmp_path):
    turns = dialogue(30)
    labelling = label_speakers(write_vtt(tmp_path / "a.vtt", turns), EXAMPLE)
    assert {line.source for line in labelling.lines} == {"guessed"}
    assert accuracy(labelling, turns) == 1


def test_it_learns_from_the_labelled_cues(tmp_path):
    turns = dialogue(120)
    assert accuracy(label_speakers(write_vtt(tmp_path / "a.vtt", turns, range(60))), turns) > 0.9


def test_whoever_is_called_answers(tmp_path):
    turns = [("Mara", "Hm."), ("Odell", "Hm."), ("Ines", "Hm."), ("Mara", "Well, Odell?"), ("Odell", "Hm.")]
    assert label_speakers(write_vtt(tmp_path / "a.vtt", turns, range(4))).lines[-1].speaker == "Odell"


def test_labels_and_examples_share_one_name(tmp_path):
    example = script_of([(f"{who} Voss".upper(), text) for who, text in dialogue(150, seed=1)])
    labelling = label_speakers(write_vtt(tmp_path / "a.vtt", turns := dialogue(20), [0]), example)
    assert {line.speaker for line in labelling.lines} == {
        who if who == turns[0][0] else f"{who} Voss".upper() for who, _ in turns
    }


def test_a_name_in_the_text_does_not_rename_the_character(tmp_path):
    example = script_of([(f"{who} Voss", text) for who, text in dialogue(150, seed=1)])
    turns = [("", "MARA: Mind the gate."), *dialogue(20)]
    labelling = label_speakers(write_vtt(tmp_path / "a.vtt", turns), example)
    assert labelling.lines[0][3:5] == ("Mara Voss", "given")
    assert {line.speaker for line in labelling.lines} == {"Mara Voss", "Odell Voss", "Ines Voss"}


def test_the_same_story_gives_its_speakers_though_words_and_scenes_changed(tmp_path):
    other = [("Pilot", "We tie up at the wharf tonight and not before."), ("Boy", "That is nine more miles of towing.")]
    filmed = other + [(who, text.replace("ought to", "should").replace("cold ", "").upper()) for who, text in SCENE]
    labelling = label_speakers(write_vtt(tmp_path / "a.vtt", filmed), [EXAMPLE, script_of(SCENE, other)])
    assert [(line.speaker, line.source) for line in labelling.lines] == [(who, "script") for who, _ in filmed]


def test_one_shared_line_does_not_make_the_same_story(tmp_path):
    labelling = label_speakers(write_vtt(tmp_path / "a.vtt", [SCENE[0], *dialogue(20)]), script_of(SCENE))
    assert {line.source for line in labelling.lines} == {"guessed"}


def test_a_label_outweighs_the_script(tmp_path):
    turns = [("Ines", SCENE[0][1]), *SCENE[1:]]
    assert label_speakers(write_vtt(tmp_path / "a.vtt", turns, [0]), script_of(SCENE)).lines[0].speaker == "Ines"


def test_confidence_is_low_where_the_words_say_nothing(tmp_path):
    turns = dialogue(30)
    turns[10:16] = [(who, "Hm.") for who, _ in turns[10:16]]
    assert {line.text for line in label_speakers(write_vtt(tmp_path / "a.vtt", turns), EXAMPLE).doubtful(3)} == {"Hm."}


def test_a_second_run_learns_nothing_from_the_first_runs_guesses(tmp_path):
    label_speakers(write_vtt(tmp_path / "a.vtt", dialogue(40), range(10))).save(first := tmp_path / "b.vtt")
    label_speakers(first).save(second := tmp_path / "c.vtt")
    assert second.read_text() == first.read_text()


def test_an_earlier_result_teaches_only_its_labels_as_an_example(tmp_path):
    label_speakers(write_vtt(tmp_path / "a.vtt", SCENE, [0, 1])).save(earlier := tmp_path / "b.vtt")
    sources = [line.source for line in label_speakers(write_vtt(tmp_path / "c.vtt", SCENE), earlier).lines]
    assert sources == ["script"] * 2 + ["guessed"] * 4


def test_a_correction_holds_through_later_runs_and_is_not_overwritten(tmp_path):
    source, first = write_vtt(tmp_path / "a.vtt", dialogue(20), range(19)), tmp_path / "b.vtt"
    (labelling := label_speakers(source)).save(first)
    head, _, tail = first.read_text().rpartition(f"<v {labelling.lines[-1].speaker}>")
    first.write_text(f"{head}<v Pilot>{tail}")
    label_speakers(first).save(second := tmp_path / "c.vtt")
    assert label_speakers(second).lines[-1][3:6] == ("Pilot", "corrected", 1)
    with pytest.raises(FileError, match="corrections"):
        labelling.save(first)


def test_an_edit_to_a_guessed_line_is_not_overwritten(tmp_path):
    source, out = write_vtt(tmp_path / "a.vtt", dialogue(20), range(19)), tmp_path / "b.vtt"
    (labelling := label_speakers(source)).save(out)
    head, _, tail = out.read_text().rpartition(labelling.lines[-1].text)
    out.write_text(f"{head}Other words.{tail}")
    with pytest.raises(FileError, match="corrections"):
        labelling.save(out)


def test_a_correction_may_be_typed_in_haste(tmp_path):
    example = script_of([(f"{who} Voss", text) for who, text in dialogue(150, seed=1)])
    label_speakers(write_vtt(tmp_path / "a.vtt", [("", "Mind the kettle.")]), example).save(first := tmp_path / "b.vtt")
    first.write_text(first.read_text().replace("<v Odell Voss>", "<v mara>"))
    assert label_speakers(first, example).lines[0][3:5] == ("Mara Voss", "corrected")


def test_the_result_reads_back_as_a_script(tmp_path):
    turns = dialogue(12)
    label_speakers(write_vtt(tmp_path / "a.vtt", turns), EXAMPLE).save(tmp_path / "b.vtt")
    assert [speech[:2] for speech in read_script(tmp_path / "b.vtt").speeches()] == turns


@pytest.mark.parametrize(("labelled", "message"), [((), "no examples"), ([0], "only one speaker, Mara")])
def test_too_little_to_learn_from_is_refused(tmp_path, labelled, message):
    with pytest.raises(FileError, match=message):
        label_speakers(write_vtt(tmp_path / "a.vtt", SCENE, labelled))


def test_an_unreadable_example_is_skipped_only_within_a_folder(tmp_path, caplog):
    (folder := tmp_path / "examples").mkdir()
    (folder / "empty.txt").touch()
    subtitles = write_vtt(folder / "a.vtt", SCENE, range(3))
    assert len(label_speakers(subtitles, folder).lines) == len(SCENE)
    assert "empty.txt" in caplog.text
    with pytest.raises(FileError, match=r"empty\.txt"):
        label_speakers(subtitles, folder / "empty.txt")


def test_friends_are_told_apart_by_text(real_data, tmp_path):
    from story2vec.readers import read_scripts

    episodes = read_scripts(real_data / "friends" / "lines.csv")
    turns = [speech[:2] for episode in episodes[72:78] for speech in episode.speeches() if speech.text]
    labelling = label_speakers(write_vtt(tmp_path / "a.vtt", turns), episodes[24:72])
    commonest = np.unique([who for who, _ in turns], return_counts=True)[1].max() / len(turns)
    assert accuracy(labelling, turns) > 1.7 * commonest


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        *((text, True) for text in ["(I hope so)", "[Where to?]", "[whispering: don't]", "(The gate is shut.)"]),
        *((text, True) for text in ["♪ Down the cut ♪", "[in French] Oui.", "...", "(¡Cuidado!)"]),
        *((text, False) for text in ["[thunder]", "(Laughs.)", "♪♪", '["I Miss You" playing]', "[a door slams shut]"]),
    ],
)
def test_speech_in_brackets_gets_a_speaker_and_a_sound_does_not(tmp_path, text, spoken):
    lines = label_speakers(write_vtt(tmp_path / "a.vtt", [*SCENE, ("", text)], range(6))).lines
    assert len(lines) == 6 + spoken


def test_a_placeholder_that_the_user_labelled_stands_for_speech(tmp_path):
    turns = [*SCENE, ("Mara", "[speech]"), ("", "[speech]"), ("", "[thunder]")]
    assert [line.cue for line in label_speakers(write_vtt(tmp_path / "a.vtt", turns, range(7))).lines][-2:] == [6, 7]


def test_an_extension_is_no_part_of_a_name(tmp_path):
    turns = [("", "MARA (V.O.): The rope."), ("", "ODELL [on phone]: The kettle."), ("", "The rope.")]
    assert [line.speaker for line in label_speakers(write_vtt(tmp_path / "a.vtt", turns)).lines][:2] == [
        "MARA",
        "ODELL",
    ]


def test_examples_that_name_a_character_differently_teach_one_character(tmp_path):
    full = script_of([(f"{who} Voss", text) for who, text in dialogue(100, seed=2)])
    lines = label_speakers(write_vtt(tmp_path / "a.vtt", dialogue(30)), [EXAMPLE, full]).lines
    assert [line.speaker for line in lines] == [who for who, _ in dialogue(30)]
    assert np.mean([line.confidence for line in lines]) > 0.9


def test_two_names_of_one_story_stay_two_characters(tmp_path):
    turns = [(who.replace("Ines", "Mara Senior"), text) for who, text in dialogue(150, seed=1)]
    lines = label_speakers(write_vtt(tmp_path / "a.vtt", dialogue(30)), script_of(turns)).lines
    assert {line.speaker for line in lines} == {"Mara", "Mara Senior", "Odell"}


def test_a_folder_without_scripts_is_refused(tmp_path):
    (tmp_path / "examples").mkdir()
    with pytest.raises(FileError, match="no scripts in this folder"):
        label_speakers(write_vtt(tmp_path / "a.vtt", SCENE, range(3)), tmp_path / "examples")


@pytest.mark.parametrize(
    ("examples", "edit"),
    [
        (EXAMPLE, lambda text: re.sub(r"NOTE guessed.*", "", text, count=1)),
        (EXAMPLE, lambda text: re.sub(r"NOTE .*", "", text)),
        (script_of(SCENE), lambda text: text.replace("<v Ines>Yes", "<v Mara>Yes")),
    ],
    ids=["a guess confirmed", "all comments dropped", "the script corrected"],
)
def test_running_the_first_command_again_loses_no_edit(tmp_path, examples, edit):
    labelling = label_speakers(write_vtt(tmp_path / "a.vtt", SCENE), examples)
    labelling.save(out := tmp_path / "b.vtt")
    out.write_text(edited := edit(out.read_text()))
    with pytest.raises(FileError, match=r"would be lost|left alone"):
        labelling.save(out)
    assert out.read_text() == edited


def test_an_unedited_result_is_replaced(tmp_path):
    label_speakers(write_vtt(tmp_path / "a.vtt", SCENE, range(3))).save(out := tmp_path / "b.vtt")
    label_speakers(write_vtt(tmp_path / "a.vtt", dialogue(9)), EXAMPLE).save(out)
    assert out.read_text().count("<v ") == 9


def test_a_second_copy_of_an_example_changes_nothing(tmp_path):
    turns = [(who, f"{n} {text} {text}") for n, (who, text) in enumerate(dialogue(60, seed=1))]
    retyped = script_of([(who, text.replace(".", "!")) for who, text in turns[5:]])
    subtitles = write_vtt(tmp_path / "a.vtt", dialogue(10))
    once, twice = (label_speakers(subtitles, [*copy, script_of(turns)]).lines for copy in ([], [retyped]))
    assert once == twice
