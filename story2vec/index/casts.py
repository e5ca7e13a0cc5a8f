"""How a model keeps its character encoder, and each story's main characters."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from story2vec.arrays import ArrayMapping, Arrays
from story2vec.encoder.calibration import Calibration
from story2vec.encoder.cast import Cast
from story2vec.index.storage import pack_json, unpack_json
from story2vec.networks import CharacterNetwork, extract_network
from story2vec.script import Script

if TYPE_CHECKING:
    from story2vec.encoder.runtime import CharacterEncoder

BUILT_IN = "built-in"


def chosen_encoder(config: Mapping[str, Any]) -> "CharacterEncoder | None":
    """The encoder that the setting `encoder` names, for a new model."""
    from story2vec.encoder.runtime import CharacterEncoder

    if not (name := config["encoder"]):
        return None
    return CharacterEncoder.shipped() if name == BUILT_IN else CharacterEncoder.load(name)


def pack_encoder(encoder: "CharacterEncoder") -> Arrays:
    """The arrays of a model's own copy of its encoder, which it keeps so that its vectors outlast the release."""
    return {"encoder/content": np.frombuffer(encoder.content, np.uint8), "encoder/summary": pack_json(summary(encoder))}


def unpack_encoder(arrays: ArrayMapping) -> "CharacterEncoder | None":
    """The encoder that a model's arrays hold, if any."""
    if "encoder/content" not in arrays:
        return None
    from story2vec.encoder.runtime import encoder_of

    return encoder_of(arrays["encoder/content"].tobytes())


def summary(encoder: "CharacterEncoder") -> dict[str, Any]:
    """What `unpack_cast` needs of an encoder, so that reading a stored cast does not open it."""
    return {"parts": encoder.parts, "calibrations": [encoder.calibration(words) for words in (False, True)]}


def cast_features(script: Script | CharacterNetwork, encoder: "CharacterEncoder", to_save: bool = True) -> Arrays:
    """The per-script stage that gives one story's share of a model's `casts/` arrays. A bare network has no cast.

    With `to_save`, a name that may be a line of dialogue is replaced by a number.
    """
    from story2vec.index.saved_names import may_be_line, names_to_save

    if not isinstance(script, Script) or not any(script.speeches()):
        codes = np.zeros((0, encoder.dimensions), np.int8)
        return _packed(codes, np.zeros((0, len(encoder.parts)), np.float16), None)
    cast = encoder.encode(script)
    names = cast.names
    if to_save and any(map(may_be_line, names, cast.speeches)):
        network = extract_network(script)
        saved_as = dict(zip(network.characters, names_to_save(network), strict=True))
        names = [saved_as[name] for name in names]
    facts = [names, cast.speeches.tolist(), cast.genders, cast.is_stated, cast.read_words]
    return _packed(cast.codes, cast.probabilities, facts)


def _packed(codes: np.ndarray, probabilities: np.ndarray, facts: Any) -> Arrays:
    text = pack_json(facts)
    return {"codes": codes, "probabilities": probabilities, "text": text, "sizes": np.array([[len(codes), len(text)]])}


def unpack_cast(packed: ArrayMapping, encoder_summary: Mapping[str, Any]) -> Cast | None:
    """The cast in one story's `cast_features`, or None if it has none."""
    if (facts := unpack_json(packed["text"])) is None:
        return None
    names, speeches, genders, is_stated, read_words = facts
    return Cast(
        names,
        np.array(speeches),
        genders,
        is_stated,
        tuple(encoder_summary["parts"]),
        packed["probabilities"],
        packed["codes"],
        read_words,
        Calibration(*encoder_summary["calibrations"][read_words]),
    )
