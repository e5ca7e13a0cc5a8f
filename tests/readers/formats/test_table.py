from datetime import timedelta

import pytest

from story2vec.errors import FileError
from story2vec.readers import read_scripts
from story2vec.readers.formats.table import read


def scripts_of(folder, *lines):
    (folder / "lines.csv").write_text("\n".join(lines), encoding="utf-8")
    return read(folder / "lines.csv")


def speakers(script):
    return [" ".join(speech.speaker for speech in scene.speeches) for scene in script.scenes]


def test_episodes_directions_and_everyone(tmp_path):
    first, second = scripts_of(
        tmp_path,
        "text,speaker,season,episode,scene",
        "Open it. (She points.),Mara,1,1,1",
        "[He turns the wheel.],Scene Directions,1,1,1",
        "Hooray.,#ALL#,1.0,01,1",
        "Again.,Odell,1,12,1",
    )
    assert (first.id, second.id) == ("lines-s01e01", "lines-s01e12")
    assert first.scenes[0].speeches == (("Mara", "Open it.", 2, ()), ("All", "Hooray.", 4, ()))
    assert first.scenes[0].directions == (("She points.", 1), ("[He turns the wheel.]", 1))


@pytest.mark.parametrize(
    ("column", "values", "ids"),
    [
        ("Episode No.", ["E2", "3"], ["lines-e02", "lines-e03"]),
        ("title", ["The Lock", "../Weir"], ["lines-the-lock", "lines-weir"]),
    ],
)
def test_ids_without_seasons(tmp_path, column, values, ids):
    scripts = scripts_of(tmp_path, f"{column},character,line", *(f"{value},Mara,Now." for value in values))
    assert [script.id for script in scripts] == ids


def test_an_empty_place_is_the_one_above(tmp_path):
    (script,) = scripts_of(tmp_path, "act,scene,speaker,text", "1,1,A,a", ",,B,b", "2,,A,a", ",Gate,B,b", ",gate,A,a")
    assert speakers(script) == ["A B", "A", "B A"]
    assert [scene.heading for scene in script.scenes] == ["Act 1, Scene 1", "Act 2, Scene 1", "Act 2, Gate"]


def test_rows_sorted_by_speaker_go_back_in_order(tmp_path):
    (script,) = scripts_of(tmp_path, "scene,line,speaker,text", "1,1,A,a", "2,10,A,a", "1,2,B,b", "2,9,B,b")
    assert speakers(script) == ["A B", "B A"]


def test_scenes_are_inferred_and_rows_without_a_speaker_reported(tmp_path):
    (script,) = scripts_of(tmp_path, "speaker,text", "NA,Who said this?", *(f"{name},Now." for name in "ABABABCDCDCD"))
    assert speakers(script) == ["A B A B A B", "C D C D C D"]
    assert ["name no speaker" in script.notes[0], "inferred" in script.notes[1]] == [True, True]


@pytest.mark.parametrize("header", ["scene,speaker", "scene,speaker,text"])
def test_scenes_and_speakers_need_no_words(tmp_path, header):
    (script,) = scripts_of(tmp_path, header, "1,A", "1,B", "2,B")
    assert speakers(script) == ["A B", "B"]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["id,title", "a,b"], "`speaker` and `text`"),
        (["scene,speaker,says", "1,A,Hello"], "`speaker` and `text`"),
        (["name,location,age", "Ann,Rome,3", "Bo,Oslo,4"], "`speaker` and `text`"),
        (["speaker,text"], "no speakers"),
        (["name,line", "A,1"], "only numbers"),
    ],
)
def test_tables_of_another_kind(tmp_path, lines, reason):
    with pytest.raises(FileError, match=reason):
        scripts_of(tmp_path, *lines)


@pytest.mark.parametrize("names", ["Christina Christine", "a3f1b a3fib a3f1c", "O 0 1 I", "1.1 11 1-1", "AAAB BAAB"])
def test_names_in_a_table_are_never_taken_for_slips(tmp_path, names):
    cues = [names.split()[0]] * 100 + names.split()
    scripts_of(tmp_path, "scene,speaker,text", *(f"1,{name},Go.\n1,Ines,No." for name in cues))
    assert [speech.speaker for speech in read_scripts(tmp_path / "lines.csv")[0].speeches()][::2] == cues


@pytest.mark.parametrize("header", ["Szene;Sprecher;Text", "Scène;Personnage;Réplique", "scene_id;speaker_id;text"])
def test_other_headers(tmp_path, header):
    assert speakers(*scripts_of(tmp_path, header, "1;A;Ja", "2;B;Non")) == ["A", "B"]


