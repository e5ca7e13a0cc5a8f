"""Models of earlier format versions, turned into today's arrays as they are opened."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from story2vec.arrays import ArrayMapping, Arrays, under
from story2vec.english import COMMON_WORDS
from story2vec.index import layout
from story2vec.index.storage import pack_json, unpack_json
from story2vec.models.terms import Term, predicted_above
from story2vec.models.text.words import word_keys
from story2vec.unspaced import UNSPACED

# Version 1 saved only the config, so what that meant is written out here, and today's defaults never enter.
DEFAULT_VIEWS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "content": ("ContentView", "Words", {"pretrained": False}),
    "genre": ("GenreView", "Genres", {"pretrained": False}),
    "themes": ("ThemeView", "Themes", {"pretrained": False, "words": 20_000, "basis": "", "era": False}),
    "structure": ("StructureView", "", {}),
}
PUBLISHED = {"occurrences": "first", "averaging": "neighbours", "initial_length": 1.0, "min_steps": 0}
LONE_VIEWS = {"graph2vec": "Graph2Vec", "metrics": "NetworkMetrics"}
MARKED_THEME, STRONG_GENRE = 0.08, 0.5


def from_version_1(saved: ArrayMapping) -> Arrays:
    """The arrays of a version 1 model in the present format."""
    arrays = {name: array for name, array in saved.items() if name not in ("format_version", "contents")}
    config, kept = unpack_json(arrays["config"]), arrays.pop("state/kept_").tolist()
    model = config["model"]
    blueprint = {
        "views": {name: _view(name, config) for name in kept},
        "weights": {name: model["weights"][name] for name in kept} if "weights" in model else None,
        "epochs": model["epochs"] if model["name"] == "default" else 30,
    }
    arrays |= {"blueprint": pack_json(blueprint), "added": pack_json(_added(arrays))}
    arrays |= layout.pack_terms(list(_terms(arrays)))
    for name in kept:
        old = {key: arrays.pop(f"state/{name}/{key}") for key in under(f"state/{name}/", arrays)}
        state = {"content": _content, "genre": _genre, "themes": _themes}.get(name, dict)(old)
        if model["name"] not in ("default", "metrics"):
            state["seed_"] = config["seed"]
        if model["name"] not in ("default", *LONE_VIEWS):
            state["epochs_"] = model["epochs"]
        state["n_features_out_"] = arrays[f"views/{name}"].shape[1]
        arrays |= {f"state/{name}/{key}": np.asarray(value) for key, value in state.items()}
    arrays["state/n_features_out_"] = np.array(arrays.get("blend", arrays[f"views/{kept[0]}"]).shape[1])
    return arrays


def _view(name: str, config: dict[str, Any]) -> dict[str, Any]:
    model, network, seed = config["model"], {"network": config["network"]}, {"random_state": config["seed"]}
    own = {key: value for key, value in model.items() if key != "name"}
    if model["name"] == "default":
        kind, caption, fixed = DEFAULT_VIEWS[name]
        parameters = model.get(name, {}) | fixed | seed | (network if name == "structure" else {})
    elif model["name"] in LONE_VIEWS:
        kind, caption = LONE_VIEWS[model["name"]], ""
        parameters = own | network | (seed if model["name"] == "graph2vec" else {})
    else:
        kind, caption = "Story2Vec", ""
        parameters = {"variant": model["name"]} | own | PUBLISHED | network | seed
    return {"kind": f"story2vec.{kind}", "parameters": parameters, "feature_version": 1, "caption": caption}


def _added(arrays: Arrays) -> list[str]:
    """The trained stories come first, in order of id. The content view also counts them."""
    ids = [entry.id for entry in layout.unpack_catalog(arrays)]
    in_order = next((row for row, (a, b) in enumerate(pairwise(ids), 1) if a > b), len(ids))
    return ids[len(arrays.get("state/content/fingerprints_", range(in_order))) :]


def _terms(arrays: Arrays) -> Iterator[dict[str, list[Term]]]:
    """Genres and themes follow from the vectors. Version 1 kept no story's own words, so it has none to give."""
    for row, entry in enumerate(layout.unpack_catalog(arrays)):
        terms = {}
        if "views/genre" in arrays:
            names = arrays["state/genre/names_"][: arrays["state/genre/known_count_"]]
            vector = arrays["views/genre"][row]
            likely = predicted_above(STRONG_GENRE * vector.max(), vector[: len(names)], names)
            terms["genre"] = [Term(genre) for genre in entry.genres] or likely
        if "views/themes" in arrays:
            terms["themes"] = predicted_above(MARKED_THEME, arrays["views/themes"][row], arrays["state/themes/names_"])
        yield terms


