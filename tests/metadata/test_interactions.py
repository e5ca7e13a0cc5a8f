import pandas as pd
import pytest

from story2vec.errors import FileError
from story2vec.files import long_tables
from story2vec.metadata.catalog import Catalog, Entry
from story2vec.metadata.interactions import read_interactions

ENTRIES = [Entry("alien", "Alien", 1979), Entry("1917", "1917", 2019), Entry("amelie", "Amélie", 2001)]
CATALOG = Catalog(ENTRIES)
CLEAN = "user,item,rating\nann,alien,5\nann,1917,2\nbob,amelie,4\nbob,alien,3.5\nbob,unknown,5\n"
EXPECTED = {(("1917", False), ("alien", True)), (("alien", False), ("amelie", True))}


def histories(*paths, catalog=CATALOG):
    log = read_interactions(paths, catalog)
    rows = [(catalog[story].id, bool(liked)) for story, liked in zip(log.story, log.liked, strict=True)]
    return {tuple(sorted(row for row, own in zip(rows, log.user, strict=True) if own == user)) for user in log.user}


def written(folder, content, name="log.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.strip().replace("\n", "\r\n"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("3.5", "3,5").replace("amelie", "Amélie (2001)").encode("cp1252"),
        CLEAN.replace(",", " , ").replace("user , item , rating", "Customer ID,Movie_Id,Stars"),
        "\ufeffViewing log\n\n" + CLEAN.replace("bob,amelie", ",,\n\nuser,item,rating\nbob,amelie"),
        CLEAN.replace("\n", ",\n").replace("rating,", "rating"),
        CLEAN.replace("alien", "scripts/alien.fountain"),
        CLEAN.replace("ann,alien", "7.0,alien").replace("ann", "7").replace("bob", "NA"),
        "user,item,liked\nann,alien,yes\nann,1917,no\nbob,amelie,TRUE\nbob,alien,FALSE\n",
        CLEAN.replace("rating", "Star Rating"),
        CLEAN.replace("rating", "Rating (1-5)"),
        "user,item,event\nann,alien,play\nann,1917,Dislike\nann,1917,play\nbob,amelie,like\nbob,alien,thumbs_down\n",
        "user,item,rating,year\nann,alien,5,2023\nann,1917,2,2019\nbob,amelie,4,2024\nbob,alien,3,2024\n",
        "user,item,rating\nann,alien,1\nann,1917,-1\nbob,amelie,1\nbob,alien,-1\n",
        "user,item,score\nann,alien,10\nann,1917,4\nbob,amelie,8\nbob,alien,7\n",
        "item,rating,user,timestamp\nalien,5,a,9\nalien,1,a,3\nalien,,a,12\n1917,2,a,1\namelie,4,b,1\nalien,3,b,1\n",
        "item,rating,user,timestamp\nalien,5,a,20\nalien,1,a,3\n1917,2,a,NULL\namelie,4,b,1\nalien,3,b,1\n",
        CLEAN + "NULL,alien,5\n\\N,amelie,1\nann,alien,\\N\n",
        "item,rating,user,date\nalien,5,a,2024-02-01\nalien,1,a,2023-05-01\n1917,2,a,\namelie,4,b,\nalien,3,b,\n",
    ],
)
@pytest.mark.parametrize("rows_at_once", [2, 1000])
def test_a_log_as_people_save_it(tmp_path, monkeypatch, content, rows_at_once):
    monkeypatch.setattr(long_tables, "ROWS_AT_ONCE", rows_at_once)
    assert histories(written(tmp_path, content)) == EXPECTED


@pytest.mark.parametrize(("suffix", "writer"), [(".xlsx", "to_excel"), (".parquet", "to_parquet")])
def test_workbooks_and_parquet(tmp_path, suffix, writer):
    pytest.importorskip("pyarrow")
    frame = pd.read_csv(written(tmp_path, CLEAN)).rename(columns={"user": "userId"})
    getattr(frame, writer)(tmp_path / f"log{suffix}", index=False)
    assert histories(tmp_path / f"log{suffix}") == EXPECTED


@pytest.mark.parametrize(
    ("later", "earlier", "is_ambiguous"),
    [
        ("01/02/2024", "20/01/2024", False),
        ("2/1/2024 9:05", "1/20/2024 18:00", False),
        ("13.02.2024", "20.05.2023", False),
        ("13 Feb 2024", "20 May 2023", False),
        ("Mar 1 2024", "May 2 2023", False),
        ("3/25/21 9:05", "12/25/99 18:00", False),
        ("25.03.2021", "26.01.2020 13:05", False),
        ("25.03.2021 13:05", "26.01.2020", False),
        ("2021-03-01", "0001-01-01", False),
        ("2024-01-02T01:00:00+00:00", "2024-01-02T03:00:00+05:00", False),
        ("02/01/2024", "01/02/2024", True),
    ],
)
def test_the_later_rating_counts_however_dates_are_written(tmp_path, caplog, later, earlier, is_ambiguous):
    log = written(tmp_path, f"user,item,rating,date\nann,alien,5,{later}\nann,alien,1,{earlier}\n")
    assert histories(log) == {(("alien", True),)}
    assert ("ambiguous" in caplog.text) == is_ambiguous


