"""The scripts that a page or a table is made from."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from story2vec.corpus.reading import Sources
from story2vec.files.overwriting import Signature, inputs_for
from story2vec.readers import Location, find_scripts


def sources_for(out: Location, scripts: Sources, *other_inputs: object, signature: Signature) -> Any:
    """Check that `out` may be written, and list the scripts without an earlier result that lies among them."""
    given = list(scripts) if isinstance(scripts, Iterable) and not isinstance(scripts, str | Mapping) else [scripts]
    named = [source for source in given if isinstance(source, str | PathLike)]
    paths = inputs_for(out, find_scripts(named), *other_inputs, signature=signature)
    objects = [source for source in given if not isinstance(source, str | PathLike)]
    return scripts if isinstance(scripts, Mapping) else objects + paths
