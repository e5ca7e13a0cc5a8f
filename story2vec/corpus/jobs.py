"""The job of one script file, here or on another machine."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from story2vec.cluster import map_on_cluster
from story2vec.corpus.cache import code_version, file_digest
from story2vec.corpus.story import Story, Work, run_stages
from story2vec.errors import FileError, Story2VecError, UnsupportedStoryError
from story2vec.files.text import read_bytes
from story2vec.parallel import map_over_files
from story2vec.readers import read_scripts


class Job(NamedTuple):
    path: Path
    stages: tuple[Work, ...]
    aliases: Mapping[str, str] | None


class Outcome(NamedTuple):
    stories: list[Story]
    skipped: list[tuple[str | None, str]]
    """The id of each episode that cannot be used, or None for the whole file, with the reason."""
    digest: str = ""
    """The digest of the file, or empty if it changed while it was read and so must not be cached."""


def run_job(job: Job) -> Outcome:
    try:
        version, digest = _version_of(job.path), file_digest(job.path)
        scripts = read_scripts(job.path, aliases=job.aliases)
        outcome = Outcome([], [], digest if _version_of(job.path) == version else "")
    except (FileError, OSError) as error:
        return _unreadable(error)
    for script in scripts:
        try:
            outcome.stories.append(run_stages(script, job.stages))
        except UnsupportedStoryError as error:
            outcome.skipped.append((script.id if len(scripts) > 1 else None, str(error)))
    return outcome


def _version_of(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def run_jobs(jobs: Sequence[Job], workers: int | None = None, cluster: str | None = None) -> Iterator[Outcome]:
    """The jobs' outcomes in order, which are the same wherever they ran."""
    if cluster and jobs:
        return map_on_cluster(_run_parcel, map(_parcel, jobs), cluster)
    return map_over_files(run_job, jobs, (job.path for job in jobs), workers)


class Parcel(NamedTuple):
    """A job with the content of every file that it reads, for a machine that shares no disk with ours."""

    job: Job
    contents: dict[Path, bytes]
    code_version: str


def _parcel(job: Job) -> Parcel | Outcome:
    paths = [job.path, *(path for stage in job.stages for path in stage.named_files())]
    try:
        return Parcel(job, {path: read_bytes(path) for path in paths}, code_version())
    except (FileError, OSError) as error:
        return _unreadable(error)


def _run_parcel(parcel: Parcel | Outcome) -> Outcome:
    if isinstance(parcel, Outcome):
        return parcel
    require_code_version(parcel.code_version)
    with TemporaryDirectory() as folder:
        copies = {path: Path(folder, str(number), path.name) for number, path in enumerate(parcel.contents)}
        for path, copy in copies.items():
            copy.parent.mkdir()
            copy.write_bytes(parcel.contents[path])
        stages = tuple(stage.with_files(copies) for stage in parcel.job.stages)
        return run_job(Job(copies[parcel.job.path], stages, parcel.job.aliases))


def require_code_version(expected: str) -> None:
    if code_version() != expected:
        raise Story2VecError("a worker of the cluster has other versions of story2vec or its libraries. Install ours.")


def _unreadable(error: FileError | OSError) -> Outcome:
    return Outcome([], [(None, error.reason if isinstance(error, FileError) else f"{error.strerror}.")])