def test_ten_seasons_of_friends(real_data):
    scripts = read_scripts(real_data / "friends" / "lines.csv")
    assert (len(scripts), scripts[0].id, scripts[-1].id) == (236, "lines-s01e01", "lines-s10e18")


def table_of(header, *stories):
    """Each story is its cells and its speakers."""
    rows = (f"{cells},{name},Go on." for cells, names in stories for name in names)
    return f"{header},speaker,text", *rows


@pytest.mark.parametrize(
    ("header", "first", "second", "ids"),
    [
        ("show,season,episode", "Lock,1,1", "Weir,1,1", "lock-s01e01 weir-s01e01"),
        ("Show Name,season,episode", "Lock,1,1", "Lock,1,2", "s01e01 s01e02"),
        ("series,episode", "Lock,1", "Weir,1", "lock-e01 weir-e01"),
        ("series,episode", "Series 1,1", "Series 2,1", "s01e01 s02e01"),
        ("series,season,episode", "1,1,1", "2,1,1", "1-s01e01 2-s01e01"),
        ("movie_id,movie_title", "m1,Heat", "m2,Heat", "m1 m2"),
        ("film,episode", "Lock,1", "Weir,1", "lock-e01 weir-e01"),
        ("Film Name", "Lock", "Weir", "lock weir"),
        ("show,title", "Lock,One", "Lock,Two", "one two"),
    ],
)
def test_columns_that_divide_stories(tmp_path, header, first, second, ids):
    scripts = scripts_of(tmp_path, *table_of(header, (first, "ABAB"), (second, "ABAB")))
    assert [script.id for script in scripts] == [f"lines-{id}" for id in ids.split()]


@pytest.mark.parametrize("titles", ["Host Guest Host Guest", "Host Guest", "Host - Host -", "Host Guest - -"])
def test_a_job_title_is_neither_a_story_nor_its_title(tmp_path, titles):
    rows = ((title.strip("-"), name) for title, name in zip(titles.split(), "ABAB", strict=False))
    (script,) = scripts_of(tmp_path, *table_of("title", *rows))
    assert script.title == "lines"


def test_a_title_in_a_merged_cell_holds_for_the_rows_below(tmp_path):
    scripts = scripts_of(tmp_path, *table_of("title", ("Lock", "A"), ("", "BA"), ("Weir", "C"), ("", "D")))
    assert [script.title for script in scripts] == ["Lock", "Weir"]


@pytest.mark.parametrize(
    ("lines", "column"),
    [
        (table_of("title", ("Lock", "AB"), ("Weir", "AB"), ("Lock", "AB")), "title"),
        (table_of("production", ("Lock", "ABAB"), ("Weir", "CDCD")), "production"),
        (table_of("campaign,episode", *((cells, "ABAB") for cells in ("1,1", "1,2", "2,1", "2,2"))), "campaign"),
        (table_of("episode,ep_title", *((cells, "ABAB") for cells in ("1,A", "2,B", "1,C", "2,D"))), "episode title"),
    ],
)
def test_an_ambiguous_column_is_named(tmp_path, lines, column):
    with pytest.raises(FileError, match=f"column `{column}`"):
        scripts_of(tmp_path, *lines)


def test_a_title_is_one_story_however_its_accents_are_stored(tmp_path):
    assert len(scripts_of(tmp_path, *table_of("movie_title", ("Ame\u0301lie", "A"), ("Am\xe9lie", "B")))) == 1


def test_titles_that_differ_only_in_their_vowel_marks_are_two_stories(tmp_path):
    scripts = scripts_of(tmp_path, *table_of("film", ("कमल", "AB"), ("कमला", "AB")))
    assert [script.id for script in scripts] == ["lines-कमल", "lines-कमला"]


def test_escapes_in_a_list_are_decoded(tmp_path):
    (script,) = scripts_of(tmp_path, "speaker\ttext", '["Ren\\u00e9e"]\t' + r"['Go\xa0on \ud83d\ude00']")
    assert [speech[:2] for speech in script.speeches()] == [("Renée", "Go on 😀")]


def test_numbered_speeches_with_a_row_for_each_verse(tmp_path):
    rows = [",,,ACT I", "1,1.1.1,A,Open", "1,,A,Thunder", "1,1.1.2,A,it.", "2,1.1.3,B,No.", "1,1.2.1,B,Yes."]
    (script,) = scripts_of(tmp_path, "PlayerLinenumber,ActSceneLine,Player,PlayerLine", *rows)
    assert speakers(script) == ["A B", "B"]
    assert [speech.text for speech in script.speeches()] == ["Open it.", "No.", "Yes."]


