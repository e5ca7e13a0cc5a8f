"""How well the character encoder finds parts and counterparts in films that it has not learned from.

python benchmarks/parts.py DATA [key=value ...]    the ablation, and the calibration
python benchmarks/parts.py DATA --write-weights    train the built-in encoder again

Five folds by film, with each series in one fold. Only the word vectors, which use no labels, have seen every film.
"""

import argparse
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import permutations
from pathlib import Path

import numpy as np

from story2vec import find_parts
from story2vec.cli.output import print_table
from story2vec.encoder.calibration import MIN_MATCH_SCORE, match_scores
from story2vec.encoder.cast import MIN_CHANCE
from story2vec.evaluation.agreement import RESAMPLES, interval
from story2vec.files.tables import read_table

SERIES = [line.split() for line in Path(__file__).with_name("sequels.txt").read_text().splitlines()[1:]]
LEARNED_PLAYS, UNSEEN_PLAYS = (Path(__file__).with_name(f"play_parts_{use}.csv") for use in ("learned", "unseen"))
"""Model-labelled, from what the plays are known to tell."""
FOLDS = 5
MINOR_PARTS = ("antagonist", "love-interest", "sidekick", "mentor")


def fold_of(id: str) -> int:
    """Fold 0 had no say in the encoder's design."""
    return zlib.crc32(next((series[0] for series in SERIES if id in series), id).encode()) % FOLDS


def _draws(films: int) -> np.ndarray:
    """How often each film counts: once in the first row, and as resampled in the others."""
    resampled = np.random.default_rng(0).multinomial(films, np.full(films, 1 / films), RESAMPLES)
    return np.vstack([np.ones(films), resampled])


def _shown(samples: np.ndarray) -> str:
    return "{:.3f} ({:.3f} to {:.3f})".format(samples[0], *interval(samples[1:]))


def mean_by_film(films: Sequence[Sequence[float]]) -> str:
    """The mean of all the films' values, with its 95% interval from resampling whole films."""
    draws = _draws(len(films))
    return _shown(draws @ [sum(own) for own in films] / (draws @ [len(own) for own in films]))


def part_rates(found: np.ndarray, parts: list[str]) -> np.ndarray:
    """From (films, parts) of `hits`: (draws, parts + 1), with the mean of `MINOR_PARTS` last."""
    draws = _draws(len(found))
    rates = draws @ np.nan_to_num(found) / (draws @ ~np.isnan(found))
    return np.column_stack([rates, rates[:, [parts.index(part) for part in MINOR_PARTS]].mean(axis=1)])


def cross_validate(dataset, settings) -> dict[str, tuple]:
    """For each film: its probabilities, its vectors, and the network and calibration that gave them."""
    from story2vec.encoder.fitting import fit_network, outputs
    from story2vec.encoder.validation import calibrate, vectors_of

    folds = [[example for example in dataset.examples if fold_of(example.id) == fold] for fold in range(FOLDS)]
    networks = [
        fit_network([e for other in folds if other is not fold for e in other], len(dataset.parts), settings)[0]
        for fold in folds
    ]
    calibrations = [calibrate(*pair, settings, wordless=False) for pair in zip(networks, folds, strict=True)]
    results = {}
    for number, (network, fold) in enumerate(zip(networks, folds, strict=True)):
        calibration = calibrations[number - 1]  # another fold's, which has not seen these labels
        wholes = [example.graphs["whole"] for example in fold]
        casts = vectors_of(network, wholes, settings, calibration)
        for example, (logits, *_), vectors in zip(fold, outputs(network, wholes, settings), casts, strict=True):
            results[example.id] = calibration.probabilities(logits), vectors, network, calibration
    return results


def sequels(names: dict[str, list[str]], vectors: dict[str, np.ndarray], series_list=SERIES) -> str:
    """How often a character's nearest in another film of the series is themselves. Series are resampled."""
    return mean_by_film(
        [
            [
                names[b][(vectors[b] @ vector).argmax()] == name
                for a, b in permutations([id for id in series if id in names], 2)
                for name, vector in zip(names[a], vectors[a], strict=True)
                if name in names[b]
            ]
            for series in series_list
        ]
    )


