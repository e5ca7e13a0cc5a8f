"""From scripts and a table of labels to the examples that the network learns from."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack
from sklearn.utils.extmath import randomized_svd

from story2vec.arrays import Arrays, IntArray
from story2vec.config.encoder import EncoderSettings
from story2vec.corpus.reading import Sources, read_corpus
from story2vec.encoder.bags import NODE_BAGS
from story2vec.encoder.examples import VERSIONS, training_graphs, unpack_version, used_words
from story2vec.encoder.fitting import Example, graph_data
from story2vec.encoder.labels import PartLabels
from story2vec.encoder.runtime import CharacterEncoder
from story2vec.encoder.tokens import keys_of
from story2vec.encoder.words import WordVectors, tf_idf
from story2vec.errors import UnsupportedCorpusError
from story2vec.metadata.catalog import Entry
from story2vec.models.story import Stage
from story2vec.progress import log, some
from story2vec.readers import Aliases, Location


class Dataset(NamedTuple):
    """An example for each story, the parts that their labels give, and the word vectors behind their inputs."""

    examples: list[Example]
    parts: list[str]
    words: WordVectors


def read_dataset(scripts: Sources, labels: Sequence[Location], settings: EncoderSettings, aliases: Aliases) -> Dataset:
    """Read the scripts, and with `word_vectors=corpus` read them once before for their vocabulary."""
    table = PartLabels(labels) if labels else None

    def read(stage: Stage) -> tuple[list[Entry], list[Arrays]]:
        stories = read_corpus(scripts, [stage], aliases=aliases, workers=settings.workers, cache=False).stories
        return [Entry(story.id, story.title) for story in stories], [story.features[stage] for story in stories]

    shipped = CharacterEncoder.shipped().words if settings.word_vectors == "shipped" else None
    keys = shipped.keys if shipped else _vocabulary(read(Stage.of(used_words))[1], settings.vocabulary)
    stories, graphs = read(Stage.of(training_graphs, keys=keys.tobytes()))
    if unread := [story.id for story, arrays in zip(stories, graphs, strict=True) if not len(arrays["whole/words"])]:
        advice = "For another language than English, set word_vectors=corpus." if shipped else ""
        log.warning("The vocabulary has too few of the words of %s, so only networks count. %s", some(unread), advice)
    words = shipped or _word_vectors(graphs, keys, settings)

    labelled, parts = {}, []
    if table:
        labelled = table.match(stories, [dict(arrays["cues"].tolist()) for arrays in graphs])
        given = {part for story in labelled.values() for held in story.parts.values() for part in held}
        parts = [part for part in dict.fromkeys(label.part for label in table.rows) if part in given]
    people: defaultdict[tuple[str, str], int] = defaultdict(count().__next__)
    examples = []
    for story, arrays in zip(stories, graphs, strict=True):
        data, known = {}, labelled.get(story.id)
        for name in VERSIONS:
            if version := unpack_version(arrays, name):
                held = [known.parts.get(who, ()) for who in version.names] if known else None
                numbers = [people[story.id, who] for who in version.names]
                inputs = words.inputs(version.graph) | {"gender_odds": version.gender_odds}
                data[name] = graph_data(inputs, numbers, held, parts)
        examples.append(Example(story.id, arrays["whole/names"].tolist(), data, known.repeats if known else 1))
        arrays.clear()  # The bags of a whole corpus are large, and are no longer needed.
    return Dataset(examples, parts, words)


def _vocabulary(used: list[Arrays], size: int) -> IntArray:
    """The words that most scripts use. A word of one script alone is never kept, so an encoder gives none away."""
    keys, users = np.unique(np.concatenate([story["keys"] for story in used]), return_counts=True)
    order = np.argsort(-users, kind="stable")[:size]
    # "I" is always a capital, so `used_words` leaves it out.
    return np.union1d(keys[order[users[order] > 1]], keys_of(["I"]))


def _word_vectors(graphs: list[Arrays], keys: IntArray, settings: EncoderSettings) -> WordVectors:
    """Latent semantic analysis of the characters' bags in whole scripts, leaving out the smallest bags."""
    wholes = [version for arrays in graphs if (version := unpack_version(arrays, "whole"))]
    blocks = []
    for names, graph, _ in wholes:
        all_bags = csr_array(graph.bags, (len(graph.bags.indptr) - 1, len(keys)))
        blocks.append(all_bags[: len(names) * len(NODE_BAGS)])
    bags = vstack(blocks, format="csr")
    if not bags.nnz:
        raise UnsupportedCorpusError("the scripts share too few words to learn from. Give more, in one language.")
    idf = np.log((bags.shape[0] + 2) / (np.bincount(bags.indices, minlength=len(keys)) + 1)).astype(np.float32)
    lengths = np.diff(bags.indptr)
    bags.data = tf_idf(bags, idf)
    rows = bags[lengths >= np.median(lengths[lengths > 0]) / 2]
    axes = randomized_svd(rows, settings.word_dimensions, n_iter=3, random_state=settings.seed)[2].T
    scales = np.abs(axes).max(axis=1).clip(min=1e-9) / 127
    return WordVectors(keys, idf, np.rint(axes / scales[:, None]).astype(np.int8), scales.astype(np.float32))
