"""Story vectors in the forms that other tools load."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.errors import FileError, Story2VecError
from story2vec.extras import require_gensim, require_pyarrow
from story2vec.files.overwriting import LABELS, Signature, check_output, is_standard_output, matches
from story2vec.files.writing import as_text_cell, replacing, write_csv
from story2vec.index.origin import Origin
from story2vec.progress import log

if TYPE_CHECKING:
    from gensim.models import KeyedVectors
    from pandas import DataFrame
    from pyarrow import Schema

Names = Sequence[str]

VECTOR_TABLE = rb'id,(?:d0[,\n]|"?(?:genre|tag|tone|number)_.*\.\d{6})'
"""A table of labels may have such names too, but not so many decimals."""
ORIGIN_FILE = rb'\{\s*"model": "[0-9a-f]+",\s*"space": '
HOLDS_ORIGIN = (".npz", ".parquet")
PARQUET_KEY = "story2vec"


class Export(NamedTuple):
    """All that a file of vectors may hold. Each format takes what it has room for."""

    ids: Names
    vectors: FloatArray
    titles: Names
    columns: Names
    origin: dict[str, str]


def write_vectors(
    path: str | PathLike[str],
    ids: Names,
    vectors: FloatArray,
    titles: Names | None = None,
    columns: Names | None = None,
    origin: Origin | None = None,
) -> None:
    """Write one vector for each story.

    Args:
        path: The file, whose suffix names the format.
        ids: One for each story.
        vectors: (stories, dimensions).
        titles: One for each story, for the formats that hold them.
        columns: The dimensions' names in a table, as `StoryIndex.columns` gives them. By default d0, d1 and so on.
        origin: From `StoryIndex.origin`. It goes into a .npz or .parquet file, and beside any other as `PATH.json`.
    """
    check_vector_file(path)
    titles = ids if titles is None else titles
    if not len(ids) == len(titles) == len(vectors):
        raise Story2VecError(f"there are {len(vectors)} vectors for {len(ids)} ids and {len(titles)} titles.")
    vectors, stated = np.asarray(vectors, np.float32), origin._asdict() if origin else {}
    WRITERS[_suffix(path)](Path(path), Export(ids, vectors, titles, _columns(vectors, columns), stated))
    if (beside := _origin_beside(path)) and origin:
        with replacing(beside, ORIGIN_FILE) as draft:
            draft.write_text(json.dumps(stated, indent=2) + "\n", encoding="utf-8")
    elif beside and matches(beside, ORIGIN_FILE):
        beside.unlink()  # It described the vectors that were just replaced.


def check_vector_file(path: str | PathLike[str], *inputs: str | PathLike[str] | None) -> None:
    """Raise unless vectors can be written there and lose nothing, least of all `inputs`. Call it before long work."""
    if (suffix := _suffix(path)) not in WRITERS:
        raise FileError(path, f"its suffix names no format for vectors. Use one of {', '.join(WRITERS)}.")
    if suffix == ".parquet":
        require_pyarrow()
    signatures: dict[str, Signature] = {".csv": VECTOR_TABLE, ".parquet": _is_our_parquet}
    check_output(path, *inputs, signature=signatures.get(suffix))
    if beside := _origin_beside(path):
        check_output(beside, *inputs, signature=ORIGIN_FILE)
    if suffix in (".npy", ".tsv"):
        check_output(labels_beside(Path(path)), *inputs, signature=LABELS)


def _origin_beside(path: str | PathLike[str]) -> Path | None:
    is_stream = is_standard_output(path) or (Path(path).exists() and not Path(path).is_file())
    return None if is_stream or _suffix(path) in HOLDS_ORIGIN else Path(f"{Path(path)}.json")


def _suffix(path: str | PathLike[str]) -> str:
    return ".csv" if is_standard_output(path) else Path(path).suffix.lower()


def to_keyed_vectors(ids: Names, vectors: FloatArray) -> "KeyedVectors":
    """Give vectors to gensim.

    Args:
        ids: One for each story.
        vectors: (stories, dimensions).

    Returns:
        A copy as `KeyedVectors`, keyed by id.
    """
    require_gensim("The KeyedVectors format")
    from gensim.models import KeyedVectors

    keyed = KeyedVectors(vectors.shape[1])
    keyed.add_vectors(list(ids), vectors)
    return keyed


def to_dataframe(ids: Names, vectors: FloatArray, columns: Names | None = None) -> "DataFrame":
    """Give vectors to pandas.

    Args:
        ids: One for each story.
        vectors: (stories, dimensions).
        columns: The dimensions' names, as `StoryIndex.columns` gives them. By default d0, d1 and so on.

    Returns:
        A copy with a row for each id.
    """
    import pandas as pd

    return pd.DataFrame(vectors, pd.Index(ids, name="id"), _columns(vectors, columns), copy=True)


def parquet_schema(path: Path) -> "Schema":
    """The file's schema, which is empty if it is not Parquet."""
    import pyarrow.parquet

    try:
        return pyarrow.parquet.read_schema(path)
    except (pyarrow.ArrowException, OSError):
        return pyarrow.schema([])


