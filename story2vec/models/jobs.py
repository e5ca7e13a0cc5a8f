"""The job of one script file, and where such jobs run: here, in worker processes or on a Dask cluster."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from story2vec.errors import FileError, Story2VecError, UnsupportedStoryError
from story2vec.models.cache import file_digest
from story2vec.models.story import Stage, Story, describe
from story2vec.readers import read_scripts

PARALLEL_BYTES = 8_000_000
"""Less than this is read sooner than workers start."""


class Job(NamedTuple):
    path: Path
    stages: tuple[Stage, ...]
    aliases: Mapping[str, str] | None


class Outcome(NamedTuple):
    stories: list[Story]
    skipped: list[tuple[str | None, str]]
    """(the episode's id or None for the whole file, reason)"""
    digest: str = ""
    """Of the file after it was read, which shows whether it changed meanwhile."""


def run_job(job: Job) -> Outcome:
    try:
        scripts = read_scripts(job.path, aliases=job.aliases)
        outcome = Outcome([], [], file_digest(job.path))
    except (FileError, OSError) as error:
        return _unreadable(error)
    for script in scripts:
        try:
            outcome.stories.append(describe(script, job.stages))
        except UnsupportedStoryError as error:
            outcome.skipped.append((script.id if len(scripts) > 1 else None, str(error)))
    return outcome


def run_jobs(jobs: Sequence[Job], workers: int | None = None, cluster: str | None = None) -> Iterator[Outcome]:
    """The jobs' outcomes in order, which are the same wherever they ran."""
    if workers is not None and (type(workers) is not int or workers < 1):
        raise Story2VecError(f"workers must be a whole number from 1, or null for every core, not {workers!r}.")
    if cluster and jobs:
        yield from _run_on_cluster(jobs, cluster)
    elif workers == 1 or len(jobs) < 2 or (not workers and sum(map(_size, jobs)) < PARALLEL_BYTES):
        yield from map(run_job, jobs)
    else:
        from joblib import Parallel, delayed

        yield from Parallel(workers or -1, return_as="generator", max_nbytes=None)(map(delayed(run_job), jobs))


def _run_on_cluster(jobs: Sequence[Job], address: str) -> Iterator[Outcome]:
    raise NotImplementedError


def _run_on_copy(job: Job, content: bytes) -> Outcome:
    with TemporaryDirectory() as folder:
        copy = Path(folder) / job.path.name
        copy.write_bytes(content)
        return run_job(job._replace(path=copy))


def _unreadable(error: FileError | OSError) -> Outcome:
    return Outcome([], [(None, error.reason if isinstance(error, FileError) else f"{error.strerror}.")])


def _size(job: Job) -> int:
    return job.path.stat().st_size if job.path.is_file() else 0
