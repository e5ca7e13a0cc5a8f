"""What can be fetched: where it lies, who made it, and on what terms."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from story2vec.datasets.descriptions import describe_dracor, describe_imsdb
from story2vec.errors import Story2VecError


class Source(NamedTuple):
    """One file, or the files of one folder, of a GitHub repository at a fixed commit."""

    repository: str
    commit: str
    path: str
    """A file, or a pattern such as `tei/*.xml`."""
    target: str
    """The file, or the folder, that it becomes."""
    first_word: str = ""
    """What a single file starts with. An error page that is served in its place does not."""
    sha256: str = ""
    """A file's digest, or that of a folder's sorted digests. These hold even if GitHub repacks an archive."""
    min_bytes: int = 0
    """The length of a single file whose checksum is not known."""

    @property
    def is_archive(self) -> bool:
        return "*" in self.path

    @property
    def url_path(self) -> str:
        tail = f"archive/{self.commit}.tar.gz" if self.is_archive else f"raw/{self.commit}/{self.path}"
        return f"{self.repository}/{tail}"


class Dataset(NamedTuple):
    name: str
    summary: str
    credit: str
    terms: str
    result: str
    """The file or folder that commands take."""
    sources: tuple[Source, ...]
    describe: Callable[[Path], None] | None = None
    """Writes the metadata table into the downloaded folder."""

    def __str__(self) -> str:
        return f"{self.name}: {self.summary}\n  Credit: {self.credit}\n  Terms: {self.terms}"


MOVIELENS = ("IvanAziz/QuarentenaDados", "7ebf2ef2326948e9c263ff8bf7163f0b06d36c75")
MOVIELENS_TITLES = Source(*MOVIELENS, "Dados/ml-latest-small/movies.csv", "movielens/movies.csv", "movieId")
MOVIELENS_STARS = Source(*MOVIELENS, "Dados/ml-latest-small/ratings.csv", "movielens/ratings.csv", "userId")
IMSDB = ("socrateslab/imsdb", "226c7f3af24822cda05b910b1ee7b68e53cb6a3f")
LATER_IMSDB = ("gupta-vivek/screenplay-agent", "f8f772d73d60142b0f585b55f444210f4d1f8d06")
SHAKEDRACOR = ("dracor-org/shakedracor", "1146c6ce9e6cd251006f748f925eef4c817ecc7c")
GERDRACOR = ("dracor-org/gerdracor", "1a985284303b4338acb7a6deb51d4c81cc621d2e")
FRIENDS = ("fangj/friends", "0e0e7b0f08c0ccb4a80b4f3beab22fbaa1ccca91")
INTERACTIONS = ("anabazzan/friends", "42517e38a0995472aee4f044becc4763516dfc91")
MORE_LIKE_THIS = ("la-samsung-poland/more-like-this-dataset", "2950562366cb4cf60c6570adcd80cf458ca65fe8")
SOFT_ATTRIBUTES = ("google-research-datasets/soft-attributes", "8d8f42e46845bccdf0f988dbca3c350469faeede")
SHA256 = {
    SHAKEDRACOR: "086083f9c6451db55389055e8c549f542d7c31a2edfd5d72a26e8510b7480063",
    GERDRACOR: "f70d3a5fa9a15a7e545dc43aeb6cbda62659f07aeff2d755149ea3ce0c2594ef",
    FRIENDS: "6a4c2105e4ba5a6913f9757c96bcf3f117c9650163cffae1aeba7caaa00d76ca",
    INTERACTIONS: "3d77b8732adf8a810466da9db02b1046c0998e023d5660096264d74fa9bb04c9",
}

DATASETS = (
    Dataset(
        "imsdb",
        summary="About 1,240 film scripts",
        credit="their writers, through IMSDb (socrateslab/imsdb, gupta-vivek/screenplay-agent); years by GroupLens",
        terms="authors' copyright; the years are for research use",
        result="scripts",
        sources=(
            Source(*IMSDB, "scripts/*.txt", "pages/1"),
            Source(*LATER_IMSDB, "scripts/*.txt", "pages/2"),
            MOVIELENS_TITLES,
        ),
        describe=describe_imsdb,
    ),
    Dataset(
        "shakedracor",
        summary="Shakespeare's 37 plays in TEI",
        credit="the Folger Shakespeare Library, through DraCor (dracor-org/shakedracor)",
        terms="CC BY-NC 3.0",
        result="scripts",
        sources=(Source(*SHAKEDRACOR, "tei/*.xml", "scripts", sha256=SHA256[SHAKEDRACOR]),),
        describe=describe_dracor,
    ),
    Dataset(
        "gerdracor",
        summary="774 German plays in TEI",
        credit="DraCor (dracor-org/gerdracor)",
        terms="mostly CC0; each file states its own",
        result="scripts",
        sources=(Source(*GERDRACOR, "tei/*.xml", "scripts", sha256=SHA256[GERDRACOR]),),
        describe=describe_dracor,
    ),
    Dataset(
        "friends",
        summary="229 fan transcripts of Friends",
        credit="the show's writers and its transcribers (fangj/friends)",
        terms="authors' copyright",
        result="scripts",
        sources=(Source(*FRIENDS, "season/*.html", "scripts", sha256=SHA256[FRIENDS]),),
    ),
    Dataset(
        "friends-interactions",
        summary="16,569 interactions in Friends, noted by hand",
        credit="Ana Bazzan (anabazzan/friends)",
        terms="as is",
        result="interactions.txt",
        sources=(Source(*INTERACTIONS, "friends_episodes.txt", "interactions.txt", "#", SHA256[INTERACTIONS]),),
    ),
    Dataset(
        "more-like-this",
        summary="Ratings: pairs of films that crowd workers called similar or not",
        credit="Gawinecki and others, 2021 (la-samsung-poland/more-like-this-dataset)",
        terms="CC BY-NC-ND 4.0",
        result="more-like-this.tsv",
        sources=(Source(*MORE_LIKE_THIS, "ratings.tsv", "more-like-this.tsv", "title_1"),),
    ),
    Dataset(
        "soft-attributes",
        summary="Ratings: films compared on attributes such as artsy",
        credit="Balog, Radlinski and Karatzoglou, 2021 (google-research-datasets/soft-attributes)",
        terms="CC BY 4.0",
        result="soft-attributes.csv",
        sources=(
            Source(*SOFT_ATTRIBUTES, "soft-attributes.csv", "soft-attributes.csv", "rater_id", min_bytes=2_079_808),
        ),
    ),
    Dataset(
        "movielens",
        summary="Ratings: users' stars in MovieLens ml-latest-small",
        credit="GroupLens (copy in IvanAziz/QuarentenaDados)",
        terms="research use",
        result="movielens",
        sources=(MOVIELENS_TITLES, MOVIELENS_STARS),
    ),
)


def find_dataset(name: str) -> Dataset:
    for dataset in DATASETS:
        if dataset.name == name.strip().lower().replace("_", "-"):
            return dataset
    raise Story2VecError(f"no dataset is called {name!r}. Choose from {', '.join(each.name for each in DATASETS)}.")
