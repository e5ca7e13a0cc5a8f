import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec.errors import FileError
from story2vec.readers import read_script, read_scripts
from story2vec.readers.formats.parse_json import as_json
from story2vec.script import Direction, Scene, Script, Speech
from tests.scripts import script_of


def tuples(elements, **sizes):
    return st.lists(elements, max_size=3, **sizes).map(tuple)


NAMES = st.sampled_from(["Mara", "MARA", "Mara (V.O.)", "All", "Mara and Odell", "Анна"])
LINES = st.none() | st.integers(1, 999)
SPEECHES = st.builds(Speech, NAMES, st.text(), LINES, tuples(st.just("Odell"), unique=True))
SCENES = st.builds(
    Scene, st.text(), tuples(SPEECHES, min_size=1), LINES, tuples(st.builds(Direction, st.text(), st.integers(0, 1)))
)
SCRIPTS = st.builds(
    Script,
    st.just("lock"),
    st.just("The Lock"),
    tuples(SCENES, min_size=1),
    tuples(st.tuples(NAMES, NAMES)),
    tuples(st.text()),
)


@given(SCRIPTS)
def test_a_round_trip_keeps_the_script(tmp_path_factory, script):
    path = tmp_path_factory.getbasetemp() / "lock.json"
    path.write_text(json.dumps(as_json(script), ensure_ascii=False), encoding="utf-8")
    assert read_script(path) == script


def test_one_script_is_named_by_its_file_and_a_list_by_its_ids(tmp_path):
    (tmp_path / "one.json").write_text('{"id": "old", "scenes": [{"speeches": [{"speaker": "Mara"}]}]}')
    (tmp_path / "two.json").write_text(json.dumps([as_json(script_of("A B", id=id)) for id in "ab"]))
    assert [script.id for name in ("one", "two") for script in read_scripts(tmp_path / f"{name}.json")] == [
        "one",
        "a",
        "b",
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"scenes": [', "cut off"),
        pytest.param("[" * 100_000, "broken", id="nested"),
        ('{"name": "package"}', 'both a "speaker" and a "text"'),
        ('{"scenes": {"speeches": []}}', 'needs "scenes" to be a list'),
        ('{"scenes": [{"speeches": [1]}]}', "not an object"),
        ('{"scenes": [{"speeches": [{"speaker": 7}]}]}', 'speech 1 of scene 1 needs "speaker" to be text'),
        ('{"scenes": [{"speeches": [{"speaker": " "}]}]}', "empty name"),
    ],
)
def test_json_of_another_kind(tmp_path, text, reason):
    (tmp_path / "lock.json").write_text(text)
    with pytest.raises(FileError, match=reason):
        read_script(tmp_path / "lock.json")


@pytest.mark.parametrize("key", ["dialogue", "Line"])
def test_words_under_another_key_are_kept(tmp_path, key):
    (tmp_path / "lock.json").write_text(json.dumps({"scenes": [{"speeches": [{"speaker": "Mara", key: "Go."}]}]}))
    assert list(read_script(tmp_path / "lock.json").speeches()) == [Speech("Mara", "Go.")]
