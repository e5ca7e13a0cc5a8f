"""Character networks and story vectors from screenplays, plays and transcripts."""

from importlib import import_module
from typing import Any

# Each name loads on first use, so that a query never pays for scikit-learn or Numba.
_HOMES = {
    "Story2VecError": "errors",
    "Script": "script",
    "Scene": "script",
    "Speech": "script",
    "read_script": "readers",
    "read_scripts": "readers",
    "CharacterNetwork": "networks",
    "extract_network": "networks",
    "from_networkx": "networks.exports",
    "social_roles": "roles",
    "Story2Vec": "models.published.view",
    "StructureView": "models.structure.view",
    "StoryModel": "models.model",
    "GenreJaccard": "models.baselines",
    "Graph2Vec": "models.baselines",
    "NetworkMetrics": "models.baselines",
    "StoryIndex": "index",
    "train": "index.training",
    "add": "index.training",
    "evaluate": "evaluation.ratings",
    "sweep": "evaluation.sweeps",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
