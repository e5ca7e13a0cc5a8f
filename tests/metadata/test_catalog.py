import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from story2vec.errors import Story2VecError
from story2vec.metadata.catalog import Catalog, Entry

ENTRIES = [
    Entry("Matrix-The", "The Matrix", 1999),
    Entry("amelie", "Amélie", 2001),
    Entry("thelma", "Thelma & Louise", 1991),
    Entry("se7en", "Se7en", 1995),
    Entry("2012", "2012", 2009),
    Entry("runner", "Blade Runner", 1982),
    Entry("race", "Death Race 2000", 1975),
    Entry("Frozen", "Frozen", 2010),
    Entry("Frozen-Disney", "Frozen", 2013),
    Entry("heat", "Heat", 1995),
    Entry("the-heat", "The Heat", 2013),
    Entry("nine", "Nine", 2009),
    Entry("digit", "9", 2009),
    Entry("monkeys", "12 Monkeys", 1995),
    Entry("spider", "Spider-Man", 2002),
    Entry("godfather", "The Godfather: Part II", 1974),
    Entry("judgment", "Terminator 2: Judgment Day", 1991),
    Entry("towers", "The Lord of the Rings: The Two Towers", 2002),
    Entry("hope", "Star Wars: Episode IV - A New Hope", 1977),
    Entry("jedi", "Star Wars: Return of the Jedi"),
    Entry("early", "Episode 1.11"),
    Entry("late", "Episode 11.1"),
    Entry("money", "Wall Street: Money Never Sleeps", 2010),
    Entry("adventure", "Avventura, L' (The Adventure)"),
    Entry("schiller", "Die Räuber", 1781),
    Entry("seagull", "Чайка"),
    Entry("Ocean's.Eleven", ""),
    Entry("Solaris (1972)", "Solaris (1972)"),
]


@pytest.mark.parametrize(
    ("typed", "id"),
    [
        ("Matrix-The", "Matrix-The"),
        ("  the matrix ", "Matrix-The"),
        ("matrix", "Matrix-The"),
        ("The Matrix (1998)", "Matrix-The"),
        ("Matrix, The (1999)", "Matrix-The"),
        ("the matrix, 1999", "Matrix-The"),
        ("The.Matrix.1999", "Matrix-The"),
        ("AMELIE", "amelie"),
        ("Amelie (Fabuleux destin d'Amélie Poulain, Le) (2001)", "amelie"),
        ("thelma and louise", "thelma"),
        ("Seven (a.k.a. Se7en) (1995)", "se7en"),
        ("2012 (2009)", "2012"),
        ("death race 2000", "race"),
        ("Death Race 2000 (1975)", "race"),
        ("frozen (2013)", "Frozen-Disney"),
        ("Frozen 2010", "Frozen"),
        ("frozen disney", "Frozen-Disney"),
        ("HEAT", "heat"),
        ("Heat, The", "the-heat"),
        ("heat (2013)", "the-heat"),
        ("Nine", "nine"),
        ("9", "digit"),
        ("Twelve Monkeys", "monkeys"),
        ("spiderman", "spider"),
        ("godfather 2", "godfather"),
        ("terminator 2", "judgment"),
        ("the two towers", "towers"),
        ("episode 11-1", "late"),
        ("star wars a new hope", "hope"),
        ("Star Wars: Episode VI - Return of the Jedi (1983)", "jedi"),
        ("lord of the rings: two towers", "towers"),
        ("Wall Street (2010)", "money"),
        ("Spider-Man: The Motion Picture (2002)", "spider"),
        ("L’Avventura", "adventure"),
        ("The Adventure (1960)", "adventure"),
        ("raeuber", "schiller"),
        ("ЧАЙКА", "seagull"),
        ("oceans 11", "Ocean's.Eleven"),
        ("solaris", "Solaris (1972)"),
    ],
)
def test_titles_match_as_people_type_them(typed, id):
    assert ENTRIES[Catalog(ENTRIES).find(typed)].id == id


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("the matirx", "The Matrix (1999)"),
        ("The Matrix (2021)", "The Matrix (1999)"),
        ("Blade Runner 2049", "Blade Runner (1982)"),
        ("Death Race", "Death Race 2000 (1975)"),
        ("Wall Street", "Wall Street: Money Never Sleeps (2010)"),
        ("Solaris (2002)", "Solaris (1972)"),
    ],
)
def test_a_miss_suggests_the_nearest_first(typed, suggested):
    with pytest.raises(Story2VecError) as error:
        Catalog(ENTRIES).find(typed)
    assert f'Did you mean "{suggested}"' in str(error.value)


def test_namesakes_are_listed_by_year():
    with pytest.raises(Story2VecError, match=r"Frozen \(2010\), id Frozen; Frozen \(2013\), id Frozen-Disney"):
        Catalog(reversed(ENTRIES)).find("frozen")


def test_an_id_that_is_also_a_shared_title_names_the_others(caplog):
    assert ENTRIES[Catalog(ENTRIES).find("Frozen")].year == 2010
    assert "Frozen (2013), id Frozen-Disney" in caplog.text


def test_row_of_takes_only_the_exact_id():
    catalog = Catalog(ENTRIES)
    assert (catalog.row_of("amelie"), catalog.row_of("Amelie")) == (1, None)


@given(st.lists(st.text(), max_size=5), st.text())
def test_any_text_gives_a_row_or_our_error(titles, typed):
    catalog = Catalog([*(Entry(f"id{n}", title) for n, title in enumerate(titles)), Entry("last", "Zzyzx Road")])
    assert catalog.find("zzyzx road") == len(titles)
    try:
        assert 0 <= catalog.find(typed) <= len(titles)
    except Story2VecError as error:
        assert "stories" in str(error)


def test_import_needs_only_the_standard_library():
    code = "import sys, story2vec.metadata.catalog; sys.exit(bool({'numpy', 'rapidfuzz'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
