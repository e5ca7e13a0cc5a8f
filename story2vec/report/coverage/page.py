"""The reports on some scripts as one file that needs no other."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

from lxml import etree

from story2vec import built_in
from story2vec.errors import FileError, Story2VecError
from story2vec.files.writing import replacing
from story2vec.index.story_index import StoryIndex
from story2vec.readers import Aliases, Location
from story2vec.report import PAGE_SUFFIXES
from story2vec.report.coverage.findings import examine
from story2vec.report.coverage.markup import tag
from story2vec.report.coverage.sections import article
from story2vec.report.sources import sources_for
from story2vec.script import Script

SIGNATURE = rb'.{,200}<meta name="generator" content="story2vec report">'
POLICY = "default-src 'none'; style-src 'unsafe-inline'"
MAX_REPORTS = 300


def write_report(
    scripts: Script | Location | Iterable[Script | Location],
    out: Location,
    *,
    model: StoryIndex | Location = built_in.FOLDER,
    metadata: Location | None = None,
    aliases: Aliases = None,
) -> Path:
    """Write a page about a script, which prints on two sheets. It holds names and figures, and no dialogue.

    Args:
        scripts: A script, or several files, folders or `Script`s, whose reports follow each other.
        out: The .html file to write.
        model: What gives the predictions, comps and percentiles, as a model or its folder.
        metadata: A table of the scripts' titles, years and genres.
        aliases: Corrections to characters' names, as a mapping or a file.

    Returns:
        The path of the page.
    """
    if Path(out).suffix.lower() not in PAGE_SUFFIXES:
        raise FileError(out, "a report is a web page. Name an .html file, and print that to get a PDF.")
    sources = sources_for(out, scripts, metadata, aliases, signature=SIGNATURE)
    _refuse_too_many(len(sources))
    index = model if isinstance(model, StoryIndex) else StoryIndex.load(model)
    findings = examine(index, sources, metadata, aliases)
    _refuse_too_many(len(findings))  # One file may hold many episodes.
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="generator", content="story2vec report"),
        tag("meta", http_equiv="Content-Security-Policy", content=POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", findings[0].entry.title if len(findings) == 1 else f"{len(findings)} scripts"),
        tag("style", (files(__package__) / "report.css").read_text(encoding="utf-8")),
    )
    page = tag("html", head, tag("body", (article(own, len(index)) for own in findings)), lang="en")
    with replacing(out, SIGNATURE) as draft:
        draft.write_bytes(etree.tostring(page, method="html", encoding="utf-8", doctype="<!DOCTYPE html>"))
    return Path(out)


def _refuse_too_many(count: int) -> None:
    if count > MAX_REPORTS:
        raise Story2VecError(f"a page holds at most {MAX_REPORTS} reports. For a corpus, write a .csv table.")
