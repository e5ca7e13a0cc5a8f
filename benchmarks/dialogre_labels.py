"""DialogRE's positive and negative impressions (Yu and others), between two speakers of one dialogue."""

import json
from pathlib import Path

from story2vec.characters.relations import LabelledStory
from story2vec.script import Scene, Script, Speech

IMPRESSIONS = {"per:positive_impression": True, "per:negative_impression": False}


def labelled_dialogues(path: Path) -> list[LabelledStory]:
    """Each dialogue is a story of one scene. A pair that is labelled with both impressions is left out."""
    stories = []
    for number, (lines, relations) in enumerate(json.loads(path.read_text(encoding="utf-8"))):
        turns = [(cue.split(", "), text.strip()) for cue, _, text in (line.partition(":") for line in lines)]
        speeches = tuple(Speech(cues[0], text, None, tuple(cues[1:])) for cues, text in turns)
        script = Script(f"{path.stem}-{number}", "", (Scene("", speeches),))
        likes = {}
        for relation in relations:
            impressions = [IMPRESSIONS[kind] for kind in relation["r"] if kind in IMPRESSIONS]
            if len(impressions) == 1 and len({relation["x"], relation["y"]} & set(script.cast())) == 2:
                likes[relation["x"], relation["y"]] = impressions[0]
        if likes:
            stories.append(LabelledStory(script, likes))
    return stories