def test_a_column_that_describes_scenes_is_not_ambiguous(tmp_path):
    assert len(scripts_of(tmp_path, *table_of("scene,weather", ("1,wet", "ABAB"), ("2,dry", "CDCD")))) == 1


@pytest.mark.parametrize("cell", ["""['Ada', "O'Neil"]""", r"['Ada' 'O\'Neil']", 'c("Ada", "O\'Neil")'])
def test_cells_that_hold_lists(tmp_path, cell):
    (script,) = scripts_of(tmp_path, "speaker\ttext", f"{cell}\t['Go', 'on.']", "[]\tRain.")
    assert [(speech.speakers, speech.text) for speech in script.speeches()] == [(("Ada", "O'Neil"), "Go on.")]


@pytest.mark.parametrize("separator", [" ", "\t", ","])
def test_r_writes_row_names_without_a_header(tmp_path, separator):
    rows = ['"character"|"dialogue"|"scene"', r'"1"|"ADA"|"Say \"go\", then."|1', '"2"|"BEN"|"Go."|1']
    (script,) = scripts_of(tmp_path, *(row.replace("|", separator) for row in rows))
    assert [speech[:2] for speech in script.speeches()] == [("ADA", 'Say "go", then.'), ("BEN", "Go.")]


@pytest.mark.parametrize("separator", [" +++$+++ ", "\t"])
def test_cornell_lists_each_film_backwards(tmp_path, separator):
    rows = ["L10|u1|m0|BEN|<u>No</u>.", '"L9|u0|m0|ADA|Say ""go""."', "L3|u2|m1|CY|Yes."]
    (tmp_path / "lines.txt").write_text("\n".join(rows).replace("|", separator))
    first, second = read_scripts(tmp_path / "lines.txt")
    assert (first.id, second.id) == ("lines-m0", "lines-m1")
    assert [speech[:2] for speech in first.speeches()] == [("ADA", 'Say "go".'), ("BEN", "No.")]


TALK = [("Mara", 5), ("Odell", 58), ("Mara", 61), ("Ines", 600), ("Odell", 3601), ("Mara", 3700)]


@pytest.mark.parametrize("order", [[0, 2, 5, 1, 4, 3], [5, 4, 3, 2, 1, 0]], ids=str)
@pytest.mark.parametrize("clock", [str, lambda s: f"{s // 60}:{s % 60:02}", lambda s: f"{timedelta(seconds=s)}.250"])
def test_sorted_rows_are_put_back_by_their_times(tmp_path, order, clock):
    rows = (f"{TALK[n][0]},Now.,{clock(TALK[n][1])}" for n in order)
    assert speakers(*scripts_of(tmp_path, "speaker,text,Start Time", *rows)) == ["Mara Odell Mara Ines Odell Mara"]


def test_a_clock_that_starts_again_mixes_nothing(tmp_path):
    tapes = (f"{name},Now.,{start}" for name, start in TALK[:4] * 2)
    assert speakers(*scripts_of(tmp_path, "speaker,text,start", *tapes)) == [" ".join(["Mara Odell Mara Ines"] * 2)]
    by_speaker = ["10,Ines,Now.,1", "2,Mara,Now.,4", "10,Mara,Now.,3", "2,Odell,Now.,0"]
    assert speakers(*scripts_of(tmp_path, "scene,speaker,text,start", *by_speaker)) == ["Odell Mara", "Ines Mara"]


def test_a_row_without_a_time_stays_after_the_one_above(tmp_path):
    rows = ["Mara,Now.,5", "Mara,Now.,n/a", "Mara,Now.,61", "Odell,Now.,58", "Odell,Now.,70"]
    assert speakers(*scripts_of(tmp_path, "speaker,text,start", *rows)) == ["Mara Mara Odell Mara Odell"]


def test_times_of_day_on_many_days_mix_nothing(tmp_path):
    rows = [f"2024-05-0{n // 2 + 1},{9 - n % 3}:00,{name},Now." for n, (name, _) in enumerate(TALK)]
    assert speakers(*scripts_of(tmp_path, "date,timestamp,speaker,text", *rows)) == ["Mara Odell Mara Ines Odell Mara"]


def test_titles_that_differ_only_in_punctuation_are_one_story_only_if_the_cast_is_one(tmp_path):
    def rows(title, *cast):
        return [f"{title},{name},Now." for name in cast * 2]

    first = ["film,speaker,text", *rows("Mother", "Mara", "Odell"), *rows("Weir", "Al", "Bo")]
    assert len(scripts_of(tmp_path, *first, *rows("Mother.", "Mara", "Odell"))) == 2
    with pytest.raises(FileError, match="'Mother' and 'Mother!' would get one id"):
        scripts_of(tmp_path, *first, *rows("Mother!", "Ines", "Tom"))
