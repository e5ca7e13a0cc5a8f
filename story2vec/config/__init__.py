"""Settings: the Hydra groups in `conf/`, then a user's YAML file, then `key=value` overrides."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from story2vec.config.schemas import Config, checked_model, checked_network, checked_run
from story2vec.config.sources import GROUPS, expand_grid, interpolated, merged, parse_overrides, read_settings
from story2vec.errors import Story2VecError

__all__ = ["Config", "expand_grid", "load_config", "options", "resolve_config"]

_PACKAGE = Path(__file__).resolve().parent.parent
FOLDER = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"
"""A wheel has the config groups inside the package, and a checkout has them beside it."""
NAMING_KEYS = ("name", "method", "_target_", "variant")


class ResolvedConfig(NamedTuple):
    """Settings whose `model` part is not checked yet, since that imports the views and scikit-learn."""

    settings: Config
    given_model: Config
    """The settings of the model that the user gave."""
    folder: Path
    """Where the user's own views are looked for."""

    def checked(self) -> Config:
        return self.settings | {"model": checked_model(self.settings["model"], self.given_model, self.folder)}


def load_config(overrides: Sequence[str] = (), file: str | PathLike[str] | None = None) -> Config:
    """Resolve the settings. An unknown key or a value of the wrong kind is an error.

    Args:
        overrides: Hydra's `key=value`, `+key=value` and `~key`, which apply last.
        file: A YAML file, which needs only what it changes.

    Returns:
        Plain dictionaries, with every parameter of every view.
    """
    return resolve_config(overrides, file).checked()


def options(group: str) -> list[str]:
    """The choices of a config group."""
    return sorted(item.name.removesuffix(".yaml") for item in (FOLDER / group).iterdir() if item.is_file())


def resolve_config(overrides: Sequence[str], file: str | PathLike[str] | None) -> ResolvedConfig:
    """The first half of `load_config`, for which no view is imported."""
    chosen, changes = parse_overrides(overrides)
    in_file, values = read_settings(file) if file else ({}, {})
    if (in_file | chosen).get("experiment") in ("null", "None"):  # A file's `defaults` list gives the second.
        in_file.pop("experiment", None)
        chosen.pop("experiment", None)
    # An experiment on the command line beats the file, as any other argument does.
    experiment = _experiment(chosen["experiment"]) if "experiment" in chosen else {}
    defaults = compose_defaults("config", chosen if experiment else in_file | chosen)
    carried = {
        group: {key: value for key, value in values.pop(group, {}).items() if _carries_over(key, value)}
        for group in ("model", "network")
        if in_file.get(group, defaults[group][GROUPS[group]]) != defaults[group][GROUPS[group]]
    }
    _remove_own_views(values.get("model", {}), changes.get("model", {}), defaults["model"])
    config, given = interpolated(merged(defaults, carried, values, experiment, changes)), merged(values, changes)
    network = checked_network(config["network"], given.get("network", {}), defaults["network"])
    return ResolvedConfig(checked_run(config) | {"network": network}, given.get("model", {}), Path(file or "").parent)


def _remove_own_views(in_file: Config, changes: Any, defaults: Config) -> None:
    """Where the file adds a view and the command line removes it, delete it from both, as if neither named it."""
    for name in [name for name, node in in_file.items() if isinstance(node, dict) and name not in defaults]:
        if isinstance(changes, dict) and changes.get(name, {}) is None:
            for layer in (in_file, changes):
                del layer[name]
                if isinstance(layer.get("weights"), dict):
                    layer["weights"].pop(name, None)


def _carries_over(key: str, value: Any) -> bool:
    """Whether a file's setting for one option may also apply to another, which the command line chose instead."""
    return key not in NAMING_KEYS and not isinstance(value, dict)


def _experiment(name: str) -> Config:
    return read_settings(str(FOLDER / "experiment" / f"{_option('experiment', name)}.yaml"))[1]


def compose_defaults(name: str, choices: dict[str, str]) -> Any:
    """The settings in `conf/NAME.yaml`, with the option that is chosen for each config group."""
    selection = [f"{group}={_option(group, choice)}" for group, choice in choices.items()]
    with initialize_config_dir(str(FOLDER), version_base="1.3"):
        return OmegaConf.to_container(compose(name, selection))


def _option(group: str, choice: str) -> str:
    if choice not in options(group):
        raise Story2VecError(f"there is no {group} named {choice!r}. Choose from {', '.join(options(group))}.")
    return choice
