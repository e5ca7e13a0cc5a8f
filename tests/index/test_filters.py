import pytest

from story2vec import StoryIndex
from story2vec.errors import Story2VecError

TABLE = """id,title,year,genres,Lead Writer,budget,grade,opened
a,Alpha,1999,Sci-Fi|Horror,Ann Lee,"$1,500,000",A+,1999-03-01
b,Beta,2000,Comedy,"Ann Lee; Bo Chan","900,000",A,2000-11-30
c,Gammin',,Horror,Bo Chan,,A-,
d,Delta,2010,,,250,B,2010-01-05
"""


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    (table := tmp_path_factory.mktemp("filters") / "films.csv").write_text(TABLE)
    return StoryIndex.from_vectors({id: [1, n] for n, id in enumerate("abcd")}, metadata=table)


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("year>=2000", "bd"),
        (" Year < 2000 ", "a"),
        ("year=2000.0", "b"),
        ("year!=2000", "acd"),
        ("year>2050", ""),
        (["year>1990", "genre=horror"], "a"),
        ("genres == science fiction", "a"),
        ("genre=Comedy|Sci-Fi", "ab"),
        ("genre=Comedy|Western", "b"),
        ("genre!=Horror", "bd"),
        ("lead_writer='bo chan'", "bc"),
        ("lead writer~lee", "ab"),
        ("budget>=900000", "ab"),
        ("budget<1,000,000", "bd"),
        ("grade=a", "b"),
        ("opened>2000-06-01", "bd"),
        ("title~ta", "bd"),
        ("title=Gammin'", "c"),
    ],
)
def test_conditions(index, where, expected):
    assert "".join(match.id for match in index.most_similar([1.0, 0.0], where=where)) == expected


def test_filters_apply_before_the_best_are_taken(index):
    assert [match.id for match in index.most_similar("a", 1, where="genre=Horror")] == ["c"]
    assert [match.id for match in index.most_similar("a", 1, exclude=["beta", "c"])] == ["d"]


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("year", "quotes"),
        ("year=>2000", "no condition"),
        ("yaer>2000", "It has: id, title, year"),
        ("genre!=Horor", "Did you mean 'Horror'"),
        ("genre=Horror,Comedy", "put | between"),
        ("year>2000 and genre=Horror", "not a number"),
        ("grade>3", "cannot be set against"),
        ("budget>1,500", "ambiguous"),
        ("tag=heist", "no story's tag"),
    ],
)
def test_a_condition_that_cannot_be_meant_is_refused(index, where, message):
    with pytest.raises(Story2VecError) as error:
        index.most_similar("a", where=where)
    assert message in str(error.value)
