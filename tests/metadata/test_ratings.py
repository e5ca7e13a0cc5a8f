import numpy as np
import pandas as pd
import pytest

from story2vec.errors import FileError
from story2vec.metadata.catalog import Catalog, Entry
from story2vec.metadata.ratings import read_pairs, read_ratings
from story2vec.metadata.table import read_metadata

CATALOG = Catalog(
    [
        Entry("The-Lock", "The Lock", 1990),
        Entry("Barge", "Barge", 1971),
        Entry("Towpath", "Towpath", 1950),
        Entry("Towpath-2001", "Towpath", 2001),
        Entry("Weir-Remake", "Weir", 2010),
        Entry("sluice", "Sluice"),
    ]
)


def triples(ratings, catalog=CATALOG):
    return [(catalog[a].id, catalog[b].id, value) for a, b, value in zip(*ratings[1:4], strict=True)]


def by_pair(ratings, catalog):
    return {frozenset(pair): value for *pair, value in triples(ratings, catalog)}


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "panel.csv").write_text(text, encoding="utf-8")
        return read_ratings(tmp_path / "panel.csv", CATALOG)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "a,b,similarity\nThe-Lock,Towpath,0.5\n",
        "\ufeffPanel 3;;\nA;B;Rating\n\nthe-lock.txt;Towpath.txt;0,5\nBarge;Towpath;\n",
        "title_1\tyear_1\ttitle_2\tyear_2\trating\nthe lock\t1990\ttowpath\t1950\t50%\n",
        'Film A,Film B,Score\n"Lock, The (1990)",Towpath (1951),.5\n',
    ],
)
def test_pairs_by_id_or_by_title_and_year(read, text):
    ratings = read(text)
    assert (ratings.name, triples(ratings), ratings.unmatched) == ("panel", [("The-Lock", "Towpath", 0.5)], 0)


@pytest.mark.parametrize(("yes", "no"), [("Yes", "no"), ("TRUE", "FALSE"), ("OK", "NOT_OK"), ("1", "0")])
def test_yes_and_no(read, yes, no):
    ratings = read(f"a,b,similar\nBarge,Towpath,{yes}\nBarge,sluice,{no}\n")
    assert ratings.binary and ratings.value.tolist() == [1, 0]


def test_a_scale_is_not_binary(read):
    assert not read("a,b,rating\nBarge,Towpath,0\nBarge,sluice,1\nTowpath,sluice,2\n").binary


@pytest.mark.parametrize(
    "rows",
    [
        ["The-Lock,Weir"],  # the id of a skipped story, and the title of its remake
        ["the lock,Weir (1960)"],
        ["the lock,Towpath"],  # a title with namesakes
        ["the lock,Sluice (1984)", "the lock,Sluice (2016)"],  # our Sluice has no year
        ["Barge,Barge"],
        ["Barge,"],
    ],
)
def test_doubtful_pairs_are_counted_and_never_guessed(read, rows):
    ratings = read("a,b,rating\n" + "".join(f"{row},1\n" for row in rows))
    assert (triples(ratings), ratings.unmatched) == ([], len(rows))


def test_a_stray_title_does_not_unsettle_a_file_of_ids(read):
    ratings = read("a,b,rating\nBarge,Towpath,1\nBarge,the lock,0\nThe-Lock,Weir,1\n")
    assert triples(ratings) == [("Barge", "Towpath", 1), ("Barge", "The-Lock", 0)]


def test_soft_attributes_count_judgments_against_the_reference_from_either_side(read):
    rows = 3 * ['Barge (1971),,"[""Lock, The (1990)"",""Weir (2010)""]",'] + [
        '"Lock, The (1990)","[""Barge (1971)""]",,',
        '"Lock, The (1990)",,,"[""Barge (1971)""]"',
    ]
    ratings = read("reference_title,less_than,about_as,more_than\n" + "\n".join(rows))
    assert triples(ratings) == [("Barge", "The-Lock", 3 / 5)]


def test_movielens_matches_pandas(tmp_path):
    random = np.random.default_rng(0)
    stars = pd.DataFrame(random.integers(1, 11, (40, 5)) / 2).mask(random.random((40, 5)) < [0.1, 0.1, 0.2, 0.1, 0.6])
    folder = tmp_path / "ml-latest-small"
    folder.mkdir()
    stars.stack().dropna().rename_axis(["userId", "movieId"]).rename("rating").to_csv(folder / "ratings.csv")
    titles = ["Lock, The (1990)", "Barge (1971)", "Towpath (1950)", "Not Ours (2000)", "Weir (2010)"]
    pd.Series(titles, name="title").rename_axis("movieId").to_csv(folder / "movies.csv")
    expected = stars.sub(stars.mean(axis=1), axis=0).corr(min_periods=20)

    for path in (folder, folder / "ratings.csv"):
        ratings = read_ratings(path, CATALOG)
        assert (ratings.a.tolist(), ratings.b.tolist(), ratings.unmatched) == ([0, 0, 1], [1, 2, 2], 3)
        np.testing.assert_allclose(ratings.value, expected.to_numpy()[ratings.a, ratings.b])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,grade\nBarge,Towpath,1\n", "similarity"),
        ("a,b,rating\n", "no rated pair"),
        ("a,b,rating\nBarge,Towpath,maybe\n", "line 2: 'maybe' is no rating"),
        ("a,b,rating\nBarge,Towpath,0,5\n", "line 2"),
        ("reference_title,less_than,about_as,more_than\nBarge,Towpath,,\n", "line 2: less_than is not a JSON list"),
        ("userId,movieId,rating\n1,1,4\n", "movies.csv: there is no such file"),
        ("userId,movieId,rating\n1,1,4,5\n", "line 2 has 4 cells"),
    ],
)
def test_faults_are_named(read, text, cause):
    with pytest.raises(FileError, match=cause):
        read(text)


def test_pairs_to_score_keep_their_order_and_repeats(tmp_path):
    (tmp_path / "pairs.csv").write_text("B;A\nx;y\nx;y\n;z\n")
    assert read_pairs(tmp_path / "pairs.csv") == [("y", "x"), ("y", "x"), ("z", "")]


@pytest.mark.parametrize(
    ("published", "by_id"), [("ratings.tsv", "more-like-this.csv"), ("soft-attributes.csv", "soft-attributes.csv")]
)
def test_publishers_layouts_reproduce_the_tables_keyed_by_id(real_data, published, by_id):
    catalog = Catalog(read_metadata(real_data / "films.csv").values())
    found = by_pair(read_ratings(real_data / "ratings" / "published" / published, catalog), catalog)
    expected = by_pair(read_ratings(real_data / "ratings" / by_id, catalog), catalog)
    assert {pair: found.get(pair) for pair in expected} == pytest.approx(expected, abs=1e-3)
