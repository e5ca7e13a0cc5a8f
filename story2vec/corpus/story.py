"""What the models keep of a script: arrays from per-script stages, and no dialogue."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, Self

from story2vec.arrays import Arrays
from story2vec.networks import CharacterNetwork, extract_network
from story2vec.readers.guessed_speakers import caveat_of
from story2vec.readers.losses import losses_in
from story2vec.script import Script

Settings = tuple[tuple[str, Any], ...]


class Work(Protocol):
    """What this package needs of a view's `Stage`. Its text names it in the cache."""

    @property
    def function(self) -> Callable[..., Arrays]: ...
    @property
    def settings(self) -> Settings: ...
    @property
    def extraction(self) -> Settings | None: ...
    def named_files(self) -> list[Path]: ...
    def with_files(self, copies: Mapping[Path, Path]) -> Self: ...


@dataclass(frozen=True, eq=False)
class Story:
    id: str
    title: str
    genres: tuple[str, ...] = ()
    features: dict[Work, Arrays] = field(default_factory=dict, repr=False)
    author: str = ""
    year: int | None = None
    caveat: str = ""
    """Says how many of its speakers are guesses, if any are."""
    losses: tuple[str, ...] = ()
    """The reader's notes on text that it may have garbled or left out."""
    file: Path | None = None
    """The absolute path of its script. No model keeps it."""


def run_stages(script: Script | CharacterNetwork, stages: Iterable[Work], network_id: str = "network") -> Story:
    """Run the stages on a script, or on a network that was built elsewhere."""
    inputs: dict[Settings | None, Script | CharacterNetwork] = {None: script}
    features = {}
    for stage in stages:
        if stage.extraction is not None and stage.extraction not in inputs:
            inputs[stage.extraction] = extract_network(script, **dict(stage.extraction)).require_interactions()
        features[stage] = stage.function(inputs[stage.extraction], **dict(stage.settings))
    if not isinstance(script, Script):
        return Story(network_id, network_id, features=features, caveat=script.caveat)
    caveat, losses = caveat_of(script), losses_in(script.notes)
    return Story(script.id, script.title, script.genres, features, script.author, script.year, caveat, losses)
