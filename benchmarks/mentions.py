"""How often the NLP network's mention resolution names the character that Emory NLP's annotators did.

    python benchmarks/mentions.py DATA [SEASON...]

A mention that we do not find, or that refers to someone who never speaks in the episode, counts as wrong.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from story2vec.networks.mentions import PRONOUN, resolve_mentions
from story2vec.script import Scene, Script, Speech

KINDS = {"first": "I, me, my", "second": "you, your", "male": "he, she, him, her", "female": "he, she, him, her"}


def annotations(utterance):
    """(start, end, characters) of each mention, as places in the transcript."""
    text, position = utterance["transcript"], 0
    for tokens, mentions in zip(utterance["tokens"], utterance["character_entities"], strict=True):
        spans = []
        for token in tokens:
            start = text.find(token, position)
            position = start + len(token) if start >= 0 else position
            spans.append((position - len(token), position))
        yield from ((spans[first][0], spans[end - 1][1], characters) for first, end, *characters in mentions)


def outcomes(episode):
    """(the rows that a mention counts in, whether we got it right)"""
    scenes = [[u for u in scene["utterances"] if u["speakers"]] for scene in episode["scenes"]]
    speeches = [[Speech(u["speakers"][0], u["transcript"], None, tuple(u["speakers"][1:])) for u in s] for s in scenes]
    script = Script("", "", tuple(Scene("", tuple(scene)) for scene in speeches))
    cast = script.cast()
    for utterance, ours in zip(sum(scenes, []), resolve_mentions(script), strict=True):  # noqa: RUF017
        for start, end, characters in annotations(utterance):
            found = [mention.character for mention in ours.mentions if mention.start < end and start < mention.end]
            words = utterance["transcript"][start:end]
            pronoun = PRONOUN.fullmatch(words)
            kind = KINDS[pronoun.lastgroup] if pronoun else "capitalised" if words[:1].isupper() else "other words"
            rows = [kind, "all singular"] if len(characters) == 1 else ["plural"]
            if len(characters) == 1 and characters[0] in cast:
                rows.append("singular, of a speaker in the episode")
            yield [*rows, "all"], found[:1] == characters


def main(data, seasons):
    episodes = json.loads((data / "friends" / "mentions.json").read_text(encoding="utf-8"))["episodes"]
    episodes = [episode for episode in episodes if not seasons or int(episode["episode_id"][1:3]) in seasons]
    counts = defaultdict(lambda: np.zeros((len(episodes), 2)))
    for number, episode in enumerate(episodes):
        for rows, right in outcomes(episode):
            for row in rows:
                counts[row][number] += (right, 1)
    draws = np.random.default_rng(0).integers(len(episodes), size=(5000, len(episodes)))
    print(f"{len(episodes)} episodes; 95% bootstrap intervals over episodes")
    for row, table in sorted(counts.items(), key=lambda item: item[1][:, 1].sum()):
        (right, total), resampled = table.sum(axis=0), table[draws].sum(axis=1)
        low, high = np.percentile(resampled[:, 0] / resampled[:, 1], [2.5, 97.5])
        print(f"{row:38} {total:5.0f} mentions  {right / total:6.1%} [{low:.1%}, {high:.1%}]")


if __name__ == "__main__":
    main(Path(sys.argv[1]), set(map(int, sys.argv[2:])))
