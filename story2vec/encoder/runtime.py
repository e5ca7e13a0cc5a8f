"""A trained encoder, which runs without PyTorch."""

import hashlib
import json
import os
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import Any, Self

import numpy as np

from story2vec.arrays import Arrays, FloatArray, IntArray
from story2vec.encoder.calibration import DICTION_DIMENSIONS, Calibration
from story2vec.encoder.cast import Cast
from story2vec.encoder.children import without_child_romance
from story2vec.encoder.gender import gender_log_odds
from story2vec.encoder.graph import cast_graph, edges_of
from story2vec.encoder.reading import Reading
from story2vec.encoder.words import WordVectors, what_they_say
from story2vec.errors import FileError, Story2VecError, UnsupportedStoryError
from story2vec.files.text import read_bytes
from story2vec.files.writing import replacing
from story2vec.script import Script

FEATURE_VERSION = 1
"""The version of the graph that an encoder reads. Saved models hold their encoders, so a change needs a migration."""
SIGNATURE = rb"PK.{28}character-encoder\.npy"
MANIFEST = "character-encoder"


class CharacterEncoder:
    """Gives a script's main characters their vectors and dramatic parts.

    Get one from `shipped`, `load` or `train_encoder`.

    Attributes:
        content: The bytes of its file, which is an archive of plain arrays.
        parts: The parts that it learned.
        settings: Those that it was trained with.
        losses: Each loss of its training, by epoch.
    """

    def __init__(self, content: bytes) -> None:
        self.content = content
        self._arrays = np.lib.npyio.NpzFile(BytesIO(content))
        manifest = json.loads(self._arrays[MANIFEST].tobytes())
        if manifest["feature_version"] != FEATURE_VERSION:
            raise Story2VecError("a newer story2vec trained this character encoder. Upgrade story2vec.")
        self.parts: tuple[str, ...] = tuple(manifest["parts"])
        self.settings: dict[str, Any] = manifest["settings"]
        self.losses: dict[str, list[float]] = manifest["losses"]
        self._calibrations = [Calibration(*values) for values in manifest["calibrations"]]

    @classmethod
    def build(cls, words: WordVectors, network: bytes, manifest: Mapping[str, Any]) -> Self:
        """Pack the results of training as an encoder.

        Args:
            words: Its word vectors.
            network: Its graph network, in ONNX.
            manifest: Its parts, settings, losses and calibrations.

        Returns:
            The encoder.
        """
        packed = {MANIFEST: json.dumps({"feature_version": FEATURE_VERSION, **manifest}).encode(), "network": network}
        arrays: Arrays = {name: np.frombuffer(data, np.uint8) for name, data in packed.items()}
        arrays |= {"keys": words.keys, "idf": words.idf, "codes": words.codes, "scales": words.scales}
        np.savez_compressed(content := BytesIO(), allow_pickle=False, **arrays)
        return cls(content.getvalue())

    @staticmethod
    @cache
    def shipped() -> "CharacterEncoder":
        """The built-in encoder, which learned from English screenplays and model-labelled parts.

        Returns:
            The one shared instance.
        """
        return encoder_of((files(__package__) / "english.npz").read_bytes())

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "CharacterEncoder":
        """Read what `save` wrote.

        Args:
            path: The file.

        Returns:
            The encoder.
        """
        content = read_bytes(path)
        try:
            encoder = encoder_of(content)
            _ = encoder.words, encoder._session  # Both are lazy, and damage to them should show now.
        except Story2VecError:
            raise
        except Exception as error:  # Damage shows as any of a dozen errors in json, zipfile and ONNX Runtime.
            raise FileError(path, "it is not a character encoder. Make one with `story2vec train-encoder`.") from error
        return encoder

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as one file.

        Args:
            path: The file to write.
        """
        with replacing(path, SIGNATURE) as draft:
            draft.write_bytes(self.content)

    @cached_property
    def words(self) -> WordVectors:
        """Its vocabulary and word vectors."""
        return WordVectors(*(self._arrays[name] for name in ("keys", "idf", "codes", "scales")))

    @property
    def dimensions(self) -> int:
        """The length of a character's vector as a model stores it."""
        diction = min(self.words.codes.shape[1], DICTION_DIMENSIONS)
        return int(self.settings["dimensions"]) + diction + len(self.parts) + 1

    def calibration(self, read_words: bool) -> Calibration:
        """How the network's outputs become probabilities and scores.

        Args:
            read_words: Whether the script's words were read, or only its network.

        Returns:
            The calibration for that kind of script.
        """
        return self._calibrations[read_words]

    def encode(self, script: Script) -> Cast:
        """Encode the twelve characters with the most speeches. Only their genders depend on their names.

        Args:
            script: Any script.

        Returns:
            Their names, predicted parts, genders and vectors.
        """
        reading = Reading(script)
        (logits, identity, _), inputs = self._run(reading)
        read_words = bool(inputs["mentions"].any())
        calibration = self.calibration(read_words)
        odds = gender_log_odds(reading)
        vectors = calibration.vectors(logits, identity, what_they_say(inputs["words"]), odds.nameless * read_words)
        chances = without_child_romance(calibration.probabilities(logits, reading.staginess), self.parts, reading)
        stated = dict(script.sexes)
        return Cast(
            reading.names,
            reading.speech_counts,
            [stated.get(name, gender) for name, gender in zip(reading.names, odds.genders(), strict=True)],
            [name in stated for name in reading.names],
            self.parts,
            chances[:, :-1].astype(np.float16),
            _quantised(vectors),
            read_words,
            calibration,
        )

    def liking(self, script: Script) -> tuple[list[str], FloatArray]:
        """Predict who is on whose side.

        Args:
            script: Any script.

        Returns:
            The main characters' names, and the (characters, characters) log-odds that two are on the same side.
        """
        reading = Reading(script)
        log_odds = np.zeros((reading.size, reading.size))
        log_odds[tuple(edges_of(reading.size))] = self._run(reading)[0][2]
        return reading.names, (log_odds + log_odds.T) / 2

    def _run(self, reading: Reading) -> tuple[list[FloatArray], Arrays]:
        """The network's three outputs, and the inputs that gave them."""
        if not reading.size:
            raise UnsupportedStoryError("nobody speaks in it.")
        graph = cast_graph(reading, self.words.keys)
        inputs = self.words.inputs(graph, self.settings["reads"])
        wanted = {node.name: inputs[node.name] for node in self._session.get_inputs()}
        return self._session.run(None, wanted), inputs

    @cached_property
    def _session(self) -> Any:
        # ONNX Runtime reports its use to its maker unless it is told not to before it loads.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 3
        return onnxruntime.InferenceSession(self._arrays["network"].tobytes(), options, ["CPUExecutionProvider"])

    @cached_property
    def digest(self) -> str:
        """A hash of its content, which names it in the cache."""
        return hashlib.sha256(self.content).hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CharacterEncoder) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<CharacterEncoder {self.digest}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Workers have the shipped encoder already, and open any other once."""
        return (CharacterEncoder.shipped, ()) if self == self.shipped() else (encoder_of, (self.content,))


@lru_cache(maxsize=4)
def encoder_of(content: bytes) -> CharacterEncoder:
    """The encoder in a file's bytes. Each process opens it once, however many models and jobs hold a copy."""
    return CharacterEncoder(content)


def _quantised(vectors: FloatArray) -> IntArray:
    return np.rint(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)


def find_parts(script: Script | str | os.PathLike[str], encoder: CharacterEncoder | None = None) -> Cast:
    """A story's twelve main characters, with their predicted parts, their genders and their vectors.

    Args:
        script: A script or its path.
        encoder: One of your own, in place of the built-in one.

    Returns:
        The cast. Its `characters` are rows to read, and its `vectors` are for comparing.
    """
    if not isinstance(script, Script):
        from story2vec.networks.series import read_story

        script = read_story(script)
    return (encoder or CharacterEncoder.shipped()).encode(script)
