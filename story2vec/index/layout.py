"""How a model's stories, networks and ratings are laid out as named arrays."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from story2vec.arrays import ArrayMapping, Arrays, under
from story2vec.index.casts import cast_features
from story2vec.index.storage import pack_json, unpack_json
from story2vec.metadata.catalog import Catalog, Entry
from story2vec.models.story import Stage
from story2vec.models.terms import Term
from story2vec.models.text.lexicon import Bag
from story2vec.networks import CharacterNetwork

if TYPE_CHECKING:
    from story2vec.corpus.story import Story
    from story2vec.encoder.runtime import CharacterEncoder
    from story2vec.metadata.ratings import Ratings
    from story2vec.models.embedder import Embedder

EDGE_COLUMNS = {"scene": np.int32, "source": np.int16, "target": np.int16, "weight": np.float32}


def pack_catalog(entries: Iterable[Entry]) -> Arrays:
    return {"catalog": pack_json([[*entry[:4], dict(entry.extra)] for entry in entries])}


def unpack_catalog(arrays: ArrayMapping) -> Catalog:
    rows = unpack_json(arrays["catalog"])
    return Catalog([Entry(id, title, year, tuple(genres), extra) for id, title, year, genres, extra in rows])


def index_stages(model: "Embedder", config: Mapping[str, Any], encoder: "CharacterEncoder | None") -> tuple[Stage, ...]:
    """All the per-script work of a model: the network, the cast if it has an encoder, the counts, and its views'."""
    from story2vec.models.statistics import STATISTICS  # A query about a stored story needs no reader.

    return (network_stage(config), *([cast_stage(encoder)] if encoder else []), STATISTICS, *model.stages())


def network_stage(config: Mapping[str, Any]) -> Stage:
    return Stage.on_network(network_features, config["network"])


def cast_stage(encoder: "CharacterEncoder") -> Stage:
    return Stage.of(cast_features, encoder=encoder)


def network_features(network: CharacterNetwork) -> Arrays:
    """The per-script stage that gives one story's share of a model's `networks/` arrays."""
    from story2vec.index.saved_names import names_to_save

    cast = names_to_save(network)
    names = pack_json({"names": cast, "caveat": network.caveat} if network.caveat else cast)
    return {name: getattr(network, name).astype(kind) for name, kind in EDGE_COLUMNS.items()} | {
        "names": names,
        "sizes": np.array([[len(network.weight), len(names)]]),
        "directed": np.array([network.directed]),
    }


def pack_group(group: str, stories: Sequence["Story"], stage: Stage) -> Arrays:
    """The stories' arrays of one stage, joined end to end under the group's name."""
    parts = [story.features[stage] for story in stories]
    return {f"{group}/{name}": np.concatenate([part[name] for part in parts]) for name in parts[0]}


def unpack_network(packed: ArrayMapping) -> CharacterNetwork:
    """The network whose arrays `network_features` gave."""
    scene, source, target = (packed[name].astype(np.int64) for name in ("scene", "source", "target"))
    characters, caveat = unpack_names(packed["names"])
    weight, directed = packed["weight"].astype(np.float64), bool(packed["directed"][0])
    return CharacterNetwork(characters, scene, source, target, weight, directed, caveat)


def unpack_names(packed: np.ndarray) -> tuple[tuple[str, ...], str]:
    """A network's characters and its caveat."""
    saved = unpack_json(packed)
    return (tuple(saved["names"]), saved["caveat"]) if isinstance(saved, dict) else (tuple(saved), "")


def pack_bags(view: str, bags: Sequence[Bag]) -> Arrays:
    """Each story's words, from which its terms in that view follow."""
    pieces = [bag.packed() for bag in bags]
    return {f"words/{view}/bytes": np.concatenate(pieces), f"words/{view}/sizes": np.array(list(map(len, pieces)))}


def pack_terms(stories: Sequence[Mapping[str, Sequence[Term]]]) -> Arrays:
    """One piece of JSON a story, so that a query decodes only those that it shows."""
    compact = [{view: [t if t.basis else t.text for t in terms] for view, terms in own.items()} for own in stories]
    pieces = list(map(pack_json, compact))
    return {"terms/text": np.concatenate(pieces), "terms/sizes": np.array([len(piece) for piece in pieces])}


def unpack_terms(packed: np.ndarray) -> dict[str, list[Term]]:
    compact = unpack_json(packed)
    return {view: [Term(t) if isinstance(t, str) else Term(*t) for t in terms] for view, terms in compact.items()}


def pack_ratings(ratings: Sequence["Ratings"]) -> Arrays:
    columns = {
        f"ratings/{n}/{key}": getattr(rated, key) for n, rated in enumerate(ratings) for key in ("a", "b", "value")
    }
    return {"ratings": pack_json([rated.name for rated in ratings])} | columns


def unpack_ratings(arrays: ArrayMapping) -> list["Ratings"]:
    from story2vec.metadata.ratings import Ratings

    names = unpack_json(arrays["ratings"])
    return [Ratings(name, **under(f"ratings/{n}/", arrays), unmatched=0) for n, name in enumerate(names)]
