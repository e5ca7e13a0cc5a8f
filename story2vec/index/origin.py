"""Which model and which space some vectors belong to."""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from story2vec.arrays import ArrayMapping
from story2vec.index.storage import unpack_json

ID_LENGTH = 12


class Origin(NamedTuple):
    model: str
    """Identifies one run of training. Adding or removing stories leaves it as it is."""
    space: str
    """Vectors can be mixed if this is the same. An aligned model keeps the old one's."""
    view: str
    """The view's name, or "blend"."""
    similarity: str
    """`inner_product`, `cosine` or `paper`."""


def identity_of(arrays: ArrayMapping, views: Sequence[str]) -> dict[str, Any]:
    """The ids of the `model` and of its `spaces`: by view, and "" for the blend. They are checksums of its weights."""
    if "identity" in arrays:
        return unpack_json(arrays["identity"])
    names = [name for name in arrays if name.startswith("state/")] or [f"views/{view}" for view in views]
    model = _checksum(*(part for name in sorted(names) for part in (name.encode(), np.ascontiguousarray(arrays[name]))))
    spaces = {name: _checksum(model.encode(), name.encode()) for name in views}
    return {"model": model, "spaces": spaces | {"": model if "blend" in arrays else spaces[views[0]]}}


def _checksum(first: Any, *others: Any) -> str:
    """The start of the SHA-256 of some bytes or arrays, with a zero byte between each and the next."""
    digest = hashlib.sha256(first)
    for part in others:
        digest.update(b"\0")
        digest.update(part)  # Joining the parts would copy all the weights.
    return digest.hexdigest()[:ID_LENGTH]
