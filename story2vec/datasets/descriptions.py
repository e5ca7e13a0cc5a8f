"""Metadata tables for the downloaded corpora, from what their files say of themselves."""

import re
import shutil
from pathlib import Path

from story2vec.datasets.imsdb_corrections import correction_of
from story2vec.errors import Story2VecError
from story2vec.files.tables import read_table
from story2vec.files.writing import write_csv
from story2vec.files.xml import read_xml
from story2vec.metadata.catalog import Catalog, Entry
from story2vec.metadata.titles import exact_key, names_of, split_year
from story2vec.readers.play import tei_header as header

METADATA_FILE = "metadata.csv"

IMSDB_FOOTER = re.compile(r"^(?P<title>.+)\n\s*Writers :(?P<writers>.*)\n\s*Genres :(?P<genres>.*)", re.MULTILINE)
FOOTER_BYTES = 1500
MIN_SCRIPT_WORDS = 1000
"""A shorter page is a stub. The shortest real script, of a short film, has about 1,600 words."""


def describe_imsdb(folder: Path) -> None:
    """Keep one copy of each script in `scripts`, under a name that any shell takes, and list what its footer says."""
    listed_films = _movielens_films(folder / "movielens" / "movies.csv")
    (folder / "scripts").mkdir()
    rows: dict[str, list[object]] = {}
    for page in sorted(folder.glob("pages/*/*.txt")):
        content = page.read_bytes()
        tail = content[-FOOTER_BYTES:].decode(errors="replace").replace("\r", "")
        is_stub = len(content.split(maxsplit=MIN_SCRIPT_WORDS)) < MIN_SCRIPT_WORDS
        if is_stub or not (footer := IMSDB_FOOTER.search(tail)):
            continue
        stated = names_of(footer["title"].strip())[0]
        file = re.sub(r"[\W_]+", "-", stated.replace("'", "")).strip("-") + ".txt"
        if (key := exact_key(file)) in rows:
            continue
        page.rename(folder / "scripts" / file)
        title, year = split_year(stated)
        title, genres = names_of(title)[0], re.findall(r"[\w-]+", footer["genres"])
        dating = (year, "IMSDb") if year else _infer_year(Path(file).stem, title, genres, listed_films)
        writers = "|".join(filter(None, map(str.strip, footer["writers"].split("\xa0"))))
        rows[key] = [file, title, *dating, "|".join(genres), writers]
    if not rows:
        raise Story2VecError("none of the downloaded files is an IMSDb script. Check the mirror.")
    write_csv(folder / METADATA_FILE, ["file", "title", "year", "year_source", "genres", "writers"], rows.values())
    for used in ("pages", "movielens"):
        shutil.rmtree(folder / used)


def describe_dracor(folder: Path) -> None:
    """List the title, year and genres in each play's header."""
    plays = ((file.name, read_xml(file)) for file in sorted(folder.glob("scripts/*.xml")))
    rows = ([name, header.title(play), header.year(play), "|".join(header.genres(play))] for name, play in plays)
    write_csv(folder / METADATA_FILE, ["file", "title", "year", "genres"], rows)


def _movielens_films(path: Path) -> Catalog:
    films = (row.cells for row in read_table(path, {"movieId": [], "title": [], "genres": []}).rows)
    return Catalog(
        Entry(f"movie {f['movieId']}", *split_year(f["title"]), tuple(f["genres"].split("|"))) for f in films
    )


def _infer_year(id: str, title: str, genres: list[str], films: Catalog) -> tuple[int | None, str]:
    """The year and its source: a correction, or else the only listed film of that title, if it shares a genre."""
    if (correction := correction_of(id)).year:
        year = correction.year_in_place_of(None)
        return year, "model-labelled" if year else ""
    bare = title.removeprefix("The ")  # IMSDb often drops the article, which may be all that tells a remake apart.
    fitting = [films[row] for row in {*films.matches(bare), *films.matches(f"The {bare}")}]
    if len(fitting) == 1 and fitting[0].year and set(genres) & set(fitting[0].genres):
        return fitting[0].year, "MovieLens title match"
    return None, ""
