"""Build en-films, the model inside the package.

    pip install ".[build]"
    python tools/build_en_films.py SCRIPTS METADATA

SCRIPTS is the folder of IMSDb screenplays and METADATA its table of titles, years and genres. The sentence encoder
is downloaded from Hugging Face; only this script needs it.
"""

import argparse
import logging
import os
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from story2vec import built_in
from story2vec.arrays import unit_rows
from story2vec.config import load_config
from story2vec.datasets.imsdb_corrections import correction_of
from story2vec.index import StoryIndex, casts, layout
from story2vec.index.inputs import read_stories
from story2vec.index.storage import write_files
from story2vec.index.training import fit_index
from story2vec.metadata.catalog import Catalog
from story2vec.metadata.supervision import Supervision
from story2vec.models.building import build_model
from story2vec.progress import log
from story2vec.report.explorer.places import pack_map

DESCRIPTIONS = Path(__file__).parent.parent / "data" / "descriptions"
ENCODER = "Xenova/all-MiniLM-L6-v2"
MIN_COSINE = 0.3
"""A word nearer than this to a tag's name is a cue for it."""
SETTINGS = [
    *(f"model.{view}.pretrained=false" for view in ("content", "genre", "themes")),
    "model.themes.basis=model-labelled",
    "~model.labels",
]
ROUNDED = ("blend", "numbers/", "views/", "networks/weight", "state/themes/kernel_weights_")
"""These keep 11 bits of each number, which halves them once compressed and moves no score by 0.001."""


def build(scripts, metadata, encode=None):
    settings = load_config(SETTINGS)
    model = build_model(settings)
    stages = layout.index_stages(model, settings, casts.chosen_encoder(settings))
    stories, catalog = corrected(*read_stories(scripts, stages, settings, metadata, None))
    labels = Supervision.read(catalog, labels=DESCRIPTIONS / "films.csv").labels
    labels.values[[correction_of(entry.id).dropped == "description" for entry in catalog]] = np.nan
    tags = [name.replace("-", " ") for name, is_tag in zip(labels.names, labels.is_tag, strict=True) if is_tag]
    labels = labels._replace(cues=partial(cues, tags=tags, encode=encode or sentence_encoder()))
    index = fit_index(model, settings, stories, catalog, Supervision(labels=labels))
    arrays = {name: rounded(a) if name.startswith(ROUNDED) else a for name, a in index.arrays.items()}
    return StoryIndex(arrays | pack_map(arrays["blend"]))


def corrected(stories, catalog):
    """With their corrections, and with no metadata but titles, years and genres."""
    kept, entries = [], []
    for story, entry in zip(stories, catalog, strict=True):
        fix = correction_of(entry.id)
        if fix.dropped != "script":
            year = fix.year_in_place_of(entry.year)
            entries.append(entry._replace(title=fix.title or entry.title, year=year, extra={}))
            kept.append(replace(story, year=year))
    return kept, Catalog(entries)


def cues(words, tags, encode):
    """The encoder as a teacher: a rare tag has few films to learn from, but its name says which words go with it."""
    vectors = encode([*words, *tags])
    vectors = unit_rows(vectors - vectors[: len(words)].mean(axis=0))
    excess = np.maximum(vectors[: len(words)] @ vectors[len(words) :].T - MIN_COSINE, 0) / (1 - MIN_COSINE)
    return np.rint(255 * excess**2).astype(np.uint8)


def sentence_encoder():
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # before it loads
    import onnxruntime

    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    tokenizer.enable_padding()
    session = onnxruntime.InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"))

    def encode_batch(texts):
        encodings = tokenizer.encode_batch(texts)
        ids, mask = np.array([e.ids for e in encodings]), np.array([e.attention_mask for e in encodings])
        tokens = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        return unit_rows((tokens * mask[..., None]).sum(axis=1))

    return lambda texts: np.vstack([encode_batch(texts[start : start + 256]) for start in range(0, len(texts), 256)])


def rounded(array):
    return array.astype(np.float16).astype(array.dtype)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scripts")
    parser.add_argument("metadata")
    arguments = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    films = build(arguments.scripts, arguments.metadata)
    write_files(built_in.FOLDER, films.arrays, films.config, compressed=True)
    log.info("Saved %d films in %s", len(films), built_in.FOLDER)
