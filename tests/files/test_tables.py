import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec.errors import FileError
from story2vec.files.numbers import parse_number
from story2vec.files.tables import has_columns, read_table
from story2vec.files.writing import write_csv

COLUMNS = {"speaker": ["character name"], "text": []}
ROWS = [{"speaker": "Mara", "text": "Open it, please."}, {"speaker": "Odell", "text": "No; not yet."}]


def table_of(folder, text, required=COLUMNS, optional=None):
    (folder / "sheet.csv").write_text(text, encoding="utf-8", newline="")
    return read_table(folder / "sheet.csv", required, optional)


def workbook(folder, *sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(folder / "book.xlsx")
    return folder / "book.xlsx"


@pytest.mark.parametrize(
    "text",
    [
        'speaker,text\nMara,"Open it, please."\nOdell,No; not yet.',
        '\ufeff"Speaker";"TEXT"\r\n"Mara";"Open it, please."\r\n;\r\n"Odell";"No; not yet."\r\n',
        "The Lock, draft 2\n\nText\tCharacter_Name\t\nOpen it, please.\t Mara \t\nNo; not yet.\tOdell\n",
        "sep=~\nspeaker~text\nMara~Open it, please.\nspeaker~text\nOdell~No; not yet.\n",
        'speaker, text\nMara, "Open it, please." \nOdell, No; not yet.\n',
    ],
)
def test_ways_of_saving_give_the_same_rows(tmp_path, text):
    assert [row.cells for row in table_of(tmp_path, text).rows] == ROWS


def test_rows_keep_their_lines_and_further_columns(tmp_path):
    table = table_of(tmp_path, 'Title\nspeaker,text,Mood\nMara,"Two\nlines",calm\n\nOdell\n', optional={"scene": []})
    assert table.columns == ("speaker", "text", "Mood")
    assert table.rows == [
        (3, {"speaker": "Mara", "text": "Two\nlines", "Mood": "calm"}),
        (6, {"speaker": "Odell", "text": "", "Mood": ""}),
    ]


def test_a_title_that_names_one_column_is_not_the_header(tmp_path):
    table = table_of(tmp_path, "Title\nid;title\nlock;The Lock\n", {}, {"id": [], "title": []})
    assert table.rows == [(3, {"id": "lock", "title": "The Lock"})]


@pytest.mark.parametrize("title", ["Script,Details,Money", "Script:,slate.xlsx,2024-01-02"])
def test_nor_is_a_title_as_wide_as_the_header(tmp_path, title):
    table = table_of(tmp_path, f"{title}\nid,title,budget\nlock,The Lock,5\n", {"id": ["script"]}, {"title": []})
    assert table.rows == [(3, {"id": "lock", "title": "The Lock", "budget": "5"})]


def test_values_that_are_also_names_of_columns_are_no_header(tmp_path):
    table = table_of(tmp_path, "id,format,source\na,Film,Script\n", {"id": ["script"]}, {"title": ["film"]})
    assert table.rows == [(2, {"id": "a", "format": "Film", "source": "Script"})]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_header_is_found_from_the_start_of_a_file(tmp_path, encoding):
    (path := tmp_path / "sheet.csv").write_text("Notes\nText;Character name\n", encoding, newline="\r\n")
    assert (has_columns(path, COLUMNS), has_columns(path, {"scene": []})) == (True, False)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("city;people\nOslo;700000\n", r"`speaker` and `text` \(found: city, people\)"),
        ("speaker,text\nMara,Open it, please.\n", "line 2 has 3 cells and the header 2"),
        ('speaker,text\nMara,"Open it\nOdell,"No"\nMara,Now\n', "line 2 opens a quote"),
        ('speaker,text\nMara,Open it\nOdell,"No\nMara,Now\n', "line 3 opens a quote"),
        ("speaker,text,Text\nMara,a,b\n", "two columns for `text`"),
    ],
)
def test_what_would_be_misread_is_refused(tmp_path, text, reason):
    with pytest.raises(FileError, match=reason):
        table_of(tmp_path, text)


