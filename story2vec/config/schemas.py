"""Each key's type and default. Those of a view's keys come from its constructor."""

import inspect
import json
from collections.abc import Mapping
from difflib import get_close_matches
from keyword import iskeyword
from pathlib import Path
from typing import Any, get_args

from omegaconf import MISSING, BooleanNode, FloatNode, IntegerNode, StringNode
from omegaconf.errors import ValidationError

from story2vec.errors import Story2VecError
from story2vec.plugins import import_class

Config = dict[str, Any]
Fields = dict[str, tuple[Any, Any]]
"""The type and default of each key."""

BLEND = "story2vec.StoryModel"
LONE_VIEW = "structure"
"""The name of the view in a model that is one view, such as `model=unified`."""
SHARED = {"network": "network", "random_state": "seed"}
"""The parameters of a view that come from the top of the config, and their keys there."""
KINDS: dict[Any, str] = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}
KINDS |= {kind | None: f"{words}, or null" for kind, words in KINDS.items()}
NODES: dict[type, Any] = {bool: BooleanNode, int: IntegerNode, float: FloatNode, str: StringNode}
RUN = {
    "seed": int,
    "similarity": str,
    "encoder": str | None,
    "workers": int | None,
    "cluster": str | None,
    "cache": bool,
    "network": Any,
    "model": Any,
}


def checked_run(config: Config) -> Config:
    """The keys at the top of the config."""
    config = checked_fields(config, config, {key: (kind, MISSING) for key, kind in RUN.items()}, "")
    for key, is_valid, wanted in [
        ("seed", 0 <= config["seed"] < 2**32, f"from 0 to {2**32 - 1}"),
        ("similarity", config["similarity"] in ("cosine", "paper"), "cosine or paper"),
        ("workers", config["workers"] is None or 1 <= config["workers"] <= 512, "from 1 to 512, or null"),
    ]:
        if not is_valid:
            raise Story2VecError(f"{key} must be {wanted}, not {config[key]!r}.")
    return config


def checked_network(network: Config, given: Config, defaults: Config) -> Config:
    """The keys under `network`, which are those of its option's file."""
    fields: Fields = {key: (str | None if value is None else type(value), value) for key, value in defaults.items()}
    network = checked_fields(network, given, fields, "network.")
    if network.get("file"):  # Unseen scripts need it too, from any folder.
        network["file"] = str(Path(network["file"]).absolute())
    return network


def checked_model(model: Config, given: Config, folder: Path) -> Config:
    """The keys under `model`: its own parameters, its views and their weights. A removed view stays, as None.

    Args:
        model: All that the layers of settings say.
        given: The part that the user said, in which an unknown key is an error.
        folder: That of the user's config file, beside which a view's module may be.
    """
    is_blend = model["_target_"] == BLEND
    fields = _fields_of(model["_target_"], folder) | {"name": (str, MISSING), "weights": (Any, None)}
    fields.pop("views", None)
    weights = model.get("weights") or {}
    if not isinstance(weights, dict):
        raise Story2VecError(f"model.weights must give a weight for each view, as in model.weights.{LONE_VIEW}=0.5.")
    removed = [name for name, node in model.items() if node is None and name in weights]
    views = {
        name: checked_fields(node, node, _fields_of(node["_target_"], folder), f"model.{name}.")
        for name, node in model.items()
        if name not in fields and isinstance(node, dict) and "_target_" in node
    }
    for name in [*views, *removed]:
        if not name.isidentifier() or iskeyword(name):
            raise Story2VecError(f"{name!r} cannot name a view. Use a word of letters, digits and _, such as pace.")
        fields[name] = (Any, None)
    model = checked_fields(model, given, fields, "model.") | views
    del model["weights"]
    if not is_blend and not views and not weights:
        return model
    weights = {name: weight for name, weight in weights.items() if name not in removed}
    weight_fields: Fields = dict.fromkeys(views, (float, MISSING if weights or not is_blend else 1.0))
    weight_fields |= {} if is_blend else {LONE_VIEW: (float, 1.0)}
    return model | {"weights": checked_fields(weights, weights, weight_fields, "model.weights.")}


def _fields_of(target: Any, folder: Path) -> Fields:
    fields: Fields = {"_target_": (str, MISSING)}
    for name, parameter in inspect.signature(import_class(str(target), folder)).parameters.items():
        if name not in SHARED and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            default = MISSING if parameter.default is parameter.empty else parameter.default
            kind = parameter.annotation if parameter.annotation in KINDS else Any
            fields[name] = (kind | None if default is None and kind is not Any else kind, default)
    return fields


def checked_fields(values: Mapping[str, Any], given: Mapping[str, Any], fields: Fields, prefix: str) -> Config:
    """The values with their defaults. A key without a field is an error if the user gave it, and is dropped if not."""
    for key in given.keys() - fields.keys():
        known = [name for name in fields if name != "_target_"]
        near = get_close_matches(str(key), known, 1, 0.75)
        hint = f"Did you mean {prefix}{near[0]}?" if near else f"The keys there are {', '.join(known)}."
        if prefix == "model." and isinstance(given[key], dict) and not near:
            hint = f"A new view needs its class, as in +model.{key}._target_=module.Class."
        elif not prefix and not near and "model" in fields:
            hint = f"Did you mean model.{key}? {hint}"
        raise Story2VecError(f"unknown config key '{prefix}{key}'. {hint}")
    return {
        key: _converted(values.get(key, default), kind, f"{prefix}{key}") for key, (kind, default) in fields.items()
    }


def _converted(value: Any, kind: Any, key: str) -> Any:
    if isinstance(value, str) and value == MISSING:
        raise Story2VecError(f"{key} needs a value. Add +{key}=...")
    try:
        if kind not in KINDS:
            return json.loads(json.dumps(value))  # A model saves its settings as JSON.
        required, *optional = get_args(kind) or [kind]
        return (
            None
            if value is None and optional
            else NODES[required](required(), is_optional=False).validate_and_convert(value)
        )
    except (ValidationError, TypeError) as error:
        raise Story2VecError(f"{key} must be {KINDS.get(kind, 'a number, text or a list')}, not {value!r}.") from error
