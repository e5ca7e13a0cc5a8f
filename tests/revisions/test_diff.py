import json
import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec import Story2VecError, diff, read_script
from story2vec.arrays import unit_rows
from story2vec.revisions.alignment import _cosines, in_order
from story2vec.script import Direction, Scene, Script, Speech
from tests.scripts import DEMO, script_of

DRAFT = DEMO / "drafts" / "salvage-rights.fountain"


def prose(seed, words=12):
    return " ".join(f"w{n}" for n in random.Random(seed).choices(range(3000), k=words))


def scene(n, speakers=("ANN", "BOB", "ANN")):
    speeches = tuple(Speech(name, prose(f"{n}.{turn}")) for turn, name in enumerate(speakers))
    return Scene(f"INT. ROOM {n} - DAY", speeches, directions=(Direction(f"Ann {prose(n)}", 0),))


def draft(*scenes):
    return Script("draft", "Draft", tuple(scene(s) if isinstance(s, int) else s for s in scenes))


def rows(a, b):
    return [row[:3] for row in diff(a, b).scenes]


def with_names(script, names):
    def renamed(own):
        speeches = tuple(s._replace(speaker=names.get(s.speaker, s.speaker)) for s in own.speeches)
        return own._replace(speeches=speeches)

    return replace(script, scenes=tuple(map(renamed, script.scenes)))


def test_each_kind_of_change_is_named():
    longer = scene(4)._replace(speeches=(*scene(4).speeches, Speech("CY", "Three more words.")))
    found = diff(draft(1, 2, 3, 4, 5, 6), draft(6, 1, 3, 9, longer, 5))
    assert [row[:3] for row in found.scenes] == [
        ("moved", 6, 1),
        ("unchanged", 1, 2),
        ("cut", 2, None),
        ("unchanged", 3, 3),
        ("added", None, 4),
        ("rewritten", 4, 5),
        ("unchanged", 5, 6),
    ]
    assert found.scenes[5][4:] == (4, 0)  # the cue and three words
    assert found.characters[0] == ("added", None, "CY", 0, 3, 0, pytest.approx(3 / (6 * 36 + 3)))


@given(st.permutations(range(12)), st.integers(1, 12))
def test_any_order_of_any_scenes_is_traced_with_a_renamed_lead(order, kept):
    found = diff(draft(*range(9)), with_names(draft(*order[:kept]), {"ANN": "ZOE"}))
    expected = {(n + 1 if n < 9 else None, place) for place, n in enumerate(order[:kept], 1)}
    assert {(row.a, row.b) for row in found.scenes if row.b} == expected
    assert sorted(row.a for row in found.scenes if row.a) == list(range(1, 10))
    assert "rewritten" not in {row.status for row in found.scenes}


@given(st.lists(st.integers(0, 20), unique=True, max_size=7))
def test_as_few_scenes_as_possible_count_as_moved(places):
    kept = [place for place, stays in zip(places, in_order(places, places), strict=True) if stays]
    rising = [c for size in range(len(places) + 1) for c in combinations(places, size) if list(c) == sorted(c)]
    assert tuple(kept) in rising
    assert (len(kept), sum(kept)) == max((len(c), sum(c)) for c in rising)


@given(st.lists(st.lists(st.integers(0, 9), max_size=6), min_size=3, max_size=7))
def test_the_inverted_index_gives_the_dense_cosines(documents):
    has = np.array([[term in document for term in range(10)] for document in documents])
    rows = unit_rows(has * np.log1p(len(has) / np.maximum(has.sum(axis=0), 2)))
    assert _cosines(documents, 2) == pytest.approx(rows[:2] @ rows[2:].T, abs=1e-6)


def test_identical_scenes_are_told_apart_by_their_neighbours():
    road = Scene("EXT. ROAD - DAY", (), directions=(Direction("They drive.", 0),))
    assert ("cut", 4, None) in rows(draft(1, road, 2, road, 3, road), draft(1, road, 2, 3, road))
    assert rows(draft(road, road, road, 1), draft(road, road, road, 1)) == [("unchanged", n, n) for n in range(1, 5)]


def test_a_split_and_a_merge():
    whole = scene(1, ["ANN", "BOB"] * 3)
    pieces = whole._replace(speeches=whole.speeches[:4]), Scene("LATER", whole.speeches[4:])
    assert rows(draft(whole, 2), draft(*pieces, 2)) == [("split", 1, 1), ("split", 1, 2), ("unchanged", 2, 3)]
    assert rows(draft(*pieces, 2), draft(whole, 2)) == [("merged", 1, 1), ("merged", 2, 1), ("unchanged", 3, 2)]


def test_a_scene_written_afresh_around_one_line_is_the_same_scene():
    afresh = scene(7)._replace(heading="EXT. PIER", speeches=(*scene(7).speeches, scene(2).speeches[1]))
    assert ("moved", 2, 4) in rows(draft(1, 2, 3, 4, 5), draft(1, 3, 4, afresh, 5))


def test_a_draft_written_afresh_is_traced_by_order_and_single_words_and_says_so():
    def reworded(n):
        """One scene in four keeps a line. Each keeps a few words, of which none stand together."""
        kept = " x ".join(prose(n).split()[:6]) + (f" {prose(f'{n}.0')}" if n % 4 == 0 else "")
        return Scene("LATER", (Speech("ANN", prose(f"new {n}", 40)),), directions=(Direction(kept, 0),))

    found = diff(draft(*range(60)), draft(*(scene(100) if n == 30 else reworded(n) for n in range(60))))
    assert [row[1:3] for row in found.scenes if row.status == "rewritten"] == [(n, n) for n in range(1, 61) if n != 31]
    assert "share little wording" in found.notes[0]