def test_ids_that_look_like_one_number_stay_apart(tmp_path):
    catalog = Catalog([Entry("1.1", ""), Entry("1.10", "")])
    log = written(tmp_path, "user,item\n007,1.1\n7,1.10\n")
    assert histories(log, catalog=catalog) == {(("1.1", True),), (("1.10", True),)}


def test_a_user_is_one_person_across_files(tmp_path):
    header, *rows = CLEAN.splitlines()
    files = [written(tmp_path, "\n".join([header, *rows[n::2]]), f"{n}.csv") for n in (0, 1)]
    assert [len(history) for history in histories(*files)] == [2, 2]


@pytest.mark.parametrize(
    "content",
    [
        "user,item\nann,alien\nann,alien\nann,amelie\n",
        "user,item,plays\nann,alien,1\nann,amelie,40\nann,1917,0\n",
        "user,item,rating\n" + "ann,alien,1\n" * 30 + "ann,amelie,400\n",
    ],
)
def test_an_implicit_log_is_all_likes(tmp_path, content):
    assert histories(written(tmp_path, content)) == {(("alien", True), ("amelie", True))}


@pytest.mark.parametrize(
    ("log", "movies", "separator", "title_separator"),
    [
        ("ratings.csv", "movies.csv", ",", ","),
        ("ratings.dat", "movies.dat", "::", "::"),
        ("u.data", "u.item", "\t", "|"),
    ],
)
def test_movielens_numbers_are_never_taken_for_ids(tmp_path, log, movies, separator, title_separator):
    rows = "1,5,5,1\n1,6,2,1\n2,1917,4,1\n2,5,3,1\n".replace(",", separator)
    titles = "5,Alien (1979)\n6,1917 (2019)\n1917,Amelie (2001)\n".replace(",", title_separator)
    path = written(tmp_path, "userId,movieId,rating,timestamp\n" * (separator == ",") + rows, log)
    with pytest.raises(FileError, match="none of its items"):
        histories(path)
    with_ids = [e._replace(extra={"movielens_id": id}) for e, id in zip(ENTRIES, ["5.0", "6", "1917"], strict=True)]
    assert histories(path, catalog=Catalog(with_ids)) == EXPECTED
    written(tmp_path, "movieId,title\n" * (separator == ",") + titles, movies)
    assert histories(tmp_path) == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b,similarity\nalien,amelie,1\n", "names the columns `user` and `item`"),
        ("user,item", "no row under its header"),
        ("user,item\n\n", "no row under its header"),
        ("user,item,rating\nann,alien,good\n", "'good' is no rating"),
        ("user,item,rating\nann,alien,0\n", "none of its ratings is above 0"),
        ("user,item\nann,Matrix, The\nann,alien\n", "Put quotes"),
        ("user,item\nann,Good, Bad, Ugly\nann,alien\n", "Put quotes"),
        ("user,item\n" + "ann,alien\n" * 50 + "ann,Good, Bad, Ugly\n", "Put quotes"),
        ("user,item\n" + "ann,alien\n" * 50 + 'ann,"Alien\nbob,alien\n', "quote"),
        ('user,item\nann,"Alien\nbob,alien\ncy,"Heat\ndi,alien\n', "stray quote"),
        ('user,item,rating\n1,"Alien,5\n2,"Heat,4\n3,alien,5\n', "stray quote"),
    ],
)
def test_a_bad_log_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(FileError, match=message):
        histories(written(tmp_path, content))


def test_a_year_keeps_a_namesake_out(tmp_path):
    catalog = Catalog(Entry(f"id-{letter}", f"Film {letter}", 2000) for letter in "abcde")
    rows = "".join(f"ann,Film {letter},2000\n" for letter in "abcde")
    log = written(tmp_path, f"user,title,year\n{rows}bob,Film a,1960\nbob,Film b,2000\n")
    assert (("id-b", True),) in histories(log, catalog=catalog)
    for header, is_kept in [("year", True), ("release_year", False)]:
        log = written(tmp_path, f"user,title,{header}\n{rows}bob,Film a,2020\n")
        assert ((("id-a", True),) in histories(log, catalog=catalog)) == is_kept


@pytest.mark.parametrize("slip", [45, 6, -1])
def test_a_stray_rating_does_not_move_the_bar(tmp_path, slip):
    rows = "".join(f"{user},alien,{1 + user % 9 / 2}\n" for user in range(180))
    log = read_interactions([written(tmp_path, f"user,item,rating\n{rows}x,other,{slip}\n")], CATALOG)
    assert log.liked.sum() == 60
