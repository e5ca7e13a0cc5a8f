from pathlib import Path

import openpyxl
import pytest

from story2vec.errors import FileError
from story2vec.metadata.catalog import Catalog, Entry
from story2vec.metadata.table import read_metadata

LOCK = Entry("lock", "L'Écluse", 1999, ("Drama", "Sci-Fi"))


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "films.csv").write_text(text, encoding=encoding)
        return read_metadata(tmp_path / "films.csv")

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("file,title,year,genres\nlock.txt,L'Écluse,1999,Drama|Sci-Fi\n", "utf-8"),
        ("My films;;\r\n\r\nID;Title;Year;Genre\r\nlock;L'Écluse;1999,0;Drama, Sci-Fi\r\n;;;\r\n", "cp1252"),
        ("File name\tTITLE\tGenres\nC:\\scripts\\lock.FOUNTAIN\tL'Écluse (1999)\tDrama | Sci-Fi | drama\n", "utf-16"),
        ("path,title,release date,genres\na/lock.pdf,L'Écluse,31/03/1999,\"['Drama', 'Sci-Fi']\"\n", "utf-8-sig"),
        ('id,title,year,genres\nlock,L\'Écluse,"1,999",Drama;Sci-Fi\n', "utf-8"),
        ('id\ttitle\tgenres\nlock\tL\'Écluse (1999)\tc("Drama", "Sci-Fi")\n', "utf-8"),
        ("id;title;genres\nlock;L'Écluse (1999);[Drama]/[Sci-Fi]/unknown\n", "utf-8"),
        ("id;title;genres\nlock;L'Écluse (1999);{Drama,Sci-Fi}\n", "utf-8"),
        ("id,title,genres\nlock,L'Écluse (1999),['Drama' 'Sci-Fi']\n", "utf-8"),
        ("id;title;genres\nlock;L'Écluse (1999);[{'id': 18, 'name': 'Drama'}, {'name': 'Sci-Fi'}]\n", "utf-8"),
    ],
)
def test_tables_as_people_save_them(read, text, encoding):
    assert read(text, encoding) == {"lock": LOCK}


def test_a_workbook_with_numbers_for_titles(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Our corpus"], ["id", "title", "year"], [1984, 1984, 1956]):
        book.active.append(row)
    book.save(tmp_path / "films.xlsx")
    assert read_metadata(tmp_path / "films.xlsx") == {"1984": Entry("1984", "1984", 1956)}


def test_ids_keep_their_dots(read):
    assert list(read("id\nAfter.Life\nAfter.Life.2.txt\n48-Hrs..txt\n")) == ["After.Life", "After.Life.2", "48-Hrs."]


def test_the_file_column_wins_and_other_columns_are_kept(read):
    entries = read("id,file,title,year,genres,studio\n7,lock.txt,NA,N/A,(no genres listed),Weir\n")
    assert entries == {"lock": Entry("lock", "", None, (), {"id": "7", "studio": "Weir"})}


def test_a_genre_has_one_spelling(read):
    assert {entry.genres for entry in read("id,genres\na,Sci-Fi\nb,SCI-FI\n").values()} == {("Sci-Fi",)}


def test_ancient_years(read):
    entries = read("id,year\na,-458\nb,458 BC\nc,c. 458 BCE\nd,-0458\ne,c. 1600\n")
    assert [entry.year for entry in entries.values()] == [-458, -458, -458, -458, 1600]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title,year\nThe Lock,1999\n", "file or id"),
        ("id,title\n", "no row under its header"),
        ("id,year\nlock,99\n", "line 2: '99' is not a year"),
        ("id,year\nlock,1999\nlock.txt,2001\n", "lines 2 and 3 both describe 'lock'"),
    ],
)
def test_faults_are_named(read, text, cause):
    with pytest.raises(FileError, match=cause):
        read(text)


def test_every_real_film_is_described_and_found_by_its_label(real_data):
    catalog = Catalog(read_metadata(real_data / "films.csv").values())
    assert {entry.id for entry in catalog} == {file.stem for file in (real_data / "movies").iterdir()}
    dated = [row for row, entry in enumerate(catalog) if entry.year]
    assert [catalog.find(catalog[row].label.lower()) for row in dated] == dated


@pytest.mark.parametrize(
    "year", ["TBD", "t.b.a.", "in development", "n.d.", "199?", "1990s", "20XX", "????", "0", "0000", "未定"]
)
def test_a_year_that_is_not_known_is_no_year(read, year):
    assert [entry.year for entry in read(f"id,year\na,{year}\nb,1999\n").values()] == [None, 1999]


def test_short_values_are_kept_and_free_text_is_not(read, caplog):
    entries = read(
        "id,studio,cast,Reader Notes,about,kurz,梗概,plot\n"
        "a,Warner Bros. Pictures,Ann Lee|Bo Diaz Jr.|Cy Young|Di Ray,pass,A thief learns who killed her own father,"
        "Sie stirbt.,父亲其实是杀死母亲的真正凶手,4\n"
        "b,A24,,weak,Heist,,,5\n"
    )
    assert entries["a"].extra == {
        "studio": "Warner Bros. Pictures",
        "cast": "Ann Lee|Bo Diaz Jr.|Cy Young|Di Ray",
        "plot": "4",
    }
    assert "does not keep Reader Notes, about, kurz, 梗概" in caplog.text


def test_one_long_cell_does_not_cost_its_column(read, caplog):
    entries = read(
        "id,studio\n" + "".join(f"{n},Weir\n" for n in range(20)) + "x,ask Jo whether it was ever really sold\n"
    )
    assert (entries["0"].extra, entries["x"].extra) == ({"studio": "Weir"}, {"studio": ""})
    assert "studio (in 1 of 21 rows)" in caplog.text


def test_folders_tell_rows_of_one_name_apart(read):
    entries = read("file,title\nshow\\s1\\01.txt,Pilot\nshow/s2/01.txt,Return\nelsewhere/s1/02.txt,Second\n")
    assert entries.entry_of("s1/01").title == "Pilot"
    assert entries.entry_of("01", Path("/tv/show/s2/01.txt")).title == "Return"
    assert entries.entry_of("02", Path("/moved/02.txt")).title == "Second"
    assert entries.entry_of("01") is entries.entry_of("s2/02") is None


def test_ids_that_a_spreadsheet_took_for_numbers_still_match(read):
    known = read("id,title\n42,Lock\n7,Weir\n007,Spy\n")
    assert [known.entry_of(id).title for id in ("00042", "7", "007")] == ["Lock", "Weir", "Spy"]
    catalog = Catalog(Entry(id, "") for id in ("00042", "07", "007"))
    assert catalog.rows_of(["42", "42.0", "7", "007"]) == [0, 0, None, 2]
    catalog = Catalog([Entry("0042", "Heat"), Entry("0043", "42")])
    assert (catalog.rows_of(["42", "Heat"]), catalog.rows_of(["42", "43"])) == ([1, 0], [0, 1])