def test_the_words_of_a_renamed_characters_name_still_count_elsewhere():
    def ending(cue, action):
        return draft(scene(1, ["ANN", cue, "ANN"])._replace(directions=(Direction(action, 0),)))

    before = ending("THE COP", "The cop says that Ann will go.")
    assert diff(before, ending("WILL", "The Will says that Ann will go.")).words_cut == 0
    assert diff(before, ending("WILL", "Will says that Ann go.")).words_cut == 2


def test_swapped_names_are_two_renames():
    found = diff(draft(1, 2), with_names(draft(1, 2), {"ANN": "BOB", "BOB": "ANN"}))
    assert [own[:3] for own in found.characters] == [("renamed", "ANN", "BOB"), ("renamed", "BOB", "ANN")]


def test_lines_given_to_someone_who_was_there_are_no_rename():
    found = diff(draft(1, 2), with_names(draft(1, 2), {"ANN": "BOB"}))
    assert {own[:5] for own in found.characters} == {("cut", "ANN", None, 48, 0), ("kept", "BOB", "BOB", 24, 72)}
    assert {row.status for row in found.scenes} == {"rewritten"}


def test_a_character_whose_lines_are_all_new_is_known_by_their_scenes():
    def recast(n):
        first, _, last = scene(n).speeches
        return scene(n)._replace(speeches=(first, Speech("MAX", prose(-n - 50)), last))

    assert ("renamed", "BOB", "MAX") in [
        c[:3] for c in diff(draft(*range(5)), draft(*map(recast, range(5)))).characters
    ]


def test_one_changed_character_in_a_language_without_spaces():
    a, b = (script_of([("太郎", f"今日は{word}が降っているから家にいよう。")]) for word in "雨雪")
    assert [row[:3] + row[4:] for row in diff(a, b).scenes] == [("rewritten", 1, 1, 1, 1)]


def test_unrelated_scripts_say_so_and_a_huge_one_is_refused():
    found = diff(DRAFT, DEMO / "scripts" / "plus-one.fountain")
    assert {row.status for row in found.scenes} == {"added", "cut"}
    assert "different scripts" in found.notes[0]
    with pytest.raises(Story2VecError, match="3,001 scenes"):
        diff(DRAFT, script_of(*["A B"] * 3001))


def test_the_command_sees_a_rename_in_cues_and_text_and_no_change_in_quotes(cli, tmp_path):
    lead = next(iter(read_script(DRAFT).cast()))
    text = DRAFT.read_text().replace(lead, "ZOE").replace(lead.title(), "Zoe").replace("'", "’")
    (revised := tmp_path / "revised.fountain").write_text(text, encoding="utf-8")
    found = json.loads(cli("diff", DRAFT, revised, "--json").out)
    assert {(row["status"], row["a"] == row["b"]) for row in found["scenes"]} == {("unchanged", True)}
    assert f"Characters renamed: {lead} to ZOE." in cli("diff", DRAFT, revised).out
    assert cli("diff", DRAFT, tmp_path / "missing.pdf").code == 1


def test_a_scene_that_was_split_and_moved_counts_once(cli, tmp_path):
    first, second, *others = [f"ANN\n{prose(n)}\n\n" for n in range(5)]
    rest = "".join(f"INT. ROOM {n}\n\n{text}" for n, text in enumerate(others))
    (tmp_path / "a.fountain").write_text(f"INT. HALL\n\n{first}{second}{rest}")
    (tmp_path / "b.fountain").write_text(f"{rest}INT. HALL\n\n{first}INT. YARD\n\n{second}")
    printed = cli("diff", tmp_path / "a.fountain", tmp_path / "b.fountain").out
    assert "Scenes: 3 unchanged, 1 moved." in printed
    assert "4-5" in printed


def test_a_pdf_is_its_fountain_source(real_data):
    source = real_data / "formats" / "same-script" / "big-fish.fountain"
    found = diff(source, source.with_suffix(".pdf"))
    assert all(row.a == row.b for row in found.scenes)
    assert found.words_cut < 20
    assert {own.status for own in found.characters} == {"kept"}


def with_action(text, *speakers):
    last = scene(3, speakers)._replace(directions=(Direction(text, 0),))
    return draft(*(scene(n, speakers)._replace(directions=()) for n in range(3)), last)


@pytest.mark.parametrize(("action", "status"), [("Eve shoots Tom.", "unchanged"), ("Tom shoots Eve.", "rewritten")])
def test_renamed_characters_stay_apart_in_the_action(action, status):
    found = rows(with_action("Ann shoots Bob.", "ANN", "BOB", "ANN"), with_action(action, "EVE", "TOM", "EVE"))
    assert [row[0] for row in found] == ["unchanged"] * 3 + [status]


@pytest.mark.parametrize(("old", "new"), [("$1.5 million", "$15 million"), ("ข้าว", "ขาว")])
def test_a_point_or_a_tone_mark_is_a_change(old, new):
    assert rows(with_action(old, "ANN", "BOB"), with_action(new, "ANN", "BOB"))[-1][0] == "rewritten"
