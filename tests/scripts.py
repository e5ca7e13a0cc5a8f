"""Scripts small enough to check by eye."""

from story2vec.script import Scene, Script, Speech


def script_of(*scenes, id="story"):
    """Each scene is its speakers in turn, such as "A B A", or a list of (speaker, text)."""
    turns = [[(name, "Words.") for name in scene.split()] if isinstance(scene, str) else scene for scene in scenes]
    return Script(id, id, tuple(Scene(f"Scene {n}", tuple(Speech(*t) for t in s)) for n, s in enumerate(turns, 1)))
