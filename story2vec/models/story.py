"""What the models keep of a script: arrays from per-script stages, and no dialogue."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from story2vec.arrays import Arrays
from story2vec.networks import CharacterNetwork, extract_network
from story2vec.script import Script

Settings = tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class Stage:
    """Work on one script that needs no other: it runs in worker processes and is cached.

    The function is a module's own, takes the script or its network and the settings, and returns plain arrays.
    """

    function: Callable[..., Arrays]
    settings: Settings = ()
    extraction: Settings | None = None
    """The arguments of `extract_network`, for a function that sees the network alone."""

    @classmethod
    def of(cls, function: Callable[..., Arrays], **settings: Any) -> Self:
        return cls(function, tuple(sorted(settings.items())))

    @classmethod
    def on_network(cls, function: Callable[..., Arrays], extraction: Mapping[str, Any] | None, **settings: Any) -> Self:
        return replace(cls.of(function, **settings), extraction=tuple(sorted((extraction or {}).items())))

    def named_files(self) -> list[Path]:
        """The file that the extraction reads, if any: the result depends on its content too."""
        return [Path(value) for name, value in self.extraction or () if name == "file" and value]

    def with_files(self, copies: Mapping[Path, Path]) -> Self:
        """The same stage, reading a copy of its named file."""
        for file in self.named_files():
            return replace(self, extraction=tuple((dict(self.extraction or ()) | {"file": str(copies[file])}).items()))
        return self

    def __str__(self) -> str:
        return f"{self.function.__module__}.{self.function.__name__}{self.settings}{self.extraction}"


@dataclass(frozen=True, eq=False)
class Story:
    id: str
    title: str
    genres: tuple[str, ...] = ()
    features: dict[Stage, Arrays] = field(default_factory=dict, repr=False)


def describe(script: Script | CharacterNetwork, stages: Iterable[Stage], network_id: str = "network") -> Story:
    """Run the stages on a script, or on a network that was built elsewhere."""
    inputs: dict[Settings | None, Script | CharacterNetwork] = {None: script}
    features = {}
    for stage in stages:
        if stage.extraction is not None and stage.extraction not in inputs:
            inputs[stage.extraction] = extract_network(script, **dict(stage.extraction)).require_interactions()
        features[stage] = stage.function(inputs[stage.extraction], **dict(stage.settings))
    id, title = (script.id, script.title) if isinstance(script, Script) else (network_id, network_id)
    return Story(id, title, features=features)