def _content(old: Arrays) -> dict[str, Any]:
    # A "word" of Chinese or Japanese was a whole line, which must not be saved again.
    words = ["" if UNSPACED.search(word) else word for word in old["spellings_"].tobytes().decode().split(" ")]
    return {name: old[name] for name in ("keys_", "axes_", "spread_", "unseen_gain_", "fingerprints_")} | {
        "idf_": old["rarity_"],
        "min_coverage_": old["least_coverage_"],
        "spellings_": np.frombuffer(" ".join(words).encode(), np.uint8),
        "shared_": np.array(words) != "",
    }


def _genre(old: Arrays) -> dict[str, Any]:
    """Version 1's classifier becomes a `Predictor`'s first layer, with the themes' word lists as its cues."""
    state = {"names_": old["names_"], "own_weight_": 1.0}
    if not old["reads_words_"]:
        return state
    keys = np.union1d(old["keys_"], old["theme_keys_"])
    predictor = _first_layer(old["names_"], keys, old["theme_keys_"], old["theme_members_"]) | {
        "is_tag_": np.ones(len(old["names_"]), bool),
        "idf_": _placed(old["rarity_"], old["keys_"], keys),
        "word_weights_": _placed(old["word_weights_"], old["keys_"], keys),
        "min_coverage_": old["least_coverage_"],
        "needs_english_": False,
        "cue_weights_": old["theme_weights_"],
        "bias_": old["bias_"],
    }
    return state | {f"own_{name}": value for name, value in predictor.items()}


def _themes(old: Arrays) -> dict[str, Any]:
    """Each theme is a number that one cue alone predicts."""
    count, keys = len(old["names_"]), np.union1d(old["keys_"], word_keys(COMMON_WORDS))
    return _first_layer(old["names_"], keys, old["keys_"], old["members_"]) | {
        "is_tag_": np.zeros(count, bool),
        "idf_": np.ones(len(keys), np.float32),
        "word_weights_": np.zeros((len(keys), count), np.int8),
        "min_coverage_": 0.0,
        "needs_english_": True,
        "cue_weights_": np.eye(count),
        "bias_": np.zeros(count),
        "centre_": old["centre_"],
        "scale_": old["spread_"],
        "marks_": old["centre_"] + old["spread_"],
        "bounds_": np.array([np.zeros(count), np.ones(count)]),
        "anchor_": np.zeros(0),
        "fingerprints_": np.zeros(0, np.uint64),
        "known_": np.zeros((0, count)),
        "scores_": np.zeros((0, 3)),
    }


def _first_layer(names: np.ndarray, keys: np.ndarray, cue_keys: np.ndarray, cues: np.ndarray) -> dict[str, Any]:
    """The arrays of a `Predictor` whose second layer is the identity."""
    ones, no_landmarks = np.ones(len(names)), np.zeros((0, len(names)))
    return {
        "names_": names,
        "keys_": keys,
        "cues_": _placed(cues.astype(np.uint8), cue_keys, keys),
        "cue_means_": np.zeros(cues.shape[1]),
        "cue_prior_": 0.0,
        "word_steps_": ones,
        "skip_": ones,
        "metric_": ones,
        "landmarks_": no_landmarks,
        "kernel_weights_": no_landmarks,
        "offset_": 0 * ones,
    }


def _placed(rows: np.ndarray, their_keys: np.ndarray, keys: np.ndarray) -> np.ndarray:
    placed = np.zeros((len(keys), *rows.shape[1:]), rows.dtype)
    placed[np.searchsorted(keys, their_keys)] = rows
    return placed
