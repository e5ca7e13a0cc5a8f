"""`diff`: the scenes and characters of two drafts, side by side."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from story2vec.errors import Story2VecError
from story2vec.progress import log
from story2vec.readers import Aliases, Location, read_script
from story2vec.readers.guessed_speakers import caveat_of
from story2vec.readers.losses import warn_of_losses
from story2vec.revisions.alignment import Link, align, in_order
from story2vec.revisions.passages import Passage, name_key, owners_of_words, passage_of, renamed, words_said
from story2vec.revisions.renaming import find_renamed
from story2vec.script import Script

MAX_SCENES = 3_000
MAX_SPEECHES_IN_A_SCENE = 10_000
MIN_KEPT_SHARE = 0.1
"""If less of the shorter script is kept, `diff` warns that the two may be different scripts."""


class SceneChange(NamedTuple):
    """One scene. A scene that was split or merged has a row for each piece, and its words count in the first."""

    status: str
    """The first that holds of: added, cut, moved, split, merged, rewritten, unchanged."""
    a: int | None
    """Its number in the first draft, from 1, as `parse` shows it."""
    b: int | None
    heading: str
    """Its heading in the second draft, or in the first if it was cut."""
    words_added: int
    words_cut: int


class CharacterChange(NamedTuple):
    """One character, in both drafts."""

    status: str
    """One of added, cut, renamed and kept."""
    a: str | None
    """Their name in the first draft."""
    b: str | None
    words_a: int
    """The words that they speak in the first draft."""
    words_b: int
    share_a: float
    """Their share of all the words spoken in the first draft."""
    share_b: float


class Diff(NamedTuple):
    """What changed between two drafts."""

    scenes: list[SceneChange]
    """They are in the order of the second draft, with each cut scene after the one that it used to follow."""
    characters: list[CharacterChange]
    """Those whose talk changed most come first."""
    words_kept: int
    words_added: int
    words_cut: int
    notes: list[str]
    """Reasons to doubt the result, a sentence each."""


def diff(a: Script | Location, b: Script | Location, *, aliases: Aliases = None) -> Diff:
    """What changed from one draft to the next. It needs no model, and works in any language.

    Letter case, punctuation and a renamed character's name are no change to a scene.

    Args:
        a: The earlier draft, as a `Script` or a file in any format.
        b: The later one.
        aliases: Corrections to characters' names in both files, as a mapping or a file.

    Returns:
        Every scene and every character of both drafts, with what became of it.

    Examples:
        >>> from dataclasses import replace
        >>> from story2vec import diff, read_script
        >>> draft = read_script("data/scripts/cold-orbit.fountain")
        >>> changes = diff(draft, replace(draft, scenes=draft.scenes[1:]))
        >>> [(scene.status, scene.a, scene.b) for scene in changes.scenes[:2]]
        [('cut', 1, None), ('unchanged', 2, 1)]
    """
    old, new = (_checked(s if isinstance(s, Script) else read_script(s, aliases=aliases)) for s in (a, b))
    warn_of_losses([(script.id, script.notes) for script in (old, new)])
    before, after = ([passage_of(scene) for scene in script.scenes] for script in (old, new))
    links, is_afresh = align(before, after)
    said = words_said(old), words_said(new)
    if new_names := find_renamed(old, new, links, said):
        were = owners_of_words((name for name in old.cast() if name_key(name) in new_names), new_names)
        are = owners_of_words((name for name in new.cast() if name_key(name) in new_names.values()), {})
        # Either draft may have the other's names here and there. Where two were swapped, its own count.
        owners_before, owners_after = are | were, were | are
        before = [renamed(passage, new_names, owners_before) for passage in before]
        after = [renamed(passage, {}, owners_after) for passage in after]
        links, is_afresh = align(before, after)

    scenes = _scene_changes(old, new, before, after, links)
    added, cut = sum(scene.words_added for scene in scenes), sum(scene.words_cut for scene in scenes)
    kept = sum(len(passage.words) for passage in before) - cut
    notes = [f"{script.id}: {caveat}" for script in (old, new) if (caveat := caveat_of(script))]
    if kept < MIN_KEPT_SHARE * (kept + min(added, cut)):
        notes.append("Hardly any text is in both: these are different scripts, or one was written afresh.")
    elif is_afresh:
        notes.append("The drafts share little wording, so many scenes listed as cut and added may be rewritten ones.")
    for note in notes:
        log.warning("%s", note)
    return Diff(scenes, _character_changes(*said, new_names), kept, added, cut, notes)


def _checked(script: Script) -> Script:
    longest = max((len(scene.speeches) for scene in script.scenes), default=0)
    if not 0 < len(script.scenes) <= MAX_SCENES or longest > MAX_SPEECHES_IN_A_SCENE:
        raise Story2VecError(
            f"{script.id} has {len(script.scenes):,} scenes of up to {longest:,} speeches, and a draft may have 1 to "
            f"{MAX_SCENES:,} of up to {MAX_SPEECHES_IN_A_SCENE:,}. Compare it part by part."
        )
    return script


def _scene_changes(
    old: Script, new: Script, before: Sequence[Passage], after: Sequence[Passage], links: Sequence[Link]
) -> list[SceneChange]:
    sizes = [sum(len(after[j].words) for j in link.b) for link in links]
    stayed = in_order([link.a[0] for link in links], sizes).tolist()
    # The keys give the order: the scene of b that a row is or follows, and then its scene of a.
    rows: dict[tuple[int, int], SceneChange] = {}
    for link, is_in_place in zip(links, stayed, strict=True):
        added, cut = _edits([w for i in link.a for w in before[i].words], [w for j in link.b for w in after[j].words])
        statuses = {"moved": not is_in_place, "split": link.b[1:], "merged": link.a[1:], "rewritten": added or cut}
        status = next((status for status, holds in statuses.items() if holds), "unchanged")
        for i, j in ((i, j) for i in link.a for j in link.b):
            rows[j, i] = SceneChange(status, i + 1, j + 1, new.scenes[j].heading, added, cut)
            added = cut = 0
    for j in set(range(len(after))).difference(*(link.b for link in links)):
        rows[j, -1] = SceneChange("added", None, j + 1, new.scenes[j].heading, len(after[j].words), 0)

    linked = {i for link in links for i in link.a}
    landmarks = {link.a[-1]: link.b[-1] for link, is_in_place in zip(links, stayed, strict=True) if is_in_place}
    follows = -1
    for i, scene in enumerate(old.scenes):
        follows = landmarks.get(i, follows)
        if i not in linked:
            rows[follows, i] = SceneChange("cut", i + 1, None, scene.heading, 0, len(before[i].words))
    return [rows[place] for place in sorted(rows)]


def _edits(old: list[str], new: list[str]) -> tuple[int, int]:
    """How many words were added, and how many cut."""
    # A PDF may break a word at the end of a line, but 1.5 is not 15.
    if "".join(old) == "".join(new) and list(filter(str.isdigit, old)) == list(filter(str.isdigit, new)):
        return 0, 0
    kept = LCSseq.similarity(old, new)
    return len(new) - kept, len(old) - kept


def _character_changes(
    said_a: Counter[str], said_b: Counter[str], new_names: Mapping[str, str]
) -> list[CharacterChange]:
    def change(status: str, a: str | None, b: str | None) -> CharacterChange:
        sides = [(said_a, a), (said_b, b)]
        words = [0 if name is None else said[name] for said, name in sides]
        return CharacterChange(status, a, b, words[0], words[1], _share(words[0], said_a), _share(words[1], said_b))

    waiting: dict[str, list[str]] = {}
    for name in said_b:
        waiting.setdefault(name_key(name), []).append(name)
    changes = []
    for name in said_a:
        key = name_key(name)
        if namesakes := waiting.get(new_names.get(key, key)):
            now = namesakes.pop(namesakes.index(name) if name in namesakes else 0)
            changes.append(change("renamed" if key in new_names else "kept", name, now))
        else:
            changes.append(change("cut", name, None))
    changes += [change("added", None, name) for names in waiting.values() for name in names]
    return sorted(changes, key=lambda own: (-abs(own.words_b - own.words_a), -own.words_b))


def _share(words: int, said: Counter[str]) -> float:
    return words / max(said.total(), 1)
