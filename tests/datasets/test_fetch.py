"""Every download here comes from a server on loopback that has GitHub's paths."""

import gzip
import hashlib
import io
import json
import os
import tarfile

import pytest

from story2vec import datasets
from story2vec.datasets import download, registry
from story2vec.metadata.catalog import Catalog, Entry
from story2vec.metadata.ratings import read_ratings
from story2vec.metadata.table import read_metadata

IMSDB = "/socrateslab/imsdb/archive/226c7f3af24822cda05b910b1ee7b68e53cb6a3f.tar.gz"
LATER_IMSDB = "/gupta-vivek/screenplay-agent/archive/f8f772d73d60142b0f585b55f444210f4d1f8d06.tar.gz"
MOVIELENS = "/IvanAziz/QuarentenaDados/raw/7ebf2ef2326948e9c263ff8bf7163f0b06d36c75/Dados/ml-latest-small"
GERDRACOR = "/dracor-org/gerdracor/archive/1a985284303b4338acb7a6deb51d4c81cc621d2e.tar.gz"
FRIENDS = "/fangj/friends/archive/0e0e7b0f08c0ccb4a80b4f3beab22fbaa1ccca91.tar.gz"
MORE_LIKE_THIS = "/la-samsung-poland/more-like-this-dataset/raw/2950562366cb4cf60c6570adcd80cf458ca65fe8/ratings.tsv"

MOVIES = b"""movieId,title,genres
1,"Lock, The (1990)",Drama
2,Towpath (1950),Drama
3,Towpath (2001),Drama
4,Barge (1971),Western
5,Romeo and Juliet (1968),Drama
6,Weir (2013),Drama
7,"Weir, The (1981)",Drama
"""
PLAY = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>
<fileDesc><titleStmt><title>Die Schleuse</title><title type="sub">Ein Lustspiel</title></titleStmt></fileDesc>
<profileDesc><textClass><term type="genreTitle">Comedy</term></textClass></profileDesc></teiHeader><standOff><listEvent>
<event type="print" when="1803"/><event type="premiere" when="1801-05-02"/></listEvent></standOff></TEI>"""


def page(title, *genres, line_end="\n", speeches=400):
    listed = "".join(f"\xa0\xa0{genre}" for genre in genres)
    text = "MARA\nOpen it.\n\n" * speeches + f"{title}\nWriters : \xa0\xa0A Writer\nGenres : {listed}\nUser Comments\n"
    return text.replace("\n", line_end)


def archive(files, *members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(f"repository-commit/{name}")
            member.size = len(text.encode())
            tar.addfile(member, io.BytesIO(text.encode()))
        for member in members:
            tar.addfile(member)
    return packed.getvalue()


@pytest.fixture
def pin(monkeypatch):
    """Change what is pinned of a dataset's one source, so that a small stand-in can be served."""

    def change(name, **fields):
        dataset = registry.find_dataset(name)
        monkeypatch.setattr(registry, "DATASETS", [dataset._replace(sources=(dataset.sources[0]._replace(**fields),))])

    return change


@pytest.fixture
def imsdb(mirror):
    first = {
        "scripts/Lock,-The.txt": page("Lock, The", "Drama", "Sci-Fi"),
        "scripts/Towpath.txt": page("Towpath", "Drama"),
        "scripts/Towpath-(2001).txt": page("Towpath (2001)", "Drama"),
        "scripts/Barge.txt": "",
        "scripts/Sluice.txt": page("Sluice", "Drama", speeches=3),
        "scripts/Weir.txt": page("Weir", "Horror", speeches=0),
        "scripts/Romeo-&-Juliet.txt": page("Romeo & Juliet", "Drama"),
        "README.md": "About",
    }
    later = {
        "scripts/Weir.txt": page("Weir", "Drama"),
        "scripts/Lock, The.txt": page("Lock, The", "Horror", line_end="\r\r\n"),
        "scripts/Barge.txt": page("Barge", "Comedy", line_end="\r\r\n"),
    }
    mirror.files |= {IMSDB: archive(first), LATER_IMSDB: archive(later), f"{MOVIELENS}/movies.csv": MOVIES}


