import json

import pytest

from story2vec.errors import FileError
from story2vec.readers import read_script, read_scripts

TURNS = [(0, "Open it."), (1, "No."), (0, "Now.")]
WORDS = [(0, "Open"), (0, "it."), (1, "No."), (0, "Now.")]


def timed(speaker, text, pieces=WORDS, start="start"):
    return [{start: time, speaker: who, text: words} for time, (who, words) in enumerate(pieces)]


RECOGNISERS = {
    "whisperx": {"segments": timed("speaker", "text", TURNS), "word_segments": timed("speaker", "word")},
    "words": timed("speaker", "text"),
    "assemblyai": {"text": "Open it. No. Now.", "words": timed("speaker", "text"), "utterances": None},
    "deepgram": {
        "results": {
            "channels": [
                {"alternatives": [{"words": [w | {"word": "x"} for w in timed("speaker", "punctuated_word")]}]}
            ]
        }
    },
    "google": {
        "results": [
            {"alternatives": [{"words": [{"startTime": "0s", "word": "Open"}]}]},
            {"alternatives": [{"words": timed("speakerTag", "word", start="startTime")}]},
        ]
    },
    "azure": {
        "recognizedPhrases": [
            {"offset": "PT1S", "speaker": who, "nBest": [{"display": words}, {"display": "x"}]} for who, words in TURNS
        ]
    },
    "rev": {
        "monologues": [
            {"speaker": who, "elements": [{"value": words[:-1], "ts": 1}, {"value": "."}]} for who, words in TURNS
        ]
    },
    "speechmatics": {
        "results": [{"start_time": 1, "alternatives": [{"content": words, "speaker": who}]} for who, words in WORDS]
    },
    "amazon": {
        "results": {
            "speaker_labels": {"segments": [{"start_time": t, "speaker_label": s} for t, s in ("00", "21", "30")]},
            "items": [
                item
                for time, (_, word) in enumerate(WORDS)
                for item in [
                    {"start_time": str(time), "alternatives": [{"content": word.rstrip(".")}]},
                    {"alternatives": [{"content": "." * word.count(".")}]},
                ]
            ],
        }
    },
    "channels": [{"words": [word for word in timed("speaker", "text") if word["speaker"] == who]} for who in (0, 1)],
    "blocks": {"blocks": [{"words": [word]} for word in timed("speaker", "text")]},
}


@pytest.fixture
def saved(tmp_path):
    def save(*values):
        (tmp_path / "talk.json").write_text("\n".join(map(json.dumps, values)))
        return tmp_path / "talk.json"

    return save


def outline(scripts):
    return {s.id: [["+".join(speech.speakers) for speech in scene.speeches] for scene in s.scenes] for s in scripts}


def turns(names):
    return [{"speaker": name, "text": "Go on."} for name in names.split()]


@pytest.mark.parametrize("name", RECOGNISERS)
def test_recognisers(saved, name):
    speeches = read_script(saved(RECOGNISERS[name])).speeches()
    assert [speech[:3] for speech in speeches] == [(f"Speaker {who}", words, None) for who, words in TURNS]


def test_chinese_words_join_without_spaces(saved):
    script = read_script(saved(timed("speaker", "word", [(0, "开"), (0, "门"), (0, "。"), (1, "不")])))
    assert [speech.text for speech in script.speeches()] == ["开门。", "不"]


def test_turns_without_times_stay_apart_and_may_hold_lists(saved):
    listed = [{"NAMES": names, "UTTERANCES": ["Open", "it."]} for names in (["Ada"], ["Ada"], ["Ben", "Ada"])]
    script = read_script(saved({"METADATA": {"blurb": [{"content": "x"}]}, "TURNS": listed}))
    assert outline([script]) == {"talk": [["Ada", "Ada", "Ben+Ada"]]}
    assert {speech.text for speech in script.speeches()} == {"Open it."}


def test_json_lines_have_the_columns_of_a_table(saved):
    rows = [turn | {"episode": episode, "scene": 1} for episode in (1, 2) for turn in turns("Ada Ben")]
    assert outline(read_scripts(saved(*rows))) == {"talk-e01": [["Ada", "Ben"]], "talk-e02": [["Ada", "Ben"]]}


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        ([{"turns": turns("Ada Ben")}, {"turns": turns("Cy Di")}], ["talk-1", "talk-2"]),
        (
            [{"name": n, "text": "Plot.", "turns": turns(n)} for n in ("Ada Ben", "Cy Di")],
            ["talk-ada-ben", "talk-cy-di"],
        ),
        ({"Lock": turns("Ada Ben"), "Weir": turns("Cy Di")}, ["talk-lock", "talk-weir"]),
        ([{"id": "b", "lines": turns("Ada Ben")}, {"id": "a", "lines": turns("Cy Di")}], ["talk-b", "talk-a"]),
    ],
)
def test_each_list_of_turns_is_a_story(saved, content, ids):
    assert outline(read_scripts(saved(content))) == {ids[0]: [["Ada", "Ben"]], ids[1]: [["Cy", "Di"]]}


def test_nested_scenes(saved):
    scenes = [{"utterances": turns("Ada Ben")}, {"utterances": turns("Ben Ada")}]
    episodes = [{"episode_id": f"s01_e0{n}", "scenes": scenes} for n in (1, 2)]
    both = [["Ada", "Ben"], ["Ben", "Ada"]]
    assert outline(read_scripts(saved({"episodes": episodes}))) == {"talk-s01_e01": both, "talk-s01_e02": both}
    script = read_script(saved([{"location": "Lock", "dialogue": scene["utterances"]} for scene in scenes]))
    assert [scene.heading for scene in script.scenes] == ["Scene 1: Lock", "Scene 2: Lock"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ({"segments": [{"start": 0, "text": "Open it."}]}, "diarisation"),
        ([*timed("speaker", "text", TURNS[:1]), *timed("x", "text", TURNS)], "only 1 of its 4"),
        ([{"name": name, "value": "x"} for name in "abcdef"], "no name comes twice"),
        (7, "no list"),
    ],
)
def test_too_few_speakers(saved, content, reason):
    with pytest.raises(FileError, match=reason):
        read_scripts(saved(content))
