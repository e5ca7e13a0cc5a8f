"""What was read from each file, and what about it is doubtful."""

from collections.abc import Iterable
from functools import partial
from itertools import chain, combinations
from pathlib import Path
from typing import NamedTuple

from story2vec.errors import FileError
from story2vec.parallel import map_over_files
from story2vec.progress import track
from story2vec.readers import EXACT_FORMATS, Aliases, Location, as_aliases, find_scripts, read_scripts
from story2vec.readers.cast.identity import COMMON_WORDS
from story2vec.readers.cast.names import name_words, plain_name
from story2vec.readers.detection import format_of
from story2vec.readers.drafting import count_speeches
from story2vec.script import Script

PERHAPS_ONE = "Kept apart, but perhaps one"
MIN_SPEECHES = 30
MIN_SCENES = 3
MAX_SPEECH_WORDS = 1000
"""Hamlet's longest speech has about 470 words."""


class Summary(NamedTuple):
    file: Path
    id: str
    scenes: int = 0
    speeches: int = 0
    characters: int = 0
    leads: tuple[str, ...] = ()
    """The ten most frequent speakers."""
    doubts: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    error: str | None = None
    """Why the file could not be read."""


def summarise_scripts(paths: Location | Iterable[Location], *, aliases: Aliases = None) -> list[Summary]:
    """Read scripts to see what was found in each.

    Args:
        paths: Files and folders.
        aliases: Maps names to characters, or is the path of a file that does.

    Returns:
        A summary of every script, worst first. A file that cannot be read has one too.
    """
    files, corrections = find_scripts(paths), as_aliases(aliases)
    by_file = map_over_files(partial(_summarise_file, aliases=corrections), files, files)
    return sorted(chain.from_iterable(track(by_file, "Reading scripts", len(files))), key=_worst_first)


def _summarise_file(file: Path, aliases: Aliases) -> list[Summary]:
    try:
        return summarise(read_scripts(file, aliases=aliases), file)
    except FileError as error:
        return [Summary(file, file.stem, error=error.reason)]


def summarise(scripts: Iterable[Script], file: Path) -> list[Summary]:
    """A summary of each script that was read from a file, worst first."""
    names_are_exact = format_of(file) in EXACT_FORMATS
    summaries = []
    for script in scripts:
        cast, doubted = script.cast(), doubts(script, names_are_exact=names_are_exact)
        sizes = len(script.scenes), count_speeches(script), len(cast)
        summaries.append(Summary(file, script.id, *sizes, tuple(cast)[:10], doubted, script.notes))
    return sorted(summaries, key=_worst_first)


def doubts(script: Script, *, names_are_exact: bool = False) -> tuple[str, ...]:
    """Look for signs that a script was misread, or is too slight for a character network.

    Args:
        script: What was read.
        names_are_exact: Whether its format identifies the speakers, as TEI does, so that none is misread.

    Returns:
        A sentence for each sign.
    """
    speeches = list(script.speeches())
    found = []
    if len(speeches) < MIN_SPEECHES:
        found.append(f"It has only {len(speeches)} speeches." if len(speeches) != 1 else "It has only one speech.")
    elif len(script.scenes) < MIN_SCENES:
        found.append(f"Its {len(speeches)} speeches are in fewer than {MIN_SCENES} scenes.")
    return (*found, *(() if names_are_exact else signs_of_misreading(script)))


def signs_of_misreading(script: Script) -> list[str]:
    """Those of `doubts` that concern the reading, and not the script's size."""
    cast, speeches = script.cast(), list(script.speeches())
    found = []
    if (once := sum(count == 1 for count in cast.values())) > 10 + len(speeches) / 12:
        found.append(f"{once} names speak only once; some may be shots or scanning errors.")
    spoken = sum(len(speech.text) for speech in speeches)
    action = sum(len(direction.text) for scene in script.scenes for direction in scene.directions)
    if action > 5000 + 10 * spoken:
        found.append(f"Only {spoken / (spoken + action):.0%} of its text is dialogue; some may be unmarked.")
    if longest := [speech for speech in speeches if speech.text.count(" ") > MAX_SPEECH_WORDS]:
        found.append(f"A speech of {longest[0].speaker} has over {MAX_SPEECH_WORDS} words; it may hold other text.")
    if pairs := _alike(cast):
        found.append(f"{PERHAPS_ONE}: {'; '.join(pairs[:5])}.")
    return found


def unused_aliases(scripts: Iterable[Script], aliases: Iterable[str]) -> list[str]:
    """The aliases that name nobody in the scripts, which were read without them."""
    names = (name for script in scripts for name in (*script.cast(), *dict(script.merged_names)))
    known = {name_words(plain_name(name)) for name in names}
    return [alias for alias in aliases if name_words(plain_name(alias)) not in known]


def _alike(cast: dict[str, int]) -> list[str]:
    """Pairs among the main names that are a letter apart, or of which one is the other and a further proper name."""
    from rapidfuzz.distance import OSA

    pairs = []
    for one, other in combinations([name for name, count in cast.items() if count >= 3][:20], 2):
        words, other_words = name_words(one), name_words(other)
        differing = set(words) ^ set(other_words)
        if COMMON_WORDS.isdisjoint(differing) and all(word.isalpha() and len(word) > 2 for word in differing):
            longer = len(differing) == 1 and not COMMON_WORDS.issuperset(set(words) & set(other_words))
            if longer or (len(one) > 4 and OSA.distance(one.upper(), other.upper()) == 1):
                pairs.append(f"{one} and {other}")
    return pairs


def _worst_first(summary: Summary) -> tuple[bool, bool, int, int, int]:
    enough = summary.speeches >= MIN_SPEECHES
    return summary.error is None, enough, -len(summary.doubts), -len(summary.notes), summary.speeches
