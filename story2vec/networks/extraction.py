"""One entry to every extraction method."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from os import PathLike
from typing import Any

from story2vec.errors import Story2VecError
from story2vec.networks.network import CharacterNetwork
from story2vec.script import Script

# Each method is the function of its name in this module, which loads when it is first asked for.
METHODS = {
    "listeners": "hearing",
    "vocatives": "signals",
    "adjacent": "counting",
    "scene": "counting",
    "cooccurrence": "counting",
    "ab": "counting",
    "nlp": "signals",
    "manual": "interactions",
}
AUTOMATIC = tuple(method for method in METHODS if method != "manual")
DEFAULT_METHOD = "listeners"


def extract_network(
    script: Script | CharacterNetwork | str | PathLike[str], method: str = DEFAULT_METHOD, **options: Any
) -> CharacterNetwork:
    """Find who speaks to whom in each scene.

    Args:
        script: A `Script` or its path. A network is returned as it is.
        method: listeners, vocatives, adjacent, scene, cooccurrence, ab, nlp or manual.
        options: The method's own settings, such as the `file` of interactions for manual.

    Returns:
        The network. Its scene numbers are indices into `script.scenes`, and every speaker is a character, even one
        without edges.

    Examples:
        >>> from story2vec import extract_network, read_script
        >>> script = read_script("data/scripts/cold-orbit.fountain")
        >>> set(extract_network(script).characters) == set(script.cast())
        True
    """
    extract = extractor(method)
    if isinstance(script, str | PathLike):
        from story2vec.networks.series import read_story

        script = read_story(script)
    if isinstance(script, CharacterNetwork):
        return script
    from story2vec.readers.guessed_speakers import caveat_of

    network = extract(script, **options)
    return network if method == "manual" else replace(network, caveat=caveat_of(script), speeches=script.cast())


def extractor(method: str) -> Callable[..., CharacterNetwork]:
    """The function of one of the `METHODS`."""
    if method not in METHODS:
        raise Story2VecError(f"there is no extraction method {method!r}. Choose from: {', '.join(METHODS)}.")
    return getattr(import_module(f"story2vec.networks.extractors.{METHODS[method]}"), method)
