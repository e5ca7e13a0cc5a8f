"""Story2Vec as an estimator."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.corpus.story import Story
from story2vec.errors import Story2VecError
from story2vec.models.published.examples import choose_vocabulary, make_examples, role_features
from story2vec.models.published.inference import infer
from story2vec.models.published.simd import zero_table
from story2vec.models.published.training import Descent, Weights, choose_backend, noise_table, run_epochs
from story2vec.models.seeds import RandomStateLike, draw_seed
from story2vec.models.story import Stage
from story2vec.models.view import View
from story2vec.roles.neighbourhoods import OCCURRENCES

VARIANTS = ("flow", "denouement", "unified")
MAX_AUTOMATIC_EPOCHS = 1000
DIVERGED = 100.0
"""No coordinate of a sound run comes near this."""


class Story2Vec(View):
    """Story vectors learned by predicting social roles (Lee and Jung, 2020).

    `flow` predicts each role from the story and the role's temporal-radial neighbourhood (PV-DM),
    `denouement` predicts the last scene's roles from the story alone (PV-DBOW), and `unified` does
    one and then the other for each story. The defaults are a faster form of the method, and
    `experiment=paper` has the paper's. The training stories are embedded like any other once
    training ends, so `fit_transform` and `transform` agree.

    Args:
        variant: `flow`, `denouement` or `unified`.
        dimensions: The length of a vector.
        epochs: Passes over the stories in training, and over one story when it is embedded.
        min_steps: Add epochs, up to 1,000 in all, until the average story has had about this many
            updates. Short stories then learn as much as long ones.
        learning_rate: The first step's size. It falls linearly to zero.
        negatives: Negative samples for each example.
        depth: Rounds of relabelling.
        centrality: The `mean` of weighted degree, closeness and betweenness, or the `degree` alone.
        scene_window: How many scenes a neighbourhood reaches each way.
        degree_window: How many degrees it reaches each way.
        occurrences: Predict a role at its `first` occurrence in a story, or at `every` one, as the paper does.
        averaging: Add the story to the mean of the `neighbours`, or take one mean of `all`, as the paper does.
        initial_length: About how long a role's random vector is at the start. Short vectors leave less
            of the seed in the result, but need more steps to grow.
        max_roles: How many of the most widespread roles get a vector. None keeps them all.
        backend: `numba`, `torch`, or `auto` for Numba on the CPU and PyTorch elsewhere.
        device: The PyTorch device to train on.
        network: The arguments of `extract_network`.
        random_state: An integer, a `RandomState` or None, as in scikit-learn.

    Attributes:
        vocabulary_: (roles,) the hashes that have a vector, sorted.
        counts_: (roles,) how many examples predict each.
        inputs_, outputs_: (roles, dimensions) a role's vector as a neighbour and as the one predicted.
        epochs_: How many epochs ran.
        loss_curve_: (epochs_,) the mean loss of an example in each epoch of training.
        seed_: The seed that training used and that `transform` uses again.
    """

    def __init__(
        self,
        variant: str = "unified",
        *,
        dimensions: int = 128,
        epochs: int = 10,
        min_steps: int = 0,
        learning_rate: float = 0.2,
        negatives: int = 5,
        depth: int = 2,
        centrality: str = "mean",
        scene_window: int = 1,
        degree_window: int = 1,
        occurrences: str = "first",
        averaging: str = "neighbours",
        initial_length: float = 1.0,
        max_roles: int | None = 50_000,
        backend: str = "auto",
        device: str = "cpu",
        network: dict[str, Any] | None = None,
        random_state: RandomStateLike = 0,
    ) -> None:
        self.variant = variant
        self.dimensions = dimensions
        self.epochs = epochs
        self.min_steps = min_steps
        self.learning_rate = learning_rate
        self.negatives = negatives
        self.depth = depth
        self.centrality = centrality
        self.scene_window = scene_window
        self.degree_window = degree_window
        self.occurrences = occurrences
        self.averaging = averaging
        self.initial_length = initial_length
        self.max_roles = max_roles
        self.backend = backend
        self.device = device
        self.network = network
        self.random_state = random_state

    def stages(self) -> tuple[Stage, ...]:
        if self.variant not in VARIANTS:
            raise Story2VecError(f"variant must be one of {', '.join(VARIANTS)}, not {self.variant!r}.")
        if self.averaging not in ("neighbours", "all"):
            raise Story2VecError(f"averaging must be neighbours or all, not {self.averaging!r}.")
        if self.occurrences not in OCCURRENCES:
            raise Story2VecError(f"occurrences must be first or every, not {self.occurrences!r}.")
        self.check_ranges(
            dimensions=(1, 4096),
            epochs=(1, 100_000),
            min_steps=(0, 10**9),
            learning_rate=(1e-6, 1.0),
            negatives=(1, 100),
            depth=(0, 10),
            scene_window=(0, 100),
            degree_window=(0, 10),
            initial_length=(1e-6, 10),
            max_roles=(4, 10**9),
        )
        names = ("depth", "centrality", "scene_window", "degree_window", "occurrences")
        settings = {name: getattr(self, name) for name in names}
        return (Stage.on_network(role_features, self.network, **settings),)

    def learn(self, stories: Sequence[Story]) -> FloatArray:
        (stage,) = self.stages()
        features = [story.features[stage] for story in stories]
        self.vocabulary_ = choose_vocabulary(features, self.variant, self.max_roles)
        self.seed_ = draw_seed(self.random_state)
        random = np.random.default_rng(int(self.seed_))
        with ThreadPoolExecutor(1) as thread:
            weights = thread.submit(self._initial_weights, len(stories), random)
            examples = make_examples(features, self.variant, self.vocabulary_)
        self.counts_ = np.bincount(examples.roles, minlength=len(self.vocabulary_))
        needed = round(self.min_steps * len(stories) / len(examples.roles))
        self.epochs_ = max(self.epochs, min(needed, MAX_AUTOMATIC_EPOCHS))

        descent = self._descent()
        backend = choose_backend(self.backend, self.device, weights.result(), examples, descent.flat_mean)
        self.loss_curve_ = run_epochs(backend, examples, descent, random)
        trained, self.inputs_, self.outputs_ = backend.weights()
        if not np.abs(trained).max() < DIVERGED:
            raise Story2VecError(f"training diverged. Lower learning_rate from {self.learning_rate}.")
        return infer(self.inputs_, self.outputs_, examples, len(stories), descent, int(self.seed_))

    def embed(self, stories: Sequence[Story]) -> FloatArray:
        """The same descent with the roles' vectors held still, from the same random numbers for every story."""
        (stage,) = self.stages()
        features = [story.features[stage] for story in stories]
        examples = make_examples(features, self.variant, self.vocabulary_)
        return infer(self.inputs_, self.outputs_, examples, len(stories), self._descent(), int(self.seed_))

    def _descent(self) -> Descent:
        noise = noise_table(self.counts_)
        return Descent(noise, self.negatives, self.epochs_, self.learning_rate, self.averaging == "all")

    def _initial_weights(self, story_count: int, random: np.random.Generator) -> Weights:
        outputs = zero_table(len(self.vocabulary_), self.dimensions)
        random.random(dtype=np.float32, out=outputs)
        outputs -= 0.5
        outputs *= self.initial_length * (12 / self.dimensions) ** 0.5  # Each coordinate's variance was 1/12.
        inputs = zero_table(0 if self.variant == "denouement" else len(outputs), self.dimensions)
        inputs.fill(0)  # Its pages are mapped now, in this thread, and not during the descent.
        return Weights(zero_table(story_count, self.dimensions), inputs, outputs)
