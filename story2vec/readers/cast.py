"""Resolve cues to characters."""

import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from story2vec.errors import Story2VecError
from story2vec.script import Script


def resolve_cast(script: Script, aliases: Mapping[str, str]) -> Script:
    """Give every speech its character's one name."""
    names = {cue: re.sub(r"\(.*", "", cue).strip(" *:").upper() or cue for cue in script.cast()}
    names = {cue: aliases.get(name, name) for cue, name in names.items()}
    scenes = (
        scene._replace(speeches=tuple(s._replace(speaker=names[s.speaker]) for s in scene.speeches))
        for scene in script.scenes
    )
    return replace(script, scenes=tuple(scenes))


def find_character(names: Iterable[str], typed: str) -> str:
    """The character whom a user means."""
    known = {name.casefold(): name for name in names}
    if typed.strip().casefold() in known:
        return known[typed.strip().casefold()]
    near = difflib.get_close_matches(typed.casefold(), known, cutoff=0)
    raise Story2VecError(f"No character is called {typed!r}. The nearest are {', '.join(known[n] for n in near)}.")
