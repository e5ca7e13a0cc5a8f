import zipfile

import docx
import pytest
from docx.oxml import OxmlElement

from story2vec.errors import FileError
from story2vec.readers import read_script
from tests.readers.formats.documents import HABITS, WRITERS

LONG = "The river has risen in the night, and nobody in the lock house has thought to look at the gates."
ELEMENTS = [
    ("Scene Heading", "INT. LOCK HOUSE - DAY"),
    ("Action", LONG),
    ("Character", "MARA"),
    ("Dialogue", "Open it, Zoë."),
    ("Character", "ZOË"),
    ("Parenthetical", "(quietly)"),
    ("Dialogue", LONG),
    ("Action", "She turns the wheel."),
    ("Scene Heading", "EXT. WEIR - NIGHT"),
    ("Character", "ZOË"),
    ("Dialogue", "It holds."),
    ("Character", "MARA"),
    ("Dialogue", "For now."),
]


def said(path):
    return [[(speech.speaker, speech.text) for speech in scene.speeches] for scene in read_script(path).scenes]


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("suffix", WRITERS)
def test_a_screenplay_survives_each_way_to_type_it(tmp_path, suffix, habit):
    WRITERS[suffix](tmp_path / f"lock{suffix}", ELEMENTS, habit)
    assert said(tmp_path / f"lock{suffix}") == [
        [("MARA", "Open it, Zoë."), ("ZOË", LONG)],
        [("ZOË", "It holds."), ("MARA", "For now.")],
    ]


def test_tracked_changes_are_accepted_and_tables_are_read(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Mara: Open ")
    for tag, words in [("w:del", "the door."), ("w:ins", "the gate.")]:
        run = paragraph.add_run(words)._r
        paragraph._p.append(change := OxmlElement(tag))
        change.append(run)
    document.add_table(1, 1).cell(0, 0).text = "Odell: No.\nMara: Please.\nOdell: Fine."
    document.save(tmp_path / "lock.docx")
    assert said(tmp_path / "lock.docx") == [
        [("Mara", "Open the gate."), ("Odell", "No."), ("Mara", "Please."), ("Odell", "Fine.")]
    ]


TURNS = [("Mara Quill", "Open the gate."), ("Odell", "Not yet.")] * 4


def test_a_transcript_in_columns(tmp_path):
    rows = [("Time", "Speaker", "Text"), *(("00:01", *turn) for turn in TURNS)]
    document = docx.Document()
    for row, texts in zip(document.add_table(len(rows), 3).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.save(tmp_path / "lock.docx")
    assert said(tmp_path / "lock.docx") == [TURNS]


@pytest.mark.parametrize(
    "layout", ["\n{}   0:03\n{}", "0:0:1.20 --> 0:0:5.300\n{}\n{}", "00:00:03 {}|{}", "{}  0:03|{}|"]
)
def test_the_transcript_of_a_recording(tmp_path, layout):
    document = docx.Document()
    for text in "|".join(layout.format(*turn) for turn in TURNS).split("|"):
        document.add_paragraph(text)
    document.save(tmp_path / "lock.docx")
    assert said(tmp_path / "lock.docx") == [TURNS]


def test_rtf_keeps_its_code_page_and_leaves_out_addresses(tmp_path):
    link = rb'{\field{\*\fldinst{HYPERLINK "page"}}{\fldrslt{\ul map}}}'
    (tmp_path / "lock.doc").write_bytes(
        rb"{\rtf1\ansi\ansicpg1250 \'a3ucja: The " + link + rb".\par Ota: \u-10179?\u-8704? a\\sb1.\par "
        b"\xa3ucja: Tak.\\par Ota: Ne.\\par}"
    )
    assert said(tmp_path / "lock.doc") == [
        [("Łucja", "The map."), ("Ota", "😀 a\\sb1."), ("Łucja", "Tak."), ("Ota", "Ne.")]
    ]


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_cut_off_document_is_refused(tmp_path, suffix):
    path = tmp_path / f"lock{suffix}"
    WRITERS[suffix](path, ELEMENTS, "flat")
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(FileError, match=r"damaged|cut off"):
        read_script(path)


def test_the_limit_holds_for_what_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr("story2vec.files.archives.MAX_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "lock.odt", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", " " * 1001)
    with pytest.raises(FileError, match="unpacks to over the limit"):
        read_script(tmp_path / "lock.odt")


@pytest.mark.parametrize("header", [("Line", "Notes"), ("Talk", "Line")], ids=str)
def test_a_table_is_read_by_its_header(tmp_path, header):
    rows = [
        ("Scene", "Speaker", *header),
        ("Kitchen", "Mara", "Where is the key?", "Check the prop"),
        ("", "Odell", "On the boat.", ""),
        ("Boat", "Mara", "It is not here.", ""),
        ("Boat", "Odell", "Look again.", "Cut?"),
    ]
    if header[1] == "Line":
        rows[1:] = [(*row[:3], str(n)) for n, row in enumerate(rows[1:])]
    document = docx.Document()
    for row, texts in zip(document.add_table(len(rows), 4).rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.save(tmp_path / "lock.docx")
    assert said(tmp_path / "lock.docx") == [[row[1:3] for row in scene] for scene in (rows[1:3], rows[3:])]
