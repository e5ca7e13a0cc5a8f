"""The `diff` command."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from story2vec.cli.arguments import Aliases
from story2vec.cli.output import JsonFlag, print_json, print_table, print_text
from story2vec.printable import shortened
from story2vec.progress import some
from story2vec.revisions import changes
from story2vec.revisions.changes import CharacterChange, SceneChange

STATUSES = ("unchanged", "rewritten", "moved", "split", "merged", "added", "cut")
TALK_SHOWN, HEADING_SHOWN = 12, 60


def diff(a: Path, b: Path, /, *, aliases: Aliases = None, json: JsonFlag = False) -> None:
    """List what changed between two drafts: scenes, characters, and who gained or lost talk. It needs no model.

    Args:
        a: The earlier draft.
        b: The later one, in any format.
    """
    found = changes.diff(a, b, aliases=aliases)
    if json:
        rows, characters = [row._asdict() for row in found.scenes], [row._asdict() for row in found.characters]
        print_json(found._asdict() | {"scenes": rows, "characters": characters})
        return
    groups = _grouped(found.scenes)
    counts = Counter(group[0].status for group in groups)
    print_text(f"A is {a}, and B is {b}.")
    print_text(f"Scenes: {', '.join(f'{counts[status]:,} {status}' for status in STATUSES if counts[status])}.")
    print_text(f"Words: {found.words_kept:,} kept, {found.words_added:,} added, {found.words_cut:,} cut.")
    _print_characters(found.characters)
    _print_scenes(groups)


def _print_characters(characters: Sequence[CharacterChange]) -> None:
    for status in ("renamed", "added", "cut"):
        if names := [_name(own) for own in characters if own.status == status]:
            print_text(f"Characters {status}: {some(names, TALK_SHOWN)}.")
    rows = [_talk_row(own) for own in characters if own.words_a != own.words_b]
    if rows:
        print()
        title = f"The {TALK_SHOWN} whose talk changed most" if rows[TALK_SHOWN:] else None
        print_table(["character", "words in A", "in B", "change", "share of talk"], rows[:TALK_SHOWN], title)


def _talk_row(own: CharacterChange) -> tuple[str, int, int, str, str]:
    change, shares = f"{own.words_b - own.words_a:+,}", f"{own.share_a:.1%} to {own.share_b:.1%}"
    return _name(own), own.words_a, own.words_b, change, shares


def _name(character: CharacterChange) -> str:
    return f"{character.a} to {character.b}" if character.status == "renamed" else character.b or character.a or ""


def _grouped(scenes: Sequence[SceneChange]) -> list[list[SceneChange]]:
    """The pieces of a split or a merge stand together, and count as one scene even if it has also moved."""
    groups: list[list[SceneChange]] = []
    for scene in scenes:
        if groups and scene.a and scene.b and (scene.a == groups[-1][-1].a or scene.b == groups[-1][-1].b):
            groups[-1].append(scene)
        else:
            groups.append([scene])
    return groups


def _print_scenes(groups: Sequence[Sequence[SceneChange]]) -> None:
    rows = []
    for group in groups:
        first, last = group[0], group[-1]
        if first.status != "unchanged":
            words = [f"{sign}{count:,}" for sign, count in [("+", first.words_added), ("-", first.words_cut)] if count]
            spans = [_span(first.a, last.a), _span(first.b, last.b)]
            rows.append((*spans, first.status, " ".join(words), shortened(first.heading, HEADING_SHOWN)))
    if rows:
        print()
        print_table(["A", "B", "scene", "words", "heading"], rows)


def _span(first: int | None, last: int | None) -> str:
    return str(first or "") if first == last else f"{first}-{last}"