def test_the_list_shows_terms_and_credit_without_a_request(cli, mirror):
    listed = {row["name"]: row for row in json.loads(cli("fetch", "--json").out)}
    assert listed["soft-attributes"]["terms"] == "CC BY 4.0"
    assert "Ana Bazzan" in cli("fetch").out
    assert not mirror.asked and not any(row["fetched"] for row in listed.values())


def test_imsdb_gives_one_copy_of_each_script_and_a_metadata_table(cli, imsdb):
    fetched = cli("fetch", "imsdb")
    assert "authors' copyright" in fetched.err
    scripts = datasets.fetch("imsdb")
    assert fetched.out == f"{scripts}\n"
    entries = read_metadata(cli("fetch", "imsdb", "--metadata").out.strip())
    assert {file.stem for file in scripts.iterdir()} == set(entries)
    assert sorted(entry[:4] for entry in entries.values()) == [
        ("Barge", "Barge", None, ("Comedy",)),  # the listed Barge is a western
        ("Romeo-Juliet", "Romeo & Juliet", 1996, ("Drama",)),
        ("The-Lock", "The Lock", 1990, ("Drama", "Sci-Fi")),
        ("Towpath", "Towpath", None, ("Drama",)),  # two are listed
        ("Towpath-2001", "Towpath", 2001, ("Drama",)),
        ("Weir", "Weir", None, ("Drama",)),  # not the stub, and The Weir is listed too
    ]


def test_a_second_fetch_asks_for_nothing(imsdb, mirror):
    assert datasets.fetch("imsdb") == datasets.fetch("IMSDb")
    assert len(mirror.asked) == 3


def test_a_deleted_part_comes_back_and_a_corrected_table_stays(imsdb):
    table, scripts = datasets.fetch_metadata("imsdb"), datasets.fetch("imsdb")
    table.write_text("corrected")
    scripts.rename(scripts.with_name("moved"))
    assert (datasets.fetch("imsdb") / "Barge.txt").exists()
    assert table.read_text() == "corrected"


def test_dracor_metadata_comes_from_the_headers(mirror, pin):
    pin("gerdracor", sha256="")
    mirror.files[GERDRACOR] = archive({"tei/schleuse.xml": PLAY})
    entries = read_metadata(datasets.fetch_metadata("gerdracor"))
    assert entries == {"schleuse": Entry("schleuse", "Die Schleuse", 1801, ("Comedy",))}


def test_a_fetched_rating_set_loads_under_its_name(mirror):
    mirror.files[f"/copy{MORE_LIKE_THIS}"] = b"title_1\tyear_1\ttitle_2\tyear_2\trating\nlock\t1990\tbarge\t1971\tOK\n"
    path = datasets.fetch("more-like-this", mirror=f"{mirror.url}/copy/")
    ratings = read_ratings(path, Catalog([Entry("a", "The Lock", 1990), Entry("b", "Barge", 1971)]))
    assert (ratings.name, ratings.value.tolist()) == ("more-like-this", [1])


