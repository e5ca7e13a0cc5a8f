"""Scripts small enough to check by eye."""

from pathlib import Path

import numpy as np

from story2vec.script import Scene, Script, Speech

DEMO = Path(__file__).parent.parent / "data"


def script_of(*scenes, id="story"):
    """Each scene is its speakers in turn, such as "A B A", or a list of (speaker, text)."""
    turns = [[(name, "Words.") for name in scene.split()] if isinstance(scene, str) else scene for scene in scenes]
    return Script(id, id, tuple(Scene(f"Scene {n}", tuple(Speech(*t) for t in s)) for n, s in enumerate(turns, 1)))


def random_story(seed, scenes=40):
    """A wordless story whose cast size, scene lengths and spread of speeches all follow from the seed."""
    random = np.random.default_rng(seed)
    shares = np.arange(1, random.integers(8, 30)) ** -random.uniform(0.6, 1.4)
    casts = [
        random.choice(len(shares), random.integers(2, 5), replace=False, p=shares / shares.sum()) for _ in range(scenes)
    ]
    turns = [" ".join(f"N{n}" for n in random.choice(cast, random.integers(3, 16))) for cast in casts]
    return script_of(*turns, id=f"story-{seed:03}")
