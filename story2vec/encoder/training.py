"""Training a character encoder: fit, calibrate on stories held out, and fit again on them all."""

from collections.abc import Sequence
from dataclasses import asdict
from importlib.util import find_spec
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np

from story2vec.config.encoder import EncoderSettings, load_encoder_settings
from story2vec.corpus.reading import Sources
from story2vec.encoder.calibration import Calibration
from story2vec.encoder.runtime import CharacterEncoder
from story2vec.errors import Story2VecError, UnsupportedCorpusError
from story2vec.progress import log
from story2vec.readers import Aliases, Location

if TYPE_CHECKING:
    from story2vec.encoder.dataset import Dataset

MIN_HELD_OUT = 10


def train_encoder(
    scripts: Sources,
    *overrides: str,
    labels: Location | Sequence[Location] = (),
    config: Location | None = None,
    aliases: Aliases = None,
) -> CharacterEncoder:
    """Train a character encoder, as in `train_encoder("films/", "epochs=10", labels="parts.csv")`.

    Args:
        scripts: Files, folders or `Script`s. One that cannot be used is logged and skipped.
        overrides: Settings as `key=value`, which apply over `config`.
        labels: Tables with the columns id, character and part. Without any the encoder learns no parts, only to
            recognise a character across the halves of a script.
        config: A YAML file of settings, which apply over `conf/encoder.yaml`.
        aliases: Corrections to characters' names, as a mapping or a file.

    Returns:
        The encoder, ready to use and to save.
    """
    settings = load_encoder_settings(overrides, config)
    if not all(map(find_spec, ("torch", "torch_geometric", "onnxscript"))):
        raise Story2VecError("training an encoder needs PyTorch Geometric. Run: pip install 'story2vec[pyg]'")
    from story2vec.encoder.dataset import read_dataset
    from story2vec.models.published.torch_backend import usable_device

    usable_device(settings.device)
    tables = [labels] if isinstance(labels, str | PathLike) else labels
    return fit_encoder(read_dataset(scripts, tables, settings, aliases), settings)


def fit_encoder(dataset: "Dataset", settings: EncoderSettings) -> CharacterEncoder:
    """Train an encoder on a dataset that has been read."""
    from story2vec.encoder.export import to_onnx
    from story2vec.encoder.fitting import Losses, fit_network

    examples, parts, words = dataset
    largest = max((example.graphs["whole"] for example in examples), key=lambda graph: graph.num_nodes)
    if len(examples) < 2 or largest.num_nodes < 3:
        raise UnsupportedCorpusError("training an encoder takes two or more scripts, one with three or more speakers.")
    calibrations = _calibrations(dataset, settings)
    network, history = fit_network(examples, len(parts), settings)
    manifest = {
        "parts": parts,
        "settings": asdict(settings),
        "losses": dict(zip(Losses._fields, np.round(history, 4).T.tolist(), strict=True)),
        "calibrations": calibrations,
    }
    return CharacterEncoder.build(words, to_onnx(network, largest), manifest)


def _calibrations(dataset: "Dataset", settings: EncoderSettings) -> Sequence[Calibration]:
    """Calibrate on stories held out, first for scripts without their words and then for those with them."""
    from story2vec.encoder.fitting import fit_network
    from story2vec.encoder.validation import calibrate, hit_rates

    examples, parts, _ = dataset
    count = int(settings.held_out * len(examples))
    if count < MIN_HELD_OUT:
        log.warning("Fewer than %d stories are held out, so probabilities and scores are not calibrated.", MIN_HELD_OUT)
        return [Calibration(), Calibration()]
    shuffled = [examples[row] for row in np.random.default_rng(settings.seed).permutation(len(examples))]
    held_out, network = shuffled[:count], fit_network(shuffled[count:], len(parts), settings)[0]
    calibrations = [calibrate(network, held_out, settings, wordless) for wordless in (True, False)]
    rates = hit_rates(network, held_out, settings, calibrations[1], parts)
    log.info("On %d stories held out, the best candidate is right for %s.", count, rates)
    return calibrations