def _is_our_parquet(path: Path) -> bool:
    return PARQUET_KEY.encode() in (parquet_schema(path).metadata or {})


def _write_table(path: Path, export: Export) -> None:
    rows = ([id, *vector] for id, vector in zip(export.ids, export.vectors, strict=True))
    write_csv(path, ["id", *export.columns], rows, VECTOR_TABLE)


def _write_word2vec_text(path: Path, export: Export) -> None:
    rows = zip(_words(path, export.ids), _decimals(export.vectors, " "), strict=True)
    with replacing(path) as draft:
        _write_lines(draft, ["{} {}".format(*export.vectors.shape)], map(" ".join, rows))


def _write_word2vec_binary(path: Path, export: Export) -> None:
    rows = zip(_words(path, export.ids), export.vectors.astype("<f4"), strict=True)
    with replacing(path) as draft, draft.open("wb") as file:
        file.write(b"%d %d\n" % export.vectors.shape)
        file.writelines(b"%b %b\n" % (word.encode(), vector.tobytes()) for word, vector in rows)


def _write_keyed_vectors(path: Path, export: Export) -> None:
    with replacing(path) as draft, draft.open("wb") as file:  # Given a name, gensim would write side files.
        to_keyed_vectors(export.ids, export.vectors).save(file)


def _write_arrays(path: Path, export: Export) -> None:
    arrays = {"ids": np.array(export.ids, str), "titles": np.array(export.titles, str), "vectors": export.vectors}
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays, **export.origin)


def _write_parquet(path: Path, export: Export) -> None:
    import pyarrow.parquet

    columns = [pyarrow.array(export.ids, "string"), *export.vectors.T]
    table = pyarrow.table(columns, ["id", *export.columns], metadata={PARQUET_KEY: json.dumps(export.origin)})
    with replacing(path, _is_our_parquet) as draft:
        pyarrow.parquet.write_table(table, draft, use_dictionary=False)


def _write_matrix(path: Path, export: Export) -> None:
    with _replacing_with_labels(path, export) as draft, draft.open("wb") as file:
        np.save(file, export.vectors)


def _write_projector(path: Path, export: Export) -> None:
    with _replacing_with_labels(path, export) as draft:
        _write_lines(draft, _decimals(export.vectors, "\t"))


WRITERS: dict[str, Callable[[Path, Export], None]] = {
    ".csv": _write_table,
    ".txt": _write_word2vec_text,
    ".vec": _write_word2vec_text,
    ".bin": _write_word2vec_binary,
    ".kv": _write_keyed_vectors,
    ".npz": _write_arrays,
    ".parquet": _write_parquet,
    ".npy": _write_matrix,
    ".tsv": _write_projector,
}


def _columns(vectors: FloatArray, names: Names | None) -> list[str]:
    if names is not None and len(names) != vectors.shape[1]:
        raise Story2VecError(f"there are {len(names)} column names for {vectors.shape[1]} dimensions.")
    return [f"d{dimension}" for dimension in range(vectors.shape[1])] if names is None else list(names)


def _words(path: Path, ids: Names) -> list[str]:
    """The ids with "_" for white space, which ends a word in the word2vec formats."""
    words: dict[str, str] = {}
    for id in ids:
        word = re.sub(r"\s", "_", id)
        if word in words:
            raise FileError(path, f"the ids {words[word]!r} and {id!r} would both be {word!r}. Use .csv or .npz.")
        words[word] = id
    return list(words)


def _decimals(vectors: FloatArray, separator: str) -> Iterator[str]:
    line = separator.join(["%.9g"] * vectors.shape[1])  # Nine digits restore a 32-bit float exactly.
    return (line % tuple(vector.tolist()) for vector in vectors)


@contextmanager
def _replacing_with_labels(path: Path, export: Export) -> Iterator[Path]:
    """As `replacing`, for a format with no place for ids: they go in a file beside it."""
    labels = labels_beside(path)
    rows = ((str(as_text_cell(title or id)), id) for title, id in zip(export.titles, export.ids, strict=True))
    before = labels.read_bytes() if labels.is_file() else None
    with replacing(path) as draft, replacing(labels, LABELS) as labels_draft:
        yield draft
        _write_lines(labels_draft, ["title\tid"], ("\t".join(" ".join(cell.split()) for cell in row) for row in rows))
    log.info("The rows' ids and titles are in %s", labels)
    twin = path.with_suffix(".tsv" if _suffix(path) == ".npy" else ".npy")
    if before and twin.is_file() and before != labels.read_bytes():
        log.warning("%s had its ids in that file too, and they no longer fit. Write it again.", twin)


def labels_beside(path: Path) -> Path:
    return path.with_suffix(".metadata.tsv")


def _write_lines(path: Path, *blocks: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(f"{line}\n" for block in blocks for line in block)
