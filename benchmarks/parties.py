"""Lotker and Ben-Shimol's four Hamlet examples, the traditional methods, and the conflicts that we propose.

python benchmarks/parties.py DATA
"""

import sys
from pathlib import Path

from relations import labelled_films
from shakespeare_labels import labelled_plays

from story2vec.characters.parties import find_communities, find_parties
from story2vec.characters.parties.communities import METHODS
from story2vec.characters.parties.conflict import main_conflict
from story2vec.characters.relations import LabelledStory
from story2vec.cli.output import print_table
from story2vec.readers import read_script

EXAMPLES = [
    (["Claudius", "Polonius"], False),
    (["Claudius", "Polonius", "Gertrude+Ophelia"], False),
    (["Guildenstern", "Rosencrantz"], False),
    (["Claudius", "Polonius"], True),
]


def count_conflicts(stories: list[LabelledStory], pairs: list[tuple[str, ...]]) -> list[int]:
    labels = [story.likes.get((pair[0], pair[1])) for story, pair in zip(stories, pairs, strict=True)]
    return [labels.count(label) for label in (False, True, None)]


def main(data: Path) -> None:
    hamlet = read_script(data / "plays" / "shakespeare-html" / "hamlet.html")
    rows = []
    for anchors, balance in EXAMPLES:
        for method in ("voronoi", "voting"):
            found = find_parties(hamlet, anchors, method=method, balance=balance)
            sizes = ", ".join(str(len(party)) for party in found.parties)
            side = next((party[0] for party in found.parties if "HAMLET" in party), "nobody")
            rows.append((" v ".join(anchors), "yes" if balance else "", method, sizes, len(found.tied), side))
    print_table(["anchors", "balanced", "method", "sizes", "tied", "Hamlet sides with"], rows)

    sizes_by_method = [(name, str([len(p) for p in find_communities(hamlet, name).parties])) for name in METHODS]
    print_table(["method", "sizes"], sizes_by_method, "\nTraditional communities")

    counts = []
    for name, stories in {"Shakespeare": labelled_plays(data, "html"), "films": labelled_films(data)}.items():
        proposed = [main_conflict(story.script) for story in stories]
        print(f"\n{name}:", "; ".join(" v ".join(pair) for pair in proposed))
        counts.append((name, "proposed", *count_conflicts(stories, proposed)))
        counts.append((name, "two leads", *count_conflicts(stories, [tuple(s.script.cast()) for s in stories])))
    print_table(["stories", "pair", "dislike", "like", "unlabelled"], counts, "\nLabels of the main conflict")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