@given(st.lists(st.text('ab=+-@,;"\n é', min_size=1).map(str.strip).filter(bool), min_size=1))
def test_what_we_write_reads_back(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "written.csv"
    write_csv(path, ["speaker", "text"], [("Mara", text) for text in texts])
    assert [row.cells["text"] for row in read_table(path, COLUMNS).rows] == texts


def test_a_workbook_gives_the_sheet_that_fits(tmp_path):
    path = workbook(tmp_path, [["Notes"]], [["The Lock"], [], [None, "Speaker", "Text"], [None, "Mara", 12]])
    assert read_table(path, COLUMNS).rows == [(4, {"speaker": "Mara", "text": "12"})]


def test_workbooks_that_cannot_be_used(tmp_path):
    sheet = [["speaker", "text"], ["Mara", "Now."]]
    path = workbook(tmp_path, sheet, sheet)
    with pytest.raises(FileError, match="several of its sheets"):
        read_table(path, COLUMNS)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(FileError, match="damaged"):
        read_table(path, COLUMNS)


@pytest.mark.parametrize(
    ("text", "number"),
    {
        "0.5": 0.5,
        "0,5": 0.5,
        " −2 ": -2,
        "'-2": -2,
        "50 %": 0.5,
        "5e-1": 0.5,
        "1,234.5": 1234.5,
        "1.234,5": 1234.5,
        "1\xa0234,5": 1234.5,
        **dict.fromkeys(["", "n/a", "nan", "inf", "1,2,3", "1.2,3", "about 3", "3 4", "1_0"]),
    }.items(),
)
def test_numbers(text, number):
    assert parse_number(text) == number


def test_a_bad_number_names_its_line(tmp_path):
    table = table_of(tmp_path, "score\n\nhigh\n", {"score": []})
    with pytest.raises(FileError, match="line 3: score is 'high'"):
        table.number(table.rows[0], "score")


def numbers_in(tmp_path, separator, cells):
    text = f"id{separator}score\n" + "".join(f'x{separator}"{cell}"\n' for cell in cells)
    table = table_of(tmp_path, text, {"id": [], "score": []})
    return [table.number(row, "score") for row in table.rows]


@pytest.mark.parametrize(
    ("separator", "cells", "first"),
    [
        (",", ["1,234", "987", "12,500"], 1234),
        (",", ["1,234", "0,5"], 1.234),
        (",", ["1,234", "0,125"], 1.234),
        (";", ["1,234", "1,234,567"], 1234),
        ("\t", ["-1,234", "2,000.5"], -1234),
        (";", ["1,234", "2,500"], 1.234),
        (";", ["1.234", "0,5"], 1234),
        ("\t", ["1.234", "1.234.567"], 1234),
        (",", ["1.250", "3"], 1.25),
    ],
)
def test_the_column_decides_between_thousands_and_decimals(tmp_path, separator, cells, first):
    assert numbers_in(tmp_path, separator, cells)[0] == first


@pytest.mark.parametrize(
    ("separator", "cells"),
    [
        (",", ["1,234", "987"]),
        ("\t", ["1,234"]),
        (";", ["1,234", "987"]),
        (";", ["1.234", "987"]),
        (",", ["1,234", "0,5", "0.5"]),
    ],
)
def test_a_number_that_nothing_settles_is_refused(tmp_path, separator, cells):
    with pytest.raises(FileError, match=r"line 2: score is .* ambiguous"):
        numbers_in(tmp_path, separator, cells)


def test_a_workbooks_own_numbers_are_never_in_doubt(tmp_path):
    table = read_table(workbook(tmp_path, [["score"], [1.234], ["0,5"]]), {"score": []})
    assert [table.number(row, "score") for row in table.rows] == [1.234, 0.5]


def test_a_sheet_that_lacks_an_optional_column_is_not_dropped(tmp_path):
    book = workbook(tmp_path, [("id", "title", "year"), ("a", "Alien", 1979)], [("id", "title"), ("b", "Big")])
    with pytest.raises(FileError, match="several of its sheets"):
        read_table(book, {"id": []}, {"title": [], "year": []})
    book = workbook(tmp_path, [("id", "title"), ("a", "Alien")], [("id", "budget"), ("a", 11)])
    assert read_table(book, {"id": []}, {"title": []}).rows[0].cells["title"] == "Alien"


def test_a_quotation_over_whole_rows_of_tabs_swallows_none(tmp_path):
    with pytest.raises(FileError, match="line 2 opens a quote"):
        table_of(tmp_path, 'speaker\ttext\nMara\t"Never go\nOdell\tNever?\nMara\tthere."\n')
    assert table_of(tmp_path, 'speaker\ttext\nMara\t"Never\ngo."\n').rows[0].cells["text"] == "Never\ngo."
