"""Calibrating and measuring a network on stories that it has not learned from."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from torch_geometric.data import Data

from story2vec.arrays import FloatArray
from story2vec.config.encoder import EncoderSettings
from story2vec.encoder.calibration import MATCH_QUANTILES, Calibration, split_gender
from story2vec.encoder.fitting import Example, outputs
from story2vec.encoder.network import CharacterNet
from story2vec.encoder.words import what_they_say


def calibrate(
    network: CharacterNet, examples: Sequence[Example], settings: EncoderSettings, wordless: bool
) -> Calibration:
    """Fit a temperature and an offset for each part, then see how close unrelated characters come."""
    wholes = [example.graphs["whole"] for example in examples]
    logits = np.concatenate([output[0] for output in outputs(network, wholes, settings, wordless)])
    targets = np.concatenate([graph.target for graph in wholes])

    def parts_loss(change: FloatArray) -> float:
        chances = Calibration(1 + change[0], tuple(change[1:])).probabilities(logits)
        return float(-(targets * np.log(chances + 1e-12)).sum() + change @ change)

    change = minimize(parts_loss, np.zeros(1 + logits.shape[1]), method="Powell").x.round(3).tolist()
    calibration = Calibration(1 + change[0], tuple(change[1:]))

    def nearest_cosines(version: str) -> tuple[float, ...]:
        graphs = [example.graphs.get(version, example.graphs["whole"]) for example in examples]
        casts = vectors_of(network, graphs, settings, calibration, wordless)
        nearest = [(ours @ casts[n - step].T).max(axis=1) for n, ours in enumerate(casts) for step in (1, 2, 3)]
        cosines = np.quantile(np.concatenate(nearest), MATCH_QUANTILES).astype(float)
        return tuple(cosines.clip(max=0.999).round(3).tolist())

    return calibration._replace(match_cosines=nearest_cosines("whole"), short_match_cosines=nearest_cosines("abridged"))


def vectors_of(
    network: CharacterNet,
    graphs: Sequence[Data],
    settings: EncoderSettings,
    calibration: Calibration,
    wordless: bool = False,
) -> list[FloatArray]:
    """Each graph's character vectors. Diction and gender come from the words, and so go with them."""
    has_words = not wordless and settings.reads != "network"
    vectors = []
    for graph, (logits, identity, _) in zip(graphs, outputs(network, graphs, settings, wordless), strict=True):
        says, gender = what_they_say(graph.words.numpy()), graph.gender_odds.numpy()
        vectors.append(split_gender(calibration.vectors(logits, identity, has_words * says, has_words * gender)))
    return vectors


def hits(probabilities: FloatArray, targets: FloatArray) -> FloatArray:
    """For each part of one story: 1 if its best candidate has it, 0 if not, and NaN if nobody does."""
    held = targets[:, :-1] > 0
    return np.where(held.any(axis=0), held[probabilities[:, :-1].argmax(axis=0), np.arange(held.shape[1])], np.nan)


def hit_rates(
    network: CharacterNet,
    examples: Sequence[Example],
    settings: EncoderSettings,
    calibration: Calibration,
    parts: Sequence[str],
) -> str:
    """How often each part, and a character's own other half, is found, as a phrase."""
    wholes = [example.graphs["whole"] for example in examples]
    results = zip(outputs(network, wholes, settings), wholes, strict=True)
    found = np.array([hits(calibration.probabilities(own[0]), graph.target.numpy()) for own, graph in results])
    trials = {part: column[~np.isnan(column)].tolist() for part, column in zip(parts, found.T, strict=True)}
    trials["the same character in the other half"] = recognised = []
    for example in examples:
        if len(halves := [graph for name, graph in example.graphs.items() if name.endswith("half")]) == 2:
            first, second = vectors_of(network, halves, settings, calibration)
            is_same = (halves[0].person[:, None] == halves[1].person).numpy()
            recognised += [
                row[best] for row, best in zip(is_same, (first @ second.T).argmax(1), strict=True) if row.any()
            ]
    return ", ".join(f"{name} {np.mean(outcomes):.0%}" for name, outcomes in trials.items() if outcomes)
