"""Every story's nearest neighbours at once, exactly, in memory that grows in step with the stories."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import threadpool_info, threadpool_limits

from story2vec.arrays import BoolArray, FloatArray, IntArray, unit_rows
from story2vec.compiling import compiled
from story2vec.extras import require_pyarrow
from story2vec.files.overwriting import check_output, table_with
from story2vec.files.writing import replacing, write_csv
from story2vec.index.exports import parquet_schema
from story2vec.index.filters import allowed_rows
from story2vec.index.similarity import (
    MIN_DISTANCE,
    Similarity,
    check_count,
    cosine,
    cosine_over_distance,
    pair_scores,
)

if TYPE_CHECKING:
    from story2vec.index.story_index import StoryIndex

COLUMNS = ["id", "rank", "neighbour", "score"]
ROWS_AT_ONCE = 100_000
TILE = 1024
"""The side of the square of scores that a thread holds at a time."""


def all_neighbours(
    index: "StoryIndex",
    k: int = 10,
    by: str | None = None,
    *,
    where: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
) -> Iterator[tuple[str, int, str, float]]:
    """Every story's k most similar.

    Args:
        index: The model.
        k: How many neighbours each story gets.
        by: One view, in place of their blend.
        where: Conditions on the neighbours, such as "year>=2000". Every story still gets its list.
        exclude: Ids or titles that are nobody's neighbour.

    Returns:
        Rows of id, rank from 1, neighbour and score, in the model's order. A story that the view cannot see has none.
    """
    check_count(k)
    rows, scores = nearest_of_all(index.vectors(by), index.measure(by), k, allowed_rows(index, where, exclude))
    ids = index.ids
    return (
        (id, rank, ids[row], score)
        for id, own_rows, own_scores in zip(ids, rows, scores, strict=True)
        for rank, (row, score) in enumerate(zip(own_rows.tolist(), own_scores.tolist(), strict=True), 1)
        if row >= 0
    )


def check_neighbour_file(path: Path) -> None:
    """Raise if `write_neighbours` would refuse the path. Call it before long work."""
    if path.suffix.lower() == ".parquet":
        require_pyarrow()
        check_output(path, signature=_holds_neighbours)
    else:
        check_output(path, signature=table_with(COLUMNS))


def write_neighbours(path: Path, rows: Iterable[tuple[str, int, str, float]]) -> None:
    """Write the rows of `all_neighbours`, as Parquet if the suffix says so and otherwise as CSV."""
    if path.suffix.lower() != ".parquet":
        write_csv(path, COLUMNS, rows)
        return
    import pyarrow.parquet

    schema, rows = pyarrow.schema(zip(COLUMNS, ["string", "int32", "string", "float32"], strict=True)), iter(rows)
    with replacing(path, _holds_neighbours) as draft, pyarrow.parquet.ParquetWriter(draft, schema) as writer:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            writer.write_table(pyarrow.table(list(map(list, zip(*batch, strict=True))), schema=schema))


def _holds_neighbours(path: Path) -> bool:
    return parquet_schema(path).names == COLUMNS


def nearest_of_all(
    vectors: FloatArray, similarity: Similarity, k: int, allowed: BoolArray
) -> tuple[IntArray, FloatArray]:
    """For each row, the k best of the other allowed rows and their scores, both (rows, k). −1 fills a short list.

    Similarity is symmetric, so each pair is multiplied once and offered to both of its rows' heaps.
    """
    is_seen = vectors.any(axis=1)
    # With the allowed rows first, all pairs that matter lie on or below the diagonal of their columns.
    order = np.concatenate([np.flatnonzero(is_seen & allowed), np.flatnonzero(is_seen & ~allowed)])
    candidates = int(np.count_nonzero(is_seen & allowed))
    k = max(min(k, candidates), 1)
    points = vectors[order].astype(np.float32, copy=False)
    points = unit_rows(points) if similarity is cosine else points
    kept, floors = np.full((len(order), k), -1, np.int32), np.full(len(order), -np.inf, np.float32)
    heaps = np.full(kept.shape, -np.inf, np.float32)
    starts = [*range(0, candidates, TILE), *range(candidates, len(order), TILE)]
    blocks = [slice(start, end) for start, end in zip(starts, [*starts[1:], len(order)], strict=False)]
    locks = [Lock() for _ in blocks]

    def search(number: int) -> None:
        block, buffer = blocks[number], np.empty(TILE * TILE, np.float32)
        for other_number, other in enumerate(blocks[: number + 1]):
            if other.start < candidates:
                tile = _scores(points[block], points[other], similarity, buffer)
                if other == block:
                    np.fill_diagonal(tile, -np.inf)
                with ExitStack() as held:
                    for lock_number in sorted({number, other_number}):
                        held.enter_context(locks[lock_number])
                    is_mutual = other != block and block.start < candidates
                    _offer_tile(tile, block.start, other.start, is_mutual, heaps, kept, floors)

    threads = max((pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"), default=1)
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(threads) as pool:
        list(pool.map(search, range(len(blocks))))

    rows = np.full((len(vectors), k), -1)
    rows[order] = np.where(kept >= 0, order[kept], -1)
    scores = pair_scores(vectors, np.repeat(np.arange(len(rows)), k), rows.ravel(), similarity).reshape(rows.shape)
    scores[rows < 0] = -np.inf
    ranks = np.lexsort([rows, -scores])
    return np.take_along_axis(rows, ranks, axis=1), np.take_along_axis(scores, ranks, axis=1)


def _scores(a: FloatArray, b: FloatArray, similarity: Similarity, buffer: FloatArray) -> FloatArray:
    tile = np.matmul(a, b.T, out=buffer[: len(a) * len(b)].reshape(len(a), len(b)))
    if similarity is cosine_over_distance:
        ours, theirs = np.square(a).sum(axis=1)[:, None], np.square(b).sum(axis=1)
        tile /= np.sqrt(ours * theirs * np.maximum(ours + theirs - 2 * tile, MIN_DISTANCE**2))
    return tile


@compiled(nogil=True)
def _offer_tile(
    tile: FloatArray, top: int, left: int, is_mutual: bool, heaps: FloatArray, kept: IntArray, floors: FloatArray
) -> None:
    """Offer each score to its row's heap, and if mutual to its column's. `floors` holds each heap's worst score."""
    column_floors = floors[left : left + tile.shape[1]]
    for i in range(tile.shape[0]):
        line, row = tile[i], top + i
        for start in range(0, len(line), 128):
            # Few scores pass, so a stretch is first checked by a loop that has no branch and compiles to SIMD.
            stretch, stretch_floors = line[start : start + 128], column_floors[start : start + 128]
            floor, passes = floors[row], False
            for j in range(len(stretch)):
                passes |= (stretch[j] >= floor) | (is_mutual & (stretch[j] >= stretch_floors[j]))
            for j in range(len(stretch) if passes else 0):
                column = left + start + j
                if stretch[j] >= floors[row]:
                    floors[row] = _offer(heaps[row], kept[row], stretch[j], column)
                if is_mutual and stretch[j] >= stretch_floors[j]:
                    floors[column] = _offer(heaps[column], kept[column], stretch[j], row)


@compiled(nogil=True)
def _offer(scores: FloatArray, rows: IntArray, score: float, row: int) -> float:
    """Put a row in a heap whose root is its worst, and return the new worst score. Of equals the later is worse."""
    if (score, -row) > (scores[0], -rows[0]):
        place = 0
        while 2 * place + 1 < len(rows):
            child = 2 * place + 1
            if child + 1 < len(rows) and (scores[child + 1], -rows[child + 1]) < (scores[child], -rows[child]):
                child += 1
            if (scores[child], -rows[child]) >= (score, -row):
                break
            scores[place], rows[place], place = scores[child], rows[child], child
        scores[place], rows[place] = score, row
    return scores[0]
