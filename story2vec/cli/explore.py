"""The `explore` command."""

from collections.abc import Sequence
from pathlib import Path

from story2vec.cli.arguments import Aliases, Model, Trust, with_force
from story2vec.index import StoryIndex
from story2vec.progress import log
from story2vec.report import explorer


@with_force
def explore(
    model: Model, /, *scripts: Path, out: Path, columns: str = "none", aliases: Aliases = None, trust: Trust = ()
) -> None:
    """Write one page, which works offline: a map of the stories, why they are alike, and their networks.

    Args:
        scripts: Your own files or folders, to mark on the map. The model does not change.
        out: The .html file to write. It holds titles and characters' names, and no dialogue.
        columns: The columns of the metadata to put in the page, to colour and filter the map by, as studio,budget
            or all. Titles, years and genres are always there.
    """
    keywords: dict[str, Sequence[str]] = {"none": (), "all": "all"}
    chosen = keywords.get(columns, [name.strip() for name in columns.split(",")])
    page = explorer.explore(StoryIndex.load(model, trust=trust), scripts, out=out, aliases=aliases, columns=chosen)
    log.info("Wrote %s (%.1f MB). Open it in a browser.", page, page.stat().st_size / 1e6)
