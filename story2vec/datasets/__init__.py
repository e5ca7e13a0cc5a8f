"""Public corpora and rating sets, downloaded on request into the user's cache."""

import os
import shutil
import tempfile
import time
from pathlib import Path

from platformdirs import user_cache_path

from story2vec.datasets.descriptions import METADATA_FILE
from story2vec.datasets.registry import DATASETS, Dataset, find_dataset
from story2vec.errors import Story2VecError
from story2vec.progress import log, track

__all__ = ["DATASETS", "Dataset", "fetch", "fetch_metadata", "is_fetched"]

GITHUB = "https://github.com"
MIRROR_VARIABLE = "STORY2VEC_MIRROR"
CACHE_VERSION = 2
"""Raised when the checks on a download or the tables made from it change, so that it is fetched again."""
PARTIAL = ".partial-"
ABANDONED_AFTER_SECONDS = 24 * 3600


def fetch(name: str, *, mirror: str | None = None) -> Path:
    """Download a public dataset, unless the cache has it.

    Args:
        name: One of the names that `story2vec fetch` lists.
        mirror: A base URL that serves GitHub's paths. The default is `STORY2VEC_MIRROR`, or else GitHub.

    Returns:
        The path of its folder or file.
    """
    dataset = find_dataset(name)
    log.info("%s", dataset)
    return _fetched_folder(dataset, mirror) / dataset.result


def fetch_metadata(name: str, *, mirror: str | None = None) -> Path:
    """Download a corpus, unless the cache has it, for its table of titles, years and genres.

    Args:
        name: The corpus's name, as for `fetch`.
        mirror: As for `fetch`.

    Returns:
        The path of the table.
    """
    dataset = find_dataset(name)
    if dataset.describe is None:
        described = ", ".join(other.name for other in DATASETS if other.describe)
        raise Story2VecError(f"{dataset.name} comes with no metadata table. These do: {described}.")
    if not is_fetched(dataset):
        fetch(name, mirror=mirror)
    return _folder(dataset) / METADATA_FILE


def is_fetched(dataset: Dataset) -> bool:
    """Whether the cache holds the whole dataset."""
    parts = [dataset.result, METADATA_FILE] if dataset.describe else [dataset.result]
    return all((_folder(dataset) / part).exists() for part in parts)


def _folder(dataset: Dataset) -> Path:
    return (
        user_cache_path("story2vec") / "datasets" / f"{dataset.name}-{dataset.sources[0].commit[:7]}-v{CACHE_VERSION}"
    )


def _fetched_folder(dataset: Dataset, mirror: str | None) -> Path:
    """Nothing enters the cache until every download is whole."""
    folder = _folder(dataset)
    if is_fetched(dataset):
        return folder
    from story2vec.datasets.download import download

    base_url = (mirror or os.environ.get(MIRROR_VARIABLE) or GITHUB).rstrip("/")
    folder.parent.mkdir(parents=True, exist_ok=True)
    _remove_abandoned(folder.parent)
    with tempfile.TemporaryDirectory(prefix=PARTIAL, dir=folder.parent) as scratch:
        draft = Path(scratch, folder.name)
        for source in track(dataset.sources, f"Downloading {dataset.name}", len(dataset.sources)):
            download(source, base_url, draft)
        if dataset.describe:
            dataset.describe(draft)
        (draft / "TERMS.txt").write_text(f"{dataset}\n", encoding="utf-8")
        folder.mkdir(exist_ok=True)
        for part in draft.iterdir():
            if not (folder / part.name).exists():  # What the user kept of an earlier fetch may hold corrections.
                part.rename(folder / part.name)
    return folder


def _remove_abandoned(cache: Path) -> None:
    """Delete what a process that was killed outright could not."""
    for partial in cache.glob(f"{PARTIAL}*"):
        if time.time() - partial.stat().st_mtime > ABANDONED_AFTER_SECONDS:
            shutil.rmtree(partial, ignore_errors=True)
