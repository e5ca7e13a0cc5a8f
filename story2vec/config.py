"""Settings: the groups in `conf/`, then a user's YAML file, then `key=value` overrides."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from importlib.resources import files
from itertools import islice, product
from math import prod
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, cast

import yaml
from hydra import compose, initialize_config_module
from hydra.core.config_store import ConfigStore
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from story2vec.errors import FileError, Story2VecError
from story2vec.files.text import read_text

Config = dict[str, Any]

PACKAGE = "story2vec.conf"
GROUPS = {"experiment": None, "model": "name", "network": "method"}
"""Each config group, and the key by which a resolved config names its choice."""
MAX_GRID = 1000
KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text", dict: "a group of keys"}


class Layer(NamedTuple):
    """What one file, or the command line, says."""

    choices: dict[str, str]
    values: Config

    def fitting(self, choices: Mapping[str, str], defaults: Config) -> Config:
        """Its values, less those that only an option which a later layer replaced would have."""
        replaced = [group for group in choices if self.choices.get(group, choices[group]) != choices[group]]
        return self.values | {
            group: {key: value for key, value in self.values.get(group, {}).items() if key in defaults[group]}
            for group in replaced
        }


def load_config(overrides: Sequence[str] = (), file: str | PathLike[str] | None = None) -> Config:
    """The resolved settings as plain dictionaries. An unknown key or a value of the wrong kind is an error."""
    chosen, assignments = {}, []
    for override in overrides:
        key, equals, value = override.lstrip("+").partition("=")
        if not equals or override.startswith("~"):
            raise Story2VecError(f"{override!r} is not a setting. Write it as key=value, such as seed=1.")
        if key.startswith("hydra"):
            raise Story2VecError(f"unknown config key {key!r}. Hydra's own settings have no effect here.")
        if key in GROUPS:
            chosen[key] = value
        else:
            assignments.append(f"++{key}={value}")
    layers = [*(_with_experiment(_read_file(file)) if file else []), *_with_experiment(Layer(chosen, {}))]
    choices = {group: choice for layer in layers for group, choice in layer.choices.items() if group != "experiment"}
    selection = [f"{group}={_option(group, choice)}" for group, choice in choices.items()]

    config = defaults = _compose(selection)
    values = OmegaConf.merge({}, *(layer.fitting(choices, defaults) for layer in layers if layer.values))
    if values or assignments:
        ConfigStore.instance().store("file", values, group="user", package="_global_")
        config = _compose([*selection, "+user=file", *assignments])
        _check(config, defaults, defaults)
        _check_run(config)
    if config["network"].get("file"):  # unseen scripts need it too, from any folder
        config["network"]["file"] = str(Path(str(config["network"]["file"])).absolute())
    return config


def expand_grid(overrides: Sequence[str]) -> list[tuple[str, ...]]:
    """Every combination of Hydra sweeps such as `model=flow,unified` or `seed=range(3)`."""
    choices = []
    for text in overrides:
        try:
            override = OverridesParser.create().parse_override(text)
            values = (
                list(islice(override.sweep_string_iterator(), MAX_GRID + 1)) if override.is_sweep_override() else []
            )
        except HydraException as error:
            raise Story2VecError(f"{text!r} is not a setting with values to try, such as model.depth=1,2.") from error
        choices.append([f"{override.key_or_group}={value}" for value in values] or [text])
    if prod(map(len, choices)) > MAX_GRID:
        raise Story2VecError(f"the grid has more than {MAX_GRID:,} combinations. Try fewer values.")
    return list(product(*choices))


def options(group: str) -> list[str]:
    """The choices of a config group."""
    return sorted(item.name.removesuffix(".yaml") for item in (files(PACKAGE) / group).iterdir() if item.is_file())


def _option(group: str, choice: str) -> str:
    if choice not in options(group):
        raise Story2VecError(f"there is no {group} named {choice!r}. Choose from {', '.join(options(group))}.")
    return choice


def _with_experiment(layer: Layer) -> list[Layer]:
    """An experiment stands just under the layer that names it, so on the command line it beats a file."""
    if (name := layer.choices.get("experiment")) is None:
        return [layer]
    return [_read_file(str(files(PACKAGE) / "experiment" / f"{_option('experiment', name)}.yaml")), layer]


def _compose(overrides: list[str]) -> Config:
    try:
        with initialize_config_module(PACKAGE, version_base="1.3"):
            config: Any = OmegaConf.to_container(compose("config", overrides), resolve=True)
    except (HydraException, OmegaConfBaseException) as error:
        cause = str(error.__cause__ or error).splitlines()[0]
        settings = " ".join(override.lstrip("+") for override in overrides if override != "+user=file")
        raise Story2VecError(f"the settings could not be applied ({settings or 'config file'}): {cause}") from error
    return config


def _read_file(path: str | PathLike[str]) -> Layer:
    text = read_text(path)
    try:
        values: Any = OmegaConf.to_container(OmegaConf.create(text))
    except (yaml.YAMLError, OmegaConfBaseException, AssertionError) as error:
        raise FileError(path, f"it is not a YAML mapping of settings: {' '.join(str(error).split())}") from error
    if not isinstance(values, dict) or not isinstance(listed := values.pop("defaults", []), list):
        raise FileError(path, "it is not a YAML mapping of settings, such as `seed: 1`.")
    if odd := [item for item in listed if not isinstance(item, dict) and item not in ("_self_", "config", "/config")]:
        raise FileError(path, f"under `defaults`, write a group and its option, such as `model: flow`, not {odd[0]!r}.")
    choices = {
        re.sub(r"^(override )?/?", "", str(group)): str(choice)
        for item in listed
        if isinstance(item, dict)
        for group, choice in item.items()
    }
    if unknown := choices.keys() - GROUPS.keys():
        raise FileError(path, f"there is no config group {min(unknown)!r}. The groups are {', '.join(GROUPS)}.")
    for group, naming_key in GROUPS.items():
        if isinstance(values.get(group), str):
            choices[group] = values.pop(group)
        elif isinstance(values.get(group), dict) and naming_key in values[group]:
            choices[group] = values[group].pop(naming_key)
    nested = OmegaConf.create()
    for key, value in values.items():
        OmegaConf.update(nested, str(key), value)  # `model.epochs: 5` means what it does on the command line
    return Layer(choices, cast(Config, OmegaConf.to_container(nested)))


def _check(values: Mapping[str, Any], defaults: Mapping[str, Any], root: Config, prefix: str = "") -> None:
    for key, value in values.items():
        name = f"{prefix}{key}"
        if key not in defaults:
            known = list(_keys(root))
            near = [other for other in known if other.endswith(f".{key}")] or get_close_matches(name, known, 1, 0.8)
            hint = f"Did you mean {near[0]}?" if near else f"The keys are {', '.join(known)}."
            raise Story2VecError(f"unknown config key {name!r}. {hint}")
        default = defaults[key]
        kind = type(default)
        if value is None and key.startswith("max_"):  # null lifts a limit
            continue
        if isinstance(value, dict) and kind is dict:
            _check(value, default, root, f"{name}.")
        elif name in (f"{group}.{naming_key}" for group, naming_key in GROUPS.items()) and value != default:
            raise Story2VecError(f"choose it with {prefix.rstrip('.')}={value}, not {name}={value}.")
        elif kind in KINDS and type(value) is not kind and (kind, type(value)) != (float, int):
            raise Story2VecError(f"{name} must be {KINDS[kind]}, not {value!r}.")


def _check_run(config: Config) -> None:
    workers, cluster = config["workers"], config["cluster"]
    for key, is_valid, wanted in [
        ("seed", 0 <= config["seed"] < 2**32, f"from 0 to {2**32 - 1}"),
        ("similarity", config["similarity"] in ("cosine", "paper"), "cosine or paper"),
        ("workers", workers is None or (type(workers) is int and 1 <= workers <= 512), "from 1 to 512, or null"),
        ("cluster", cluster is None or isinstance(cluster, str), "an address such as tcp://host:8786, or null"),
    ]:
        if not is_valid:
            raise Story2VecError(f"{key} must be {wanted}, not {config[key]!r}.")


def _keys(values: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in values.items():
        yield from _keys(value, f"{prefix}{key}.") if isinstance(value, dict) else [f"{prefix}{key}"]
