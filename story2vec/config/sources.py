"""What the command line and a user's YAML file say: the options that they choose, and the values that they set."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, product
from math import prod
from typing import Any

import yaml
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, QuotedString, Transformer
from hydra.errors import HydraException
from omegaconf import OmegaConf
from omegaconf.errors import OmegaConfBaseException

from story2vec.errors import FileError, Story2VecError
from story2vec.files.text import read_text

GROUPS = {"experiment": "", "model": "name", "network": "method"}
"""Each config group, and the key by which a resolved config names its choice."""
PATH_KEYS = ("encoder", "network.file")
MAX_GRID = 1000
SETTING = re.compile(r"\+{0,2}(?P<key>\w[\w.-]*)=(?P<value>.*)|~(?P<removed>\w[\w.-]*)", re.DOTALL)


def parse_overrides(overrides: Sequence[str]) -> tuple[dict[str, str], dict[str, Any]]:
    """The option chosen for each group, and the other values as nested dictionaries. `~key` sets a key to None."""
    choices, values = {}, {}
    for text in overrides:
        if not isinstance(text, str) or not (setting := SETTING.fullmatch(text)):
            raise Story2VecError(f"{text!r} is not a setting. Write it as key=value, such as seed=1.")
        key = setting["key"] or setting["removed"]
        if key in GROUPS:
            choices[key] = setting["value"] or ""
        else:
            values[key] = _value(key, setting["value"]) if setting["key"] else None
    return choices, _nested(values)


def expand_grid(overrides: Sequence[str]) -> list[tuple[str, ...]]:
    """Every combination of Hydra sweeps such as `model=flow,unified` or `seed=range(3)`."""
    choices = []
    for text in overrides:
        key, _, value = text.partition("=")
        parsed = _parsed(value)
        values = islice(parsed.sweep_iterator(_as_typed), MAX_GRID + 1) if parsed and parsed.is_sweep_override() else ()
        choices.append([f"{key}={value}" for value in values] or [text])
    if prod(map(len, choices)) > MAX_GRID:
        raise Story2VecError(f"the grid has more than {MAX_GRID:,} combinations. Try fewer values.")
    return list(product(*choices))


def read_settings(path: str | os.PathLike[str]) -> tuple[dict[str, str], dict[str, Any]]:
    """As `parse_overrides`, for a YAML file. It may choose options in a Hydra `defaults` list too."""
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
        if values.get(group, {}) is None:  # All the lines under it may be commented out.
            del values[group]
        elif group in values and not isinstance(values[group], dict):
            choices[group] = str(values.pop(group))
        elif naming_key in values.get(group, ()):
            choices[group] = str(values[group].pop(naming_key))
    return choices, _nested(values)


def merged(*layers: Any) -> dict[str, Any]:
    """Nested dictionaries, each laid over the last. OmegaConf's merge would read a path's `${...}` as a reference."""
    result: dict[str, Any] = {}
    for key, value in (item for layer in layers for item in layer.items()):
        earlier = result[key] if isinstance(result.get(key), dict) else {}
        result[key] = merged(earlier, value) if isinstance(value, dict) else value
    return result


def interpolated(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings with `${key}` and `${oc.env:NAME}` filled in, as in Hydra. A path that exists stands as typed."""
    given = {"encoder": settings["encoder"], "network.file": settings["network"].get("file")}
    paths = {key: value for key, value in given.items() if isinstance(value, str) and os.path.lexists(value)}
    without_paths = merged(settings, _nested(dict.fromkeys(paths)))
    try:
        others: Any = OmegaConf.to_container(OmegaConf.create(without_paths), resolve=True)
    except OmegaConfBaseException as error:
        raise Story2VecError(f"the settings could not be applied: {str(error).splitlines()[0]}") from error
    return merged(others, _nested(paths))


def _value(key: str, text: str) -> Any:
    """The number, list, null or quoted string that Hydra reads. Anything else, and any path, is the text as typed."""
    parsed = _parsed(text)
    if parsed is None or parsed.is_sweep_override():
        return text
    if isinstance(parsed._value, QuotedString) or parsed.value() is None:
        return parsed.value()
    return text if key in PATH_KEYS or isinstance(parsed.value(), str) else parsed.value()


def _parsed(value: str) -> Override | None:
    with suppress(HydraException):
        return OverridesParser.create().parse_override(f"key={value}")
    return None


def _as_typed(value: Any) -> str:
    """One value of a sweep as text. Hydra would put a backslash before each space or bracket of a path."""
    return value if isinstance(value, str) else Transformer.str(value)


def _nested(values: dict[str, Any]) -> dict[str, Any]:
    """Dotted keys as nested dictionaries."""
    layers = []
    for key, value in values.items():
        if any(key == f"{group}.{naming_key}" for group, naming_key in GROUPS.items()):
            raise Story2VecError(f"choose it with {key.partition('.')[0]}={value}, not {key}={value}.")
        if isinstance(value, str):
            value = os.path.expanduser(value)  # noqa: PTH111 (a value may be no path)
        for part in reversed(str(key).split(".")):
            value = {part: value}
        layers.append(value)
    return merged(*layers)
