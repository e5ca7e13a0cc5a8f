"""Story vectors that another tool made, from a file or from memory."""

from collections import Counter
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.errors import FileError, Story2VecError
from story2vec.extras import require_pyarrow
from story2vec.files.tables import read_table
from story2vec.files.text import read_text
from story2vec.index.exports import labels_beside
from story2vec.progress import some

Vectors = Any
"""A file that `export` could have written, a mapping or DataFrame by id, gensim's `KeyedVectors`, or (ids, matrix)."""


def as_vectors(source: Vectors) -> tuple[list[str], FloatArray]:
    """The ids, and their vectors as (stories, dimensions). Raises `Story2VecError` unless each id has a finite row."""
    is_file = isinstance(source, str | PathLike)
    if is_file and Path(source).suffix.lower() == ".parquet":
        require_pyarrow()
    try:
        named, rows = _read(Path(source)) if is_file else _unpacked(source)
        ids, vectors = list(map(str, named)), np.asarray(rows, np.float32)
    except FileError:
        raise
    except Exception as error:  # Each format's library has errors of its own.
        reason = f"it does not hold a row of numbers for each id ({error})."
        raise (FileError(source, reason) if is_file else Story2VecError(f"the vectors: {reason}")) from error
    where = f"{source}: " if is_file else ""
    if vectors.ndim != 2 or len(vectors) != len(ids) or not vectors.size:
        raise Story2VecError(f"{where}there are {len(ids)} ids, and the vectors have the shape {vectors.shape}.")
    if repeated := [id for id, count in Counter(ids).items() if count > 1]:
        raise Story2VecError(f"{where}{some(repeated)} has more than one vector. Keep one for each story.")
    if broken := [ids[row] for row in np.flatnonzero(~np.isfinite(vectors).all(axis=1))]:
        raise Story2VecError(f"{where}the vector of {some(broken)} has a gap or is not finite.")
    return ids, vectors


def _unpacked(source: Any) -> tuple[Any, Any]:
    if isinstance(source, Mapping):
        return source.keys(), list(source.values())
    if hasattr(source, "index_to_key"):
        return source.index_to_key, source.vectors
    if hasattr(source, "columns"):
        frame = source.set_index("id") if "id" in source.columns else source
        return frame.index, frame.to_numpy()
    ids, vectors = source
    return ids, vectors


def _read(path: Path) -> tuple[Any, Any]:
    suffix = path.suffix.lower()
    if not path.is_file():
        raise FileError(path, "there is no such file or model. Check its name.")
    if suffix == ".npz":
        with np.load(path) as arrays:
            return arrays["ids"], arrays["vectors"]
    if suffix == ".parquet":
        import pandas as pd

        return _unpacked(pd.read_parquet(path))
    if suffix in (".npy", ".tsv") and (labels := labels_beside(path)).is_file():
        ids = [line.split("\t")[-1] for line in read_text(labels).splitlines()[1:]]
        return ids, np.load(path) if suffix == ".npy" else np.loadtxt(path, ndmin=2)
    if suffix in (".csv", ".tsv", ".xlsx"):
        return _read_table(path)
    if suffix in (".txt", ".vec"):
        rows = [line.split() for line in read_text(path).strip().splitlines()]
        rows = rows[1:] if rows[0] == [str(len(rows) - 1), str(len(rows[-1]) - 1)] else rows
        return [row[0] for row in rows], [row[1:] for row in rows]
    if suffix == ".bin":
        return _read_word2vec_binary(path)
    raise FileError(
        path, "give vectors as .csv, .parquet, .npz, .txt, .vec or .bin, or as .npy beside NAME.metadata.tsv."
    )


def _read_table(path: Path) -> tuple[list[str], list[list[float]]]:
    table = read_table(path, {"id": ["file", "story", "item", "story id"]}, {"title": [], "year": []})
    columns = [name for name in table.rows[0].cells if name not in ("id", "title", "year")]
    return [row.cells["id"] for row in table.rows], [[table.number(row, c) for c in columns] for row in table.rows]


def _read_word2vec_binary(path: Path) -> tuple[list[str], list[np.ndarray]]:
    with path.open("rb") as file:
        count, dimensions = map(int, file.readline().split())
        content = file.read()
    ids, vectors, start = [], [], 0
    for _ in range(count):
        space = content.index(b" ", start)
        ids.append(content[start:space].decode().strip())
        vectors.append(np.frombuffer(content, "<f4", dimensions, space + 1))
        start = space + 1 + 4 * dimensions
    return ids, vectors
