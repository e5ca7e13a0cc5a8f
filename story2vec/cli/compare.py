"""`compare`."""

from story2vec.cli.arguments import Aliases, Model
from story2vec.cli.output import JsonFlag, print_json, print_table, print_text


def compare(model: Model, a: str, b: str, /, *, aliases: Aliases = None, json: JsonFlag = False) -> None:
    """Say why two stories are alike: each view's share of the score, what they have in common, and who is who.

    Args:
        a: An id, a title, or the path of a script that the model has not seen.
        b: Another.
    """
    from story2vec.index import StoryIndex, comparison

    index = StoryIndex.load(model)
    found = comparison.compare(index, index.locate(a, aliases), index.locate(b, aliases))
    if json:
        stories = {key: {"id": s.id, "title": s.title, "year": s.year} for key, s in [("a", found.a), ("b", found.b)]}
        views, characters = ([row._asdict() for row in rows] for rows in (found.views, found.characters))
        print_json(found._asdict() | stories | {"views": views, "characters": characters})
        return
    print_text(f"{found.a.label} and {found.b.label}: {found.score:.3f}\n")
    print_table(["view", "similarity", "share of the score"], found.views)
    print()
    for label, shared in [("Genres", found.genres), ("Themes", found.themes), ("Typical words", found.words)]:
        if shared:
            print_text(f"{label} in common: {', '.join(shared)}")
    if found.genres or found.themes or found.words:
        print()
    print_table([found.a.label, found.b.label, "likeness of role"], found.characters)