WHOLE = archive({"scripts/Barge.txt": page("Barge")})


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (None, "answered 404"),
        (WHOLE[:-30], "cut off or damaged"),
        (WHOLE[:-8] + bytes(8), "cut off or damaged"),
        (b"<html>Please log in</html>", "cut off or damaged"),
        (gzip.compress(b"no archive"), "cut off or damaged"),
        (archive({"README.md": "Moved"}), "holds no scripts/*.txt"),
    ],
    ids=["missing", "cut", "checksum", "page", "no tar", "other layout"],
)
def test_a_broken_second_download_leaves_nothing_behind(cli, imsdb, mirror, cached, body, cause):
    del mirror.files[LATER_IMSDB]
    if body:
        mirror.files[LATER_IMSDB] = body
    failed = cli("fetch", "imsdb")
    assert (failed.code, failed.out, cached()) == (1, "", [])
    assert cause in failed.err and LATER_IMSDB in failed.err


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("more-like-this", b"<html>", "login page"),
        ("more-like-this", b"title_1\tyear_1\ttitle_2\tyear_2\trating\nlock\t1990\tbar", "cut off"),
        ("soft-attributes", b"rater_id,reference_title\n1,Barge\n", "cut off"),
        ("friends-interactions", b"# s1e1\n", "checksum"),
        ("friends", archive({"season/0101.html": "Mara: Hello."}), "checksum"),
    ],
    ids=["page", "last row", "length", "file's checksum", "folder's checksum"],
)
def test_a_mirrors_own_bad_copy_is_not_kept(cli, mirror, cached, name, body, cause):
    mirror.files[f"/{registry.find_dataset(name).sources[0].url_path}"] = body
    assert cause in cli("fetch", name).err
    assert cached() == []


def test_an_archives_checksum_is_of_its_files_in_any_order(mirror, pin):
    digests = sorted(hashlib.sha256(text).digest() for text in (b"One", b"Two"))
    pin("friends", sha256=hashlib.sha256(b"".join(digests)).hexdigest())
    mirror.files[FRIENDS] = archive({"season/2.html": "Two", "README.md": "About", "season/1.html": "One"})
    assert len(list(datasets.fetch("friends").iterdir())) == 2


@pytest.mark.parametrize(
    ("name", "copy"),
    [
        ("friends-interactions", "friends/manual-interactions.txt"),
        ("friends", "friends/html"),
        ("shakedracor", "plays/shakespeare-tei"),
    ],
)
def test_the_real_content_has_the_pinned_checksum(mirror, real_data, name, copy):
    (source,), packed = registry.find_dataset(name).sources, io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz", compresslevel=0) as tar:
        tar.add(real_data / copy, f"repository-commit/{source.path.partition('/')[0]}")
    mirror.files[f"/{source.url_path}"] = packed.getvalue() if source.is_archive else (real_data / copy).read_bytes()
    assert datasets.fetch(name).exists()


def test_only_plain_files_of_the_wanted_folder_are_unpacked(mirror, tmp_path, pin):
    pin("friends", sha256="")
    link = tarfile.TarInfo("repository-commit/season/link.html")
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
    files = {"season/0101.html": "Mara: Hello.", "../../season/up.html": "", "old/season/0102.html": ""}
    mirror.files[FRIENDS] = archive(files, link)
    scripts = datasets.fetch("friends")
    assert list(tmp_path.rglob("*.html")) == [scripts / "0101.html"]


def test_an_archive_past_the_limit_is_refused(cli, imsdb, cached, monkeypatch):
    monkeypatch.setattr(download, "MAX_UNPACKED_BYTES", 100)
    assert "unpacks to more than" in cli("fetch", "imsdb").err
    assert cached() == []


def test_what_a_killed_process_left_is_cleared(cli, cached, tmp_path):
    for name in (".partial-old", ".partial-running"):
        (tmp_path / "cache/story2vec/datasets" / name).mkdir(parents=True)
    os.utime(tmp_path / "cache/story2vec/datasets/.partial-old", (0, 0))
    cli("fetch", "friends")
    assert cached() == [".partial-running"]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["imdb"], "Choose from imsdb, shakedracor"),
        (["movielens", "--metadata"], "These do: imsdb"),
        (["--metadata"], "needs a dataset's name"),
        (["friends", "--mirror", "no-scheme"], "not a web address"),
    ],
)
def test_mistakes_name_the_way_out(cli, arguments, advice):
    failed = cli("fetch", *arguments)
    assert failed.code == 1 and advice in failed.err