def shown_sequels(names: dict[str, list[str]], results: dict[str, tuple], series_list=SERIES) -> tuple[str, str]:
    """The same where a hidden weak match is a miss: by `--name`, and with the eight busiest paired."""
    from scipy.optimize import linear_sum_assignment

    def found(a: str, b: str, paired: bool) -> list[bool]:
        cosines = results[a][1] @ results[b][1].T
        is_shown = match_scores(cosines, *[results[a][3].match_cosines] * 2) >= MIN_MATCH_SCORE
        rows, columns = linear_sum_assignment(-cosines[:8]) if paired else (range(len(cosines)), cosines.argmax(axis=1))
        chosen = zip(rows, columns, strict=True)
        return [names[a][m] == names[b][n] and is_shown[m, n] for m, n in chosen if names[a][m] in names[b]]

    films = [list(permutations(names.keys() & own, 2)) for own in series_list]
    nearest, pairs = ([[hit for two in own for hit in found(*two, way)] for own in films] for way in (False, True))
    return mean_by_film(nearest), mean_by_film(pairs)


def show_calibration(chances: list[np.ndarray], targets: list[np.ndarray], parts: list[str]) -> None:
    chance, held = (np.concatenate(rows)[:, :-1].ravel() for rows in (chances, targets))
    bins = np.digitize(chance, [0.05, 0.2, 0.4, 0.6, 0.8])
    rows = [(int((bins == n).sum()), chance[bins == n].mean(), (held[bins == n] > 0).mean()) for n in range(6)]
    print_table(["answers", "mean probability", "share that is right"], rows, "\nCalibration")
    rows = []
    for column, part in enumerate(parts):
        named = [own[:, column] > MIN_CHANCE for own in chances]
        true = [own[:, column] > 0 for own in targets]
        right = np.concatenate(true)[np.concatenate(named)].mean(), np.concatenate(named)[np.concatenate(true)].mean()
        lacking = [not ours.any() for ours, theirs in zip(named, true, strict=True) if not theirs.any()]
        rows.append((part, *right, len(lacking), np.mean(lacking) if lacking else None))
    print_table(["part", "precision", "recall", "films without one", "given none"], rows, "\nThe part that is shown")


def show_scores(names: dict[str, list[str]], results: dict[str, tuple]) -> None:
    """The scores of the pairs that `compare` would make, in sequels and in unrelated films of one fold."""
    from scipy.optimize import linear_sum_assignment

    def pairs(a: str, b: str) -> list[tuple[bool, float]]:
        cosines = results[a][1][:8] @ results[b][1].T
        scores = match_scores(cosines, *[results[a][3].match_cosines] * 2)
        chosen = zip(*linear_sum_assignment(cosines, maximize=True), strict=True)
        return [(names[a][row] == names[b][column], scores[row, column]) for row, column in chosen]

    related = [p for series in SERIES for two in permutations(set(series) & names.keys(), 2) for p in pairs(*two)]
    shuffled = sorted(np.random.default_rng(0).permutation(list(names)).tolist(), key=fold_of)
    strangers = [pairs(a, b) for a, b in zip(shuffled, shuffled[1:], strict=False) if fold_of(a) == fold_of(b)]  # noqa: RUF007
    groups = {
        "the same person in a sequel": np.array([score for same, score in related if same]),
        "paired in unrelated films": np.array([score for film in strangers for _, score in film]),
    }
    rows = [
        (name, len(own), own.mean(), np.median(own), (own >= MIN_MATCH_SCORE).mean()) for name, own in groups.items()
    ]
    print_table(["pairs", "count", "mean score", "median", "shown"], rows, "\nCounterparts")


def show_leads(targets: dict[str, np.ndarray], results: dict[str, tuple]) -> None:
    """How often pairing shows a film's protagonist with that of another film of its fold, by their inferred genders."""
    from scipy.optimize import linear_sum_assignment

    leads = {id: target[:, 0].argmax() for id, target in targets.items() if target[:, 0].any()}
    is_male = {id: results[id][1][lead, -1] > 0 for id, lead in leads.items()}
    found = {True: defaultdict(list), False: defaultdict(list)}
    random, folds = np.random.default_rng(0), {id: fold_of(id) for id in leads}
    for a, lead in leads.items():
        for b in random.choice([id for id in leads if id != a and folds[id] == folds[a]], 5, replace=False):
            cosines = results[a][1][:8] @ results[b][1].T
            is_shown = match_scores(cosines, *[results[a][3].match_cosines] * 2) >= MIN_MATCH_SCORE
            pairs = set(zip(*linear_sum_assignment(cosines, maximize=True), strict=True))
            found[is_male[a] == is_male[b]][a].append((lead, leads[b]) in pairs and is_shown[lead, leads[b]])
    rows = [("the same" if same else "different", mean_by_film(list(films.values()))) for same, films in found.items()]
    print_table(["genders", "paired and shown"], rows, "\nThe protagonists of unrelated films")


