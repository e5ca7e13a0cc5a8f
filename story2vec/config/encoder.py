"""The settings for training a character encoder."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from os import PathLike

from omegaconf import MISSING

from story2vec.config import compose_defaults
from story2vec.config.schemas import checked_fields
from story2vec.config.sources import parse_overrides, read_settings
from story2vec.errors import Story2VecError

RANGES = {
    "seed": (0, 2**32 - 1),
    "workers": (1, 512),
    "vocabulary": (10, 60_000),
    "word_dimensions": (2, 512),
    "width": (8, 1024),
    "layers": (0, 16),
    "dimensions": (2, 1024),
    "epochs": (1, 100_000),
    "batch_size": (2, 4096),
    "learning_rate": (1e-8, 1),
    "weight_decay": (0, 100),
    "dropout": (0, 0.95),
    "word_dropout": (0, 0.95),
    "liking_weight": (0, 100),
    "identity_weight": (0, 100),
    "wordless_share": (0, 1),
    "held_out": (0, 0.5),
}
CHOICES = {"word_vectors": ("shipped", "corpus"), "reads": ("both", "words", "network")}


@dataclass(frozen=True)
class EncoderSettings:
    """The keys of `conf/encoder.yaml`."""

    seed: int
    device: str
    workers: int | None
    word_vectors: str
    vocabulary: int
    word_dimensions: int
    reads: str
    width: int
    layers: int
    dimensions: int
    epochs: int
    batch_size: int
    learning_rate: float
    weight_decay: float
    dropout: float
    word_dropout: float
    liking_weight: float
    identity_weight: float
    wordless_share: float
    held_out: float


def load_encoder_settings(overrides: Sequence[str] = (), file: str | PathLike[str] | None = None) -> EncoderSettings:
    """The defaults, then a YAML file, then `key=value` overrides. An unknown key or a wrong value is an error."""
    defaults = compose_defaults("encoder", {})
    layers = [*(read_settings(file) if file else ()), *parse_overrides(overrides)]
    given = {key: value for layer in layers for key, value in layer.items()}
    values = checked_fields(defaults | given, given, {f.name: (f.type, MISSING) for f in fields(EncoderSettings)}, "")
    for key, (low, high) in RANGES.items():
        if values[key] is not None and not low <= values[key] <= high:
            raise Story2VecError(f"{key} must be from {low} to {high}, not {values[key]}.")
    for key, choices in CHOICES.items():
        if values[key] not in choices:
            raise Story2VecError(f"{key} must be {' or '.join(choices)}, not {values[key]!r}.")
    return EncoderSettings(**values)
