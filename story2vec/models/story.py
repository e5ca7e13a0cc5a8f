"""What the models keep of a script: arrays from per-script stages, and no dialogue."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from story2vec.arrays import Arrays
from story2vec.networks.network import CharacterNetwork
from story2vec.script import Script


@dataclass(frozen=True)
class Stage:
    """Work on one script that needs no other: it runs in worker processes and is cached.

    The function is a module's own, takes the script and the settings, and returns plain arrays.
    """

    function: Callable[..., Arrays]
    settings: tuple[tuple[str, Any], ...] = ()

    @classmethod
    def of(cls, function: Callable[..., Arrays], **settings: Any) -> "Stage":
        return cls(function, tuple(sorted(settings.items())))

    def __call__(self, script: Script | CharacterNetwork) -> Arrays:
        return self.function(script, **dict(self.settings))

    def named_files(self) -> list[Path]:
        """The files that a setting called `file` names, whose content the result depends on too."""
        return [Path(value) for name, value in self.settings if name == "file" and value]

    def with_files(self, copies: Mapping[Path, Path]) -> "Stage":
        """The same stage, reading a copy of its named file."""
        settings = dict(self.settings)
        if self.named_files():
            settings["file"] = str(copies[Path(settings["file"])])
        return Stage.of(self.function, **settings)

    def __str__(self) -> str:
        return f"{self.function.__module__}.{self.function.__name__}{self.settings}"


@dataclass(frozen=True, eq=False)
class Story:
    id: str
    title: str
    genres: tuple[str, ...] = ()
    features: dict[Stage, Arrays] = field(default_factory=dict, repr=False)


def describe(script: Script | CharacterNetwork, stages: Iterable[Stage], network_id: str = "network") -> Story:
    """Run the stages on a script, or on a network that was built elsewhere."""
    id, title = (script.id, script.title) if isinstance(script, Script) else (network_id, network_id)
    return Story(id, title, features={stage: stage(script) for stage in stages})
