"""`score`, `embed` and `export`."""

import csv
import math
import re
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from story2vec.arrays import FloatArray
from story2vec.built_in import model_folder
from story2vec.cli.arguments import Aliases, By, Metadata, Model, Trust, with_force
from story2vec.errors import FileError
from story2vec.files.overwriting import check_output
from story2vec.files.writing import write_csv
from story2vec.index import StoryIndex
from story2vec.index.exports import check_vector_file, write_vectors
from story2vec.index.storage import ARRAYS, CONFIG, MARKER
from story2vec.metadata.ratings import read_pairs
from story2vec.progress import log
from story2vec.readers import find_scripts

VectorFile = Annotated[
    Path,
    Parameter(help="The file to write: .csv, .parquet, .npz, .npy, .tsv, .txt, .vec, .bin or .kv, or - to print CSV."),
]


@with_force
def score(model: Model, pairs: Path, /, *, out: Path, by: By = None) -> None:
    """Score pairs of a model's stories.

    Args:
        pairs: A table with the columns a and b, which hold ids or titles.
        out: The CSV to write: a, b and score in the same order, the score empty where the model lacks a story.
    """
    if out.suffix.lower() not in (".csv", ".txt", ""):
        raise FileError(out, "`score` writes CSV. Name a .csv file.")
    check_output(out, pairs, *_files_of(model), signature=_holds_scores)
    index, listed = StoryIndex.load(model), read_pairs(pairs)
    scores = [None if math.isnan(value) else value for value in index.score(listed, by).tolist()]
    rows = ((*pair, value) for pair, value in zip(listed, scores, strict=True))
    write_csv(out, ["a", "b", "score"], rows, _holds_scores)
    lacking, owner = scores.count(None), "view" if by else "model"
    log.info("Wrote %d pairs to %s; %d name a story that the %s lacks", len(listed), out, lacking, owner)


@with_force
def embed(
    model: Model,
    /,
    *scripts: Path,
    out: VectorFile,
    by: By = None,
    metadata: Metadata = None,
    aliases: Aliases = None,
    trust: Trust = (),
) -> None:
    """Write the vectors of scripts that a model has not seen. The model does not change.

    Args:
        scripts: Files or folders.
    """
    named = find_scripts(scripts)
    check_vector_file(out, aliases, metadata, *named, *_files_of(model))
    index = StoryIndex.load(model, trust=trust)
    ids, vectors = index.embed(named, by, metadata=metadata, aliases=aliases)
    _write(out, index, by, ids, vectors)


@with_force
def export(model: Model, /, *, out: VectorFile, by: By = None) -> None:
    """Write a model's own vectors."""
    check_vector_file(out, *_files_of(model))
    index = StoryIndex.load(model)
    _write(out, index, by, index.ids, index.vectors(by), [entry.label for entry in index.catalog])


def _write(
    out: Path, index: StoryIndex, by: By, ids: list[str], vectors: FloatArray, titles: list[str] | None = None
) -> None:
    origin = index.origin(by)
    write_vectors(out, ids, vectors, titles, index.columns(by), origin)
    log.info("Wrote %s (stories: %d) from model %s, in space %s", out, len(ids), origin.model, origin.space)


def _holds_scores(path: Path) -> bool:
    """People's ratings may have the same header, but not scores written to full precision."""
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        if file.readline() != "a,b,score\n":
            return False
        scores = {row[-1] for row in csv.reader(file) if row} - {""}
    exact = any(len(score) > 10 for score in scores) or scores <= {"0.0", "1.0"}
    return exact and all(re.fullmatch(r"-?(?:[01]\.\d+|[\d.]+e-\d+|[\d.]{9,})", score) for score in scores)


def _files_of(model: Path) -> list[Path]:
    return [model_folder(model) / name for name in (ARRAYS, CONFIG, MARKER)]
