import numpy as np
import pytest

from story2vec.errors import FileError
from story2vec.metadata.catalog import Catalog, Entry
from story2vec.metadata.labels import read_labels

CATALOG = Catalog([Entry("a", "Alien", 1979), Entry("b", "Big"), Entry("c", "Cube"), Entry("d", "Dune")])


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "labels.csv").write_text(text, "utf-8")
        labels = read_labels([tmp_path / "labels.csv"], CATALOG)
        columns = np.nan_to_num(labels.values.T, nan=-1).tolist()
        return {
            name + "?" * bool(tag): own for name, tag, own in zip(labels.names, labels.is_tag, columns, strict=True)
        }

    return read


@pytest.mark.parametrize(
    "text",
    [
        "id,fun,tags\na,1.5,dark|odd\nb,7,odd\nc,,dark",
        "Our labels\n\nFile;fun;Tags\nA.txt;1,5;dark, odd\n\nb.pdf;7;ODD\nc.txt;n/a;dark\nz.txt;3;dark",
        "title,year,imdb_id,fun,dark,odd\nalien,1979,78748,1.5,yes,TRUE\nBig,,94737,7,no,TRUE\nCube,,123755,,yes,FALSE",
        "id,fun,dark,odd\na,1.5,x,x\nb,7,,x\nc,,x,",
        "id,fun,tag\na,1,dark\na,2,odd\nb,7,odd\nc,,dark",
        "id,fun,tags,notes\na,1.5,\"['dark', 'odd']\",She dies\nb,7,['odd'],He grows up\nc,,['dark'],A trap",
        "#,id,userId,fun,tag1,Tag 2,timestamp\n1,a,7,1.5,dark,odd,160\n2,b,8,7,odd,,170\n3,c,9,,,dark,180",
        "id,fun,tag,tag\na,1.5,dark,odd\nb,7,odd,\nc,,dark,",
        "id,fun,tags,genres\na,1.5,dark,odd/dark\nb,7,odd,odd\nc,,dark,",
        "id,fun,tags\na,1.5,dark、odd\nb,7,#odd #rare\nc,,dark",
        "id;fun;dark;odd\na;1,5;WAHR;✓\nb;7;FALSCH;✓\nc;;WAHR;\nd;;;n/a",
        "id,fun,tags\na,1.5/10,dark|odd\nb,7/10,odd\nc,,dark",
        "id,fun,tags\na,$1.50,dark|odd\nb,$7,odd\nc,,dark",
        "id,fun,tags\na,1.5 min,dark|odd\nb,7 min,odd\nc,,dark",
        "id,title,fun,tags\na,Alien,1.5,dark|odd\n,Big,7,odd\n,Cube,,dark",
        "id,title,fun,tags\nd,Alien,1.5,dark|odd\ne,Big,7,odd\nf,Cube,,dark",
        "title,year,fun,tags\nAlien,1979.0,1.5,dark|odd\nAlien,2031.0,9,odd\nBig,,7,odd\nCube,,,dark",
        "id,variable,value\na,fun,1.5\nb,fun,7\na,dark,1\nb,dark,0\nc,dark,1\na,odd,1\nb,odd,1\nc,odd,0",
        'id,fun,tags,notes\na,1.5,dark|odd,"Dad did it, sadly"\nb,7,odd,"Dad did it, oddly"\nc,,dark,Fine',
    ],
)
def test_every_usual_layout_gives_the_same_labels(read, text):
    assert read(text) == {"dark?": [1, 0, 1, -1], "odd?": [1, 1, 0, -1], "fun": [1.5, 7, -1, -1]}


def test_answers_by_tag_are_averaged(read):
    assert read("id,tag,score\na,fun,1\na,fun,2\nb,fun,5") == {"fun": [1.5, 5, -1, -1]}


def test_sums_of_money_are_numbers(read):
    assert read('id,budget\na,"$1,000,000"\nb,"$2,500"') == {"budget": [1e6, 2500, -1, -1]}


def test_an_accent_is_the_same_however_it_is_encoded(read):
    assert read("id,tags\na,\xe9pic\nb,e\u0301pic\nc,odd") == {"\xe9pic?": [1, 1, 0, -1]}


def test_a_category_is_named_after_its_column(read):
    assert read("id,rated\na,R\nb,PG\nc,R")["rated: R?"] == [1, 0, 1, -1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,fun\na,1\nb,seven\nc,3", "line 3"),
        ("id,budget\na,$5\nb,€7\nc,$3", "line 3"),
        ("id,fun\nx,1\ny,2", "names a story"),
        ("fun,dark\n1,2", "`id`"),
        ("id,fun\na,2\nb,2", "differ between stories"),
    ],
)
def test_a_bad_table_is_named(read, text, message):
    with pytest.raises(FileError, match=message):
        read(text)


def test_a_genre_beside_ratings_is_not_what_they_rate(read):
    found = read("id,genre,rating\na,drama,4\na,drama,5\nb,drama,2\nc,crime,3\nd,crime,1")
    assert found == {"drama?": [1, 1, 0, 0], "crime?": [0, 0, 1, 1], "rating": [4.5, 2, 3, 1]}
