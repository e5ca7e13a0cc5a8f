from dataclasses import replace

import pytest

from story2vec.characters.relations import read_labels, read_lexicon
from story2vec.characters.relations.lexicon import afinn
from story2vec.errors import FileError
from tests.characters.feud import FEUD


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "input.csv").write_text(text, encoding=encoding)
        return tmp_path / "input.csv"

    return write


def test_afinn_is_version_111():
    assert (afinn()["lucky"], afinn()["lunatic"], afinn()["lurk"]) == (3, -3, -1)
    assert 2400 < len(afinn()) <= 2477


@pytest.mark.parametrize(
    "text",
    [
        "good:a:1\ngood:n:0.5\nbad:a:-1\nnot so bad:a:1\n",
        "word:POS:score\r\n\r\nGood : a : 0,75\r\n# note\r\nBAD:reading:a:-1\r\n",
        "good\t0.75\nbad\t-1",
    ],
)
def test_a_lexicon_as_people_write_it(file, text):
    assert read_lexicon(file(text, "utf-16")) == {"good": 0.75, "bad": -1}


@pytest.mark.parametrize(("text", "message"), [("good:a:1\nbad:a:very\n", "line 2"), ("good:a:1\n", "below 0")])
def test_a_bad_lexicon_is_explained(file, text, message):
    with pytest.raises(FileError, match=message):
        read_lexicon(file(text))


@pytest.mark.parametrize(("yes", "no"), [("Positive", "NEGATIVE"), ("yes", "no"), ("1", "0"), ("0.5", "-2")])
def test_a_label_holds_both_ways_unless_both_are_given(file, yes, no):
    (story,) = read_labels(file(f"source;target;likes\nmarta;ivo;{yes}\nIvo;Selma;{yes}\nSelma;Ivo;{no}\n"), [FEUD])
    assert story.likes == {
        ("MARTA", "IVO"): True,
        ("IVO", "MARTA"): True,
        ("IVO", "SELMA"): True,
        ("SELMA", "IVO"): False,
    }


def test_labels_vote_and_unknown_names_are_counted(file, caplog):
    rows = ["feud,Marta,Ivo,yes", "feud,Marta,Ivo,no", "feud,Marta,Gregor and Selma,no", "feud,Ivo,Gregor,neutral"]
    rows += ["feud,Marta,Nobody,no", "lost,Marta,Ivo,no"]
    path = file("\n".join(["title,character_1,character_2,affinity", *rows]))
    (story,) = read_labels(path, [replace(FEUD, id="other", title="Other"), FEUD])
    assert {target for source, target in story.likes if source == "MARTA"} == {"GREGOR", "SELMA"}
    assert (story.script.id, len(story.likes)) == ("feud", 4)
    assert "2 of 6 rows" in caplog.text


@pytest.mark.parametrize(("row", "message"), [("Marta,Ivo,4", "line 2"), ("X,Y,yes", "no row labels")])
def test_bad_labels_are_explained(file, row, message):
    with pytest.raises(FileError, match=message):
        read_labels(file(f"source,target,likes\n{row}\n"), [FEUD])


@pytest.mark.parametrize(
    "text",
    [
        "schön,0.75\nbad,-1\n",
        "schön;0,75\nbad;-1\n",
        "scho\u0308n:a:0.75\nbad:a:-1\n",
        'My words\n\n"Score","Word","Remarks"\n0.75,schön,\n-1,bad,3\n',
    ],
)
def test_a_lexicon_from_a_spreadsheet(file, text):
    assert read_lexicon(file(text)) == {"schön": 0.75, "bad": -1}


def test_vowel_signs_belong_to_their_word(file):
    assert read_lexicon(file("अच्छा:a:1\nबुरा:a:-1\n")) == {"अच्छा": 1, "बुरा": -1}


def test_of_two_numbers_neither_is_taken_for_the_score(file):
    with pytest.raises(FileError, match="line 1"):
        read_lexicon(file("good\t2\t0.4\nbad\t-2\t-0.4\n"))
