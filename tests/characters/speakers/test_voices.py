import shutil
import subprocess
import sys

import numpy as np
import pytest

from story2vec.characters.speakers import label_speakers
from story2vec.errors import FileError, Story2VecError
from tests.characters.speakers.material import SUBJECTS, accuracy, dialogue, write_audio, write_vtt
from tests.scripts import script_of

soundfile = pytest.importorskip("soundfile")

SPEAKERS = [*sorted([*SUBJECTS] * 3), *np.random.default_rng(0).choice(list(SUBJECTS), 30).tolist()]
TURNS = [(speaker, "Hm.") for speaker in SPEAKERS]


@pytest.fixture
def subtitles(tmp_path):
    return write_vtt(tmp_path / "a.vtt", TURNS, range(9))


@pytest.mark.parametrize(("name", "rate", "channels"), [("a.wav", 8000, 1), ("a.FLAC", 22050, 2)])
def test_voices_are_told_apart_at_any_rate(tmp_path, subtitles, name, rate, channels):
    assert accuracy(label_speakers(subtitles, audio=write_audio(tmp_path / name, SPEAKERS, rate, channels)), TURNS) == 1


@pytest.mark.parametrize("text", ["", "[speech]"])
def test_cues_need_no_words(tmp_path, text):
    subtitles = write_vtt(tmp_path / "a.vtt", [(who, text) for who in SPEAKERS], range(9))
    assert accuracy(label_speakers(subtitles, audio=write_audio(tmp_path / "a.wav", SPEAKERS)), TURNS) == 1


def test_voices_outweigh_misleading_words(tmp_path):
    words = [who if n < 9 else "Mara" for n, who in enumerate(SPEAKERS)]
    turns = [(who, SUBJECTS[word][0]) for who, word in zip(SPEAKERS, words, strict=True)]
    subtitles = write_vtt(tmp_path / "a.vtt", turns, range(9))
    assert accuracy(label_speakers(subtitles), turns) < 0.6
    assert accuracy(label_speakers(subtitles, audio=write_audio(tmp_path / "a.wav", SPEAKERS)), turns) == 1


def test_words_outweigh_a_recording_that_says_nothing(tmp_path):
    turns = dialogue(80)
    audio = write_audio(tmp_path / "a.wav", np.random.default_rng(2).choice(list(SUBJECTS), 80))
    assert accuracy(label_speakers(write_vtt(tmp_path / "a.vtt", turns, range(50)), audio=audio), turns) > 0.9


def test_without_labels_the_words_name_the_voices(tmp_path):
    turns = [(who, "Mind the step and the door." if n % 6 > 1 else text) for n, (who, text) in enumerate(dialogue(60))]
    subtitles, example = write_vtt(tmp_path / "a.vtt", turns), script_of(dialogue(150, seed=1))
    audio = write_audio(tmp_path / "a.wav", [who for who, _ in turns])
    assert accuracy(label_speakers(subtitles, example), turns) < 0.8
    assert accuracy(label_speakers(subtitles, example, audio), turns) == 1


def test_a_silent_cue_is_reported_and_still_labelled(tmp_path, subtitles, caplog):
    labelling = label_speakers(subtitles, audio=write_audio(tmp_path / "a.wav", [*SPEAKERS[:-1], None]))
    assert "silent during 1 of 39 lines, the first at 00:00:38.000" in caplog.text
    assert labelling.doubtful(1) == labelling.lines[-1:]


@pytest.mark.parametrize(
    ("speakers", "message"), [([None] * 39, "silent during every cue"), (SPEAKERS[:-2], "00:00:37.000 is past the end")]
)
def test_the_wrong_recording_is_refused(tmp_path, subtitles, speakers, message):
    with pytest.raises(FileError, match=message):
        label_speakers(subtitles, audio=write_audio(tmp_path / "a.wav", speakers))


@pytest.mark.parametrize(("name", "message"), [("a.wav", "could not be read as audio"), ("a.mkv", "Install ffmpeg")])
def test_a_file_that_cannot_be_decoded_is_refused(tmp_path, subtitles, monkeypatch, name, message):
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / name).write_bytes(b"not a recording")
    with pytest.raises(FileError, match=message):
        label_speakers(subtitles, audio=tmp_path / name)


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
def test_other_formats_go_through_ffmpeg(tmp_path, subtitles):
    wav = write_audio(tmp_path / "a.wav", SPEAKERS)
    subprocess.run(["ffmpeg", "-v", "error", "-i", wav, "-c:a", "aac", tmp_path / "a.mp4"], check=True)
    assert accuracy(label_speakers(subtitles, audio=tmp_path / "a.mp4"), TURNS) == 1


def test_a_missing_extra_is_named(tmp_path, subtitles, monkeypatch):
    monkeypatch.delitem(sys.modules, "story2vec.characters.speakers.audio", raising=False)
    monkeypatch.setitem(sys.modules, "soundfile", None)
    with pytest.raises(Story2VecError, match=r"story2vec\[audio\]"):
        label_speakers(subtitles, audio=tmp_path / "a.wav")


def test_six_real_voices_are_told_apart_from_five_cues_each(real_data, tmp_path):
    clips = sorted(real_data.glob("audio/digits/*_[012].wav"))
    clips = [clips[n] for n in np.random.default_rng(0).permutation(len(clips))]
    turns = [(clip.stem.split("_")[1], "Hm.") for clip in clips]
    labelled = [n for n, turn in enumerate(turns) if turns[:n].count(turn) < 5]
    sounds = [np.pad(soundfile.read(clip)[0], (0, 8000))[:8000] for clip in clips]
    soundfile.write(tmp_path / "a.wav", np.concatenate(sounds), 8000)
    assert (
        accuracy(label_speakers(write_vtt(tmp_path / "a.vtt", turns, labelled), audio=tmp_path / "a.wav"), turns) > 0.9
    )


@pytest.mark.parametrize(("heard", "warned"), [(SPEAKERS, False), (["hiss"] * 39, True)])
def test_a_recording_without_voices_is_reported(tmp_path, caplog, heard, warned):
    label_speakers(write_vtt(tmp_path / "a.vtt", TURNS, range(30)), audio=write_audio(tmp_path / "a.wav", heard))
    assert ("hardly be told apart" in caplog.text) == warned
