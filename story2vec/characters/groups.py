"""Characters sorted by part, party or gender, as a picture colours them."""

from typing import NamedTuple

from story2vec.errors import Story2VecError
from story2vec.script import Script

GENDERS = ["female", "male"]


class Groups(NamedTuple):
    """Some characters' groups. Make your own to colour a picture by anything else."""

    attribute: str
    """The name of the nodes' attribute in a graph file."""
    title: str
    """The legend's title. It says how the groups came about, as `attribute` does."""
    names: list[str]
    """The groups, in the order of their colours."""
    of: dict[str, str]
    """The group of each character who has one."""
    rest: str = "other"
    """What a legend calls the others."""


def group_characters(script: Script, by: str) -> Groups:
    """Sort a script's characters.

    Args:
        script: Any script.
        by: "part" or "gender", which `find_parts` gives the main characters, or "party", as `find_parties` proposes.

    Returns:
        The groups, for `plot_network`.
    """
    if by == "party":
        from story2vec.characters.parties import find_parties

        found = find_parties(script)
        sides = [f"with {name}" for name in found.names]
        members = {name: side for side, party in zip(sides, found.parties, strict=True) for name in party}
        return Groups("predicted_party", f"Party (predicted by {found.method})", sides, members, "in neither")
    if by not in ("part", "gender"):
        raise Story2VecError(f"characters are grouped by part, party or gender, not {by!r}.")
    from story2vec.encoder.runtime import find_parts

    cast = find_parts(script)
    if by == "part":
        title = "Part (predicted)" if cast.read_words else "Part (predicted from the network alone)"
        parts = {own.name: own.part for own in cast.characters if own.part}
        return Groups("predicted_part", title, list(cast.part_names), parts)
    stated = {name: sex for name, sex in dict(script.sexes).items() if sex in GENDERS}
    inferred = {own.name: own.gender for own in cast.characters if own.gender}
    if stated:  # Guesses beside stated genders would pass for stated ones.
        return Groups("stated_gender", "Gender (stated by the file)", GENDERS, stated, "not stated")
    title = f"Gender (inferred for the {len(cast.names)} main characters)"
    return Groups("inferred_gender", title, GENDERS, inferred, "not known")
