"""The explorer's files and data, put together as one page."""

import base64
import hashlib
import json
import re
import zlib
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

from story2vec.arrays import FloatArray
from story2vec.corpus.reading import Sources
from story2vec.errors import FileError, Story2VecError
from story2vec.files.writing import replacing
from story2vec.index.numbers import pack_numbers
from story2vec.index.story_index import StoryIndex
from story2vec.printable import printable
from story2vec.progress import log, some, track
from story2vec.readers import Aliases, Location
from story2vec.report import PAGE_SUFFIXES
from story2vec.report.explorer.details import network_table, story_details
from story2vec.report.explorer.facets import facets_of
from story2vec.report.explorer.labels import labelled_views
from story2vec.report.explorer.overview import centrality_of, overview, spaces_of
from story2vec.report.sources import sources_for

MAX_STORIES = 15_000
SCRIPTS = (
    *("common", "stories", "facets", "route", "comparison", "finding", "search", "map", "picture", "nearest"),
    *("portrait", "roles", "layout", "network", "characters", "scenes", "pair", "main"),
)
"""The page's JavaScript files, which are joined in this order and share one scope."""
STYLES = ("page", "search", "map", "story", "network")
ESCAPED_CONTROL = re.compile(r"(\\\\)|\\[bfr]|\\u00[01].")
"""Matches JSON's escapes for control characters. The group passes over an escaped backslash."""
SIGNATURE = rb".{,2000}<title>story2vec</title>"


def explore(
    index: StoryIndex,
    scripts: Sources = (),
    *,
    out: Location,
    aliases: Aliases = None,
    columns: str | Sequence[str] = (),
) -> Path:
    """Write the explorer, as in `explore(index, "drafts/", out="page.html")`. It holds no dialogue.

    Args:
        index: The model, which does not change.
        scripts: Marked on the map as the reader's own. One that cannot be used is logged and skipped.
        out: The .html file to write.
        aliases: Corrections to their characters' names, as a mapping or a file.
        columns: The columns of the metadata to put in the page, to colour and filter the map by, or "all". By
            default it holds only titles, years and genres, since a table may be confidential and pages get handed on.

    Returns:
        The page's path.
    """
    if Path(out).suffix.lower() not in PAGE_SUFFIXES:
        raise FileError(out, "the page's name must end in .html.")
    _refuse_too_many(len(index))
    columns = _chosen_columns(index, columns)
    sources = sources_for(out, scripts, aliases, signature=SIGNATURE)

    stories, numbers = [index.at(row) for row in range(len(index))], {}
    if scripts:
        unseen = index.read(sources, aliases=aliases)[0]
        _refuse_too_many(len(index) + len(unseen))
        stories += index.locate_unseen(unseen)
        numbers = pack_numbers(index.embedder, unseen)
    labelled, spaces = list(labelled_views(index, numbers, len(stories))), spaces_of(index, stories)
    facets = facets_of(stories, labelled, columns)
    details = [
        _packed(story_details(story, row, labelled, centrality_of(index)), network_table(story.network))
        for row, story in enumerate(track(stories, "Describing stories", len(stories)))
    ]
    page = _page(overview(index, stories, spaces, facets), spaces, details)
    with replacing(out, SIGNATURE) as draft:
        draft.write_bytes(page.encode())
    return Path(out)


def _chosen_columns(index: StoryIndex, asked: str | Sequence[str]) -> list[str]:
    """The columns that were asked for, as the metadata spells them."""
    held = {name.casefold(): name for entry in index.catalog for name in entry.extra}
    if isinstance(asked, str):
        asked = list(held) if asked == "all" else [asked]
    if missing := [name for name in asked if name.casefold() not in held]:
        others = some(list(held.values()), 20) if held else "none"
        raise Story2VecError(
            f"the metadata has no column {missing[0]!r}. Beside title, year and genres it has {others}."
        )
    chosen = list(dict.fromkeys(held[name.casefold()] for name in asked))
    if chosen:
        log.info("Anyone who gets the page can read these columns of the metadata: %s.", some(chosen, 20))
    elif held:
        log.info("To colour the map by %s, name them with --columns.", some(list(held.values()), 20))
    return chosen


def _refuse_too_many(count: int) -> None:
    if count > MAX_STORIES:
        raise Story2VecError(
            f"a page holds up to {MAX_STORIES:,} stories, not {count:,}. "
            "Train on fewer, or use `story2vec export` and the TensorBoard projector."
        )


def _page(shown_first: dict[str, Any], spaces: list[FloatArray], details: list[str]) -> str:
    library = f"\n/*\n{_read('vendor/LICENSE.txt')}*/\n{_read('vendor/d3.js')}"
    script = "\n".join(_read(f"assets/{name}.js") for name in SCRIPTS)
    style = "\n".join(_read(f"assets/{name}.css") for name in STYLES)
    return Template(_read("assets/page.html")).substitute(
        script_hashes=f"{_hash(library)} {_hash(script)}",
        style_hash=_hash(style),
        style=style,
        library=library,
        script=script,
        overview=_json(shown_first).replace("<", "\\u003c"),  # No title can then close its <script>.
        vectors=" ".join(base64.b64encode(space.tobytes()).decode() for space in spaces),
        details=" ".join(details),
    )


def _packed(details: dict[str, Any], network: FloatArray) -> str:
    """Each story is compressed alone, so that the page unpacks only those that it shows."""
    return base64.b64encode(zlib.compress(f"{_json(details)}\n".encode() + network.tobytes(), 1)).decode()


def _json(value: Any) -> str:
    text = json.dumps(value, separators=(",", ":"), allow_nan=False, ensure_ascii=False)
    return printable(ESCAPED_CONTROL.sub(lambda found: found[1] or " ", text))


def _hash(code: str) -> str:
    """The hash by which a Content-Security-Policy allows this code and no other."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
