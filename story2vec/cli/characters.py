"""`characters` and `scenes`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from story2vec.cli.arguments import Aliases, Model, Trust, with_force
from story2vec.cli.output import JsonFlag, print_json, print_table, print_text
from story2vec.errors import Story2VecError
from story2vec.index import StoryIndex, counterparts
from story2vec.index.comparison import cast_or_network
from story2vec.index.counterparts import PartsOf, casts_of, networks_of, stacked
from story2vec.index.exports import check_vector_file, write_vectors
from story2vec.index.locating import Located
from story2vec.networks import CharacterNetwork
from story2vec.progress import log, some
from story2vec.readers.cast import find_character

Story = Annotated[str | None, Parameter(help="An id, a title, or the path of a script that the model has not seen.")]
Other = Annotated[str | None, Parameter(help="The story to look in. Without it, the whole model is searched.")]
Count = Annotated[int, Parameter(name=["-k", "--top"], help="How many to list.")]
Out = Annotated[
    Path | None,
    Parameter(help="Write the vectors of the stories named, or of the whole model, in any format of `export`."),
]
NAMES_SHOWN = 3
BY_NETWORK = "matched by place in the network alone. Such scores are high even for strangers."


@with_force
def characters(
    model: Model,
    story: Story = None,
    other: Other = None,
    /,
    *,
    name: str | None = None,
    k: Count = 8,
    out: Out = None,
    aliases: Aliases = None,
    trust: Trust = (),
    json: JsonFlag = False,
) -> None:
    """Find who plays the same part in another story. Weak matches are left out.

    Given two stories, it pairs their main characters. Given one, it looks for its lead all through the model.

    Args:
        name: List the best counterparts of this one character.
    """
    index, located = _locate(model, (story, other), aliases, trust, out, name)
    if out:
        casts = {own.entry.id: own.cast for own in located if own.cast} if located else casts_of(index)
        has_all_casts = len(casts) == len(located or index)
        _export(out, counterparts.character_parts, casts if has_all_casts else _networks(index, located))
        return
    first, second = located[0], located[-1]
    note_basis(located)
    by_cast = all(own.cast for own in located)
    if by_cast and first.cast and name is not None:
        name = find_character(dict.fromkeys([*first.cast.names, *first.network.characters]), name)
        if not (by_cast := name in first.cast.names):
            log.warning("%s is not among the main characters, and so is %s", name, BY_NETWORK)
    ours, theirs = cast_or_network(first, second) if by_cast else (first.network, second.network)
    if other is not None and name is None:
        rows = [(a, second.entry.id, b, score) for a, b, score in counterparts.match_characters(ours, theirs, k)]
    else:
        library = casts_of if by_cast else networks_of
        others: Any = library(index, but=first.row) if other is None else {second.entry.id: theirs}
        rows = list(counterparts.similar_characters(ours, name, others, k))
    if rows or json:
        _print(("character", "story", "counterpart", "score"), rows, json)
    else:
        print_text("There is no close counterpart.")


def note_basis(stories: Sequence[Located]) -> None:
    """Say so where characters are matched without their words."""
    if not all(story.cast for story in stories):
        log.warning("The model holds no character vectors for these stories, so characters are %s", BY_NETWORK)
    elif unread := [story.entry.label for story in stories if story.cast and not story.cast.read_words]:
        log.warning("The characters of %s are known by the network alone, since its words were not read.", some(unread))


@with_force
def scenes(
    model: Model,
    story: Story = None,
    other: Other = None,
    /,
    *,
    scene: int | None = None,
    k: Count = 8,
    out: Out = None,
    aliases: Aliases = None,
    trust: Trust = (),
    json: JsonFlag = False,
) -> None:
    """Find the scenes that play the same part in another story, by who talks to whom.

    Given two stories, it pairs their biggest scenes. Given one, it looks for its biggest all through the model.

    Args:
        scene: List the best counterparts of this one scene, counted from 1 as `parse` lists them.
    """
    index, located = _locate(model, (story, other), aliases, trust, out, scene)
    if out:
        _export(out, counterparts.scene_vectors, _networks(index, located))
        return
    first, *second = located
    network, others = first.network, _networks(index, second, but=first.row)
    if other is not None and scene is None:
        ((id, theirs),) = others.items()
        found = [(a, id, b, score) for a, b, score in counterparts.match_scenes(network, theirs, k)]
    else:
        found = list(counterparts.similar_scenes(network, scene, others, k))

    def cast(network: CharacterNetwork, scene: int) -> list[str] | str:
        names = counterparts.scene_cast(network, scene)
        return names if json else some(names, NAMES_SHOWN)

    rows = [(a, cast(network, a), id, b, cast(others[id], b), score) for a, id, b, score in found]
    _print(("scene", "cast", "story", "counterpart", "counterpart_cast", "score"), rows, json)


def _locate(
    model: Path, stories: Sequence[str | None], aliases: Path | None, trust: Trust, out: Path | None, part: object
) -> tuple[StoryIndex, list[Located]]:
    """Check the arguments, open the model, and find the stories that are named. `part` is a name or a scene."""
    named = [story for story in stories if story is not None]
    if not named and not out:
        raise Story2VecError("no story was given. Name one or two to match, or a file for the vectors with --out.")
    if out and part is not None:
        raise Story2VecError("--out writes the vectors of whole stories. To save matches, use --json and redirect it.")
    if out:
        check_vector_file(out, aliases, *named)
    index = StoryIndex.load(model, trust=trust)
    located = [index.locate(story, aliases) for story in named]
    if out and len({story.entry.id for story in located}) < len(located):
        raise Story2VecError(f"both stories have the id {located[0].entry.id!r}. Write them to a file each.")
    return index, located


def _networks(index: StoryIndex, located: Sequence[Located], but: int | None = None) -> Mapping[str, CharacterNetwork]:
    """The networks of the stories that were named, or else of the whole model."""
    return {own.entry.id: own.network for own in located} or networks_of(index, but)


def _export(out: Path, parts_of: PartsOf[Any], stories: Mapping[str, Any]) -> None:
    ids, vectors = stacked(parts_of, stories)
    write_vectors(out, ids, vectors)
    log.info("Wrote %d vectors to %s", len(ids), out)


def _print(header: Sequence[str], rows: Sequence[Sequence[Any]], json: bool) -> None:
    if json:
        print_json([dict(zip(header, row, strict=True)) for row in rows])
    else:
        print_table([name.replace("_", " ") for name in header], rows)