def report(dataset, runs: dict[str, dict[str, tuple]]) -> None:
    from story2vec.encoder.validation import hits

    parts, names = dataset.parts, {example.id: example.names for example in dataset.examples}
    films = [example for example in dataset.examples if example.repeats == 1]
    targets = {e.id: target for e in films if (target := e.graphs["whole"].target.numpy()).any()}
    rates, rows = {}, []
    for reads, results in runs.items():
        rates[reads] = part_rates(np.array([hits(results[id][0], own) for id, own in targets.items()]), parts)
        rows.append((reads, *map(_shown, rates[reads].T), sequels(names, {id: own[1] for id, own in results.items()})))
    rows += [(f"both less {x}", *map(_shown, (rates["both"] - rates[x]).T), "") for x in runs if x != "both"]
    both = runs["both"]
    aside = np.array([hits(both[id][0], own) for id, own in targets.items() if fold_of(id) == 0])
    unseen_series = sequels(names, {id: own[1] for id, own in both.items()}, SERIES[1::2])
    rows.append(("both, on films set aside", *map(_shown, part_rates(aside, parts).T), unseen_series))
    print_table(["reads", *parts, "mean of four", "sequels"], rows, f"The best candidate, in {len(targets)} films")
    rows = [("all", *shown_sequels(names, both)), ("set aside", *shown_sequels(names, both, SERIES[1::2]))]
    print_table(["series", "nearest", "paired"], rows, "\nSequels, where a hidden match is a miss")
    show_calibration([both[id][0] for id in targets], list(targets.values()), parts)
    show_scores(names, both)
    show_leads(targets, both)


def plays(data: Path, labels: Path) -> list[Path]:
    ids = sorted({row.cells["id"] for row in read_table(labels, {"id": []}).rows})
    return [data / "plays" / "shakespeare-html" / f"{id}.html" for id in ids]


def read_training_set(data: Path, overrides: Sequence[str] = ()):
    """The films and plays that the built-in encoder learns from, and the settings."""
    from story2vec.config.encoder import load_encoder_settings
    from story2vec.encoder.dataset import read_dataset

    settings, labels = load_encoder_settings(overrides), [data / "descriptions" / "parts.csv", LEARNED_PLAYS]
    return read_dataset([data / "movies", *plays(data, LEARNED_PLAYS)], labels, settings, None), settings


def show_unseen_plays(data: Path) -> None:
    """The built-in encoder on the plays that it has not learned from."""
    casts = {path.stem: find_parts(path) for path in plays(data, UNSEEN_PLAYS)}
    found = defaultdict(lambda: defaultdict(bool))
    for _, cells in read_table(UNSEEN_PLAYS, {"id": [], "character": [], "part": []}).rows:
        if cells["character"] in (cast := casts[cells["id"]]).names:
            found[cells["part"]][cells["id"]] |= cast.likeliest(cells["part"]) == cells["character"]
    rows = [(part, sum(own.values()), len(own)) for part, own in found.items()]
    print_table(["part", "right", "plays"], rows, "\nPlays that the built-in encoder has not seen")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("settings", nargs="*")
    parser.add_argument("--write-weights", action="store_true")
    options = parser.parse_args()
    if options.write_weights:
        from story2vec.encoder.training import fit_encoder

        encoder = fit_encoder(*read_training_set(options.data, ["word_vectors=corpus", *options.settings]))
        encoder.save(str(files("story2vec.encoder") / "english.npz"))
        return
    dataset, settings = read_training_set(options.data, options.settings)
    report(dataset, {x: cross_validate(dataset, replace(settings, reads=x)) for x in ("network", "words", "both")})
    show_unseen_plays(options.data)


if __name__ == "__main__":
    main()
