"""One story from a file that may hold a whole series."""

import os
from pathlib import Path

from story2vec.errors import FileError
from story2vec.networks.episodes import covered_by
from story2vec.progress import log
from story2vec.readers import Aliases, read_scripts
from story2vec.script import Script


def read_story(path: str | os.PathLike[str], episode: str | None = None, *, aliases: Aliases = None) -> Script:
    """The file's story. Of a table of episodes it is the one that `episode` names, or else all of them in order."""
    scripts = read_scripts(path, aliases=aliases)
    if episode:
        ids = [script.id for script in scripts]
        if not (chosen := covered_by(episode, ids)):
            raise FileError(path, f"it has no episode {episode!r}. Its ids begin with {', '.join(ids[:3])}.")
        scripts = [script for script in scripts if script.id in chosen]
    if len(scripts) == 1:
        return scripts[0]
    log.info("Joining %d episodes.", len(scripts))
    return Script(Path(path).stem, Path(path).stem, tuple(scene for script in scripts for scene in script.scenes))
