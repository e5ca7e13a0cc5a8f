"""Scripts, and the files that hold them, turned into stories."""

import functools
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from story2vec.corpus.cache import StageCache
from story2vec.corpus.ids import with_distinct_ids
from story2vec.corpus.jobs import Job, Outcome, run_jobs
from story2vec.corpus.story import Story, Work, run_stages
from story2vec.errors import FileError, Story2VecError, UnsupportedStoryError
from story2vec.networks.network import CharacterNetwork
from story2vec.progress import log, track
from story2vec.readers import Aliases, as_aliases, find_scripts
from story2vec.readers.losses import warn_of_losses
from story2vec.script import Script

Source = Story | Script | CharacterNetwork | str | PathLike[str]
Sources = Source | Iterable[Source] | Mapping[str, CharacterNetwork]
"""A mapping gives networks their ids."""


class Skipped(NamedTuple):
    source: str
    reason: str


class Corpus(NamedTuple):
    stories: list[Story]
    skipped: list[Skipped]


def read_corpus(sources: Sources, stages: Sequence[Work], **reading: Any) -> Corpus:
    """The usable stories in order of id, and the others, which are logged with their reasons.

    Files of one name get ids such as `season1/01`. Two in one folder are an error, and so is having no story.
    `reading` is as for `describe_files`.
    """
    stories, skipped = [], []
    origins: dict[str, str] = {}
    # A file that is named twice has one outcome, and counts once.
    for origin, outcome in {id(pair[1]): pair for pair in _describe(sources, stages, **reading)}.values():
        skipped += [Skipped(f"{origin} ({part})" if part else origin, reason) for part, reason in outcome.skipped]
        for story in outcome.stories:
            if story.id in origins:
                raise Story2VecError(f"{origins[story.id]} and {origin} both have the id {story.id!r}. Rename one.")
            origins[story.id] = origin
            stories.append(story)
    if not stories and len(skipped) == 1:
        raise FileError(*skipped[0])
    for source, reason in skipped:
        log.warning("skipped %s: %s", source, reason)
    if not stories:
        raise Story2VecError("the corpus is empty: " + ("every file was skipped." if skipped else "no script found."))
    return Corpus(sorted(stories, key=lambda story: story.id), skipped)


def as_stories(sources: Sources, stages: Sequence[Work], **reading: Any) -> list[Story]:
    """The stories in the order given. One that cannot be used is an error, since its row would be missed."""
    stories = []
    for origin, outcome in _describe(sources, stages, **reading):
        for _, reason in outcome.skipped:
            raise FileError(origin, reason)
        stories += outcome.stories
    if not stories:
        raise Story2VecError("the corpus is empty: no script found.")
    return stories


def describe_files(
    paths: Sequence[Path],
    stages: Sequence[Work],
    *,
    aliases: Aliases = None,
    workers: int | None = None,
    cluster: str | None = None,
    cache: bool = True,
) -> dict[Path, Outcome]:
    """Each file's stories. Only the stages that the cache lacks are run, and a file with none is not parsed."""
    aliases = as_aliases(aliases)
    store = StageCache(aliases) if cache else None
    cached = {path: store.get(path, stages) if store else {} for path in paths}

    jobs = [
        Job(path, tuple(stage for stage in stages if stage not in hits), aliases)
        for path, hits in cached.items()
        if not hits or len(hits) < len(stages)
    ]
    outcomes = {path: Outcome(next(iter(hits.values())), []) for path, hits in cached.items() if hits}
    results = run_jobs(jobs, workers, cluster)
    for job, outcome in zip(jobs, track(results, "Reading scripts", len(jobs)) if jobs[1:] else results, strict=True):
        # A stage can come back from a worker as an unequal copy, as it does when its function is in a notebook.
        own = [replace(s, features=dict(zip(job.stages, s.features.values(), strict=True))) for s in outcome.stories]
        outcomes[job.path] = outcome = outcome._replace(stories=own)
        # The cache does not keep what was skipped, and the reasons must be given each time.
        if store and outcome.digest and not outcome.skipped:
            store.put(job.path, outcome.digest, job.stages, outcome.stories)

    for path, hits in cached.items():
        stories = {story.id: story for story in outcomes[path].stories}
        for known in (story for stage_hits in hits.values() for story in stage_hits if story.id in stories):
            stories[known.id].features.update(known.features)
    return outcomes


def _describe(sources: Sources, stages: Sequence[Work], **reading: Any) -> list[tuple[str, Outcome]]:
    """(where it came from, outcome) for each script object and each file."""
    stages = list(dict.fromkeys(stages))
    network_ids = list(map(str, sources)) if isinstance(sources, Mapping) else []
    sources = sources.values() if isinstance(sources, Mapping) else sources
    items: list[Story | Script | CharacterNetwork | Path] = []
    spellings: dict[Path, Path] = {}
    real_folder = functools.cache(Path.resolve)
    for source in [sources] if isinstance(sources, Story | Script | CharacterNetwork | str | PathLike) else sources:
        if network_ids and not isinstance(source, CharacterNetwork):
            raise Story2VecError("a mapping gives ids to CharacterNetworks. Pass scripts and paths as a list.")
        if isinstance(source, str | PathLike):
            items += [spellings.setdefault(real_folder(path.parent) / path.name, path) for path in find_scripts(source)]
        elif isinstance(source, Story | Script | CharacterNetwork):
            items.append(source)
        else:
            raise Story2VecError(f"expected a Script, a CharacterNetwork or a path, not {type(source).__name__}.")
    paths = [item for item in items if isinstance(item, Path)]
    from_files = _identified(describe_files(paths, stages, **reading)) if paths else {}

    described = []
    for number, item in enumerate(items):
        if isinstance(item, Path):
            described.append((str(item), from_files[item]))
            continue
        name = network_ids[number] if network_ids else getattr(item, "id", f"network-{number:05}")
        try:
            described.append((name, Outcome([item if isinstance(item, Story) else run_stages(item, stages, name)], [])))
        except UnsupportedStoryError as error:
            described.append((name, Outcome([], [(None, str(error))])))
    for origin, caveat in {(origin, s.caveat): None for origin, outcome in described for s in outcome.stories}:
        if caveat:
            log.warning("%s: %s", origin, caveat)
    warn_of_losses((origin, story.losses) for origin, outcome in described for story in outcome.stories)
    return described


def _identified(outcomes: Mapping[Path, Outcome]) -> dict[Path, Outcome]:
    """The outcomes, with each story knowing its file, and with ids that differ between folders."""
    files = {path: Path(os.path.normpath(path.absolute())) for path in outcomes}
    stories = iter(with_distinct_ids([replace(s, file=files[path]) for path, o in outcomes.items() for s in o.stories]))
    return {
        path: outcome._replace(stories=[next(stories) for _ in outcome.stories]) for path, outcome in outcomes.items()
    }
