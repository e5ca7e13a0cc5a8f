import numpy as np
import pytest
import torch
from torch.nn.functional import logsigmoid

from story2vec import Story2VecError
from story2vec.models.published import inference
from story2vec.models.published.examples import Examples
from story2vec.models.published.torch_backend import TorchBackend
from story2vec.models.published.training import Descent, NumbaBackend, Weights, draw_negatives, noise_table, run_epochs

# A flow example with three neighbours, one with one, and a denouement example with none.
EXAMPLES = Examples(np.int32([0, 1, 1]), np.int32([2, 0, 4]), np.int64([0, 3, 4, 4]), np.int32([0, 1, 2, 3]))
NEGATIVES = np.int32([[1, 1, 3], [0, 5, 2], [3, 2, 1]])  # with a repeat, and with the role itself
RATES = np.float32([0.3, 0.2, 0.1])
needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")


def random_weights():
    random = np.random.default_rng(0)
    return Weights(*(random.normal(0, 0.5, (rows, 19)).astype(np.float32) for rows in (2, 6, 6)))


def by_autograd(flat_mean):
    losses = []
    tables = stories, inputs, outputs = [
        torch.tensor(t, dtype=torch.float64, requires_grad=True) for t in random_weights()
    ]
    for k, role in enumerate(EXAMPLES.roles):
        neighbours = EXAMPLES.neighbours[EXAMPLES.starts[k] : EXAMPLES.starts[k + 1]]
        story, around = stories[EXAMPLES.stories[k]], inputs[neighbours]
        hidden = torch.vstack([story, around]).mean(0) if flat_mean else story + around.sum(0) / max(len(around), 1)
        loss = -logsigmoid(hidden @ outputs[role]) - sum(
            logsigmoid(-hidden @ outputs[n]) for n in NEGATIVES[k] if n != role
        )
        losses.append(loss.item())
        for table, gradient in zip(tables, torch.autograd.grad(loss, tables), strict=True):
            table.data -= RATES[k] * gradient
    return [table.detach().numpy() for table in tables], losses


@pytest.mark.parametrize(
    "device", [None, "cpu", pytest.param("cuda", marks=needs_cuda)], ids=["numba", "torch", "cuda"]
)
@pytest.mark.parametrize("flat_mean", [False, True])
def test_each_step_returns_the_loss_and_follows_its_gradient(device, flat_mean):
    arguments = random_weights(), EXAMPLES, flat_mean
    backend = TorchBackend(*arguments, device) if device else NumbaBackend(*arguments)
    losses = [backend.step(np.array([k]), NEGATIVES[k : k + 1], RATES[k : k + 1]) for k in range(3)]
    tables, expected_losses = by_autograd(flat_mean)
    np.testing.assert_allclose(losses, expected_losses, rtol=1e-5)
    for found, expected in zip(backend.weights(), tables, strict=True):
        np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize("scale", [30, np.inf, np.nan])
def test_scores_beyond_the_logistic_table_take_its_ends(scale):
    weights = Weights(np.float32([[scale]]), np.float32([[0]]), np.float32([[-1], [-2]]))
    example = Examples(np.int32([0]), np.int32([0]), np.int64([0, 0]), np.int32([]))
    loss = NumbaBackend(weights, example, False).step(np.arange(1), np.int32([[1]]), np.float32([0.5]))
    np.testing.assert_allclose(weights.stories, scale - 0.5, rtol=1e-6)
    assert loss == pytest.approx(30) if scale == 30 else not np.isfinite(loss)


def test_without_the_compiler_the_cause_is_named(monkeypatch):
    monkeypatch.setattr("numba.config.DISABLE_JIT", True)
    with pytest.raises(Story2VecError, match="NUMBA_DISABLE_JIT"):
        NumbaBackend(random_weights(), EXAMPLES, False).step(np.arange(3), NEGATIVES, RATES)


def test_no_batch_reads_from_the_device():
    # The meta device holds no data, so whatever would wait for a GPU fails on it.
    backend = TorchBackend(random_weights(), EXAMPLES, False, "meta")
    assert backend.queue(np.arange(3), NEGATIVES, RATES).is_meta


@pytest.mark.parametrize("flat_mean", [False, True])
@pytest.mark.parametrize(("round_size", "at_once"), [(3, 1), (1000, 16)])
def test_a_story_is_inferred_by_training_steps_that_move_no_role(round_size, at_once, flat_mean, monkeypatch):
    monkeypatch.setattr(inference, "ROUND_SIZE", round_size)
    monkeypatch.setattr(inference, "STORIES_AT_ONCE", at_once)
    descent, expected = Descent(np.arange(6, dtype=np.int32), 3, 4, 0.2, flat_mean), np.zeros((3, 19), np.float32)
    for own in ([0], [1, 2]):
        order = np.tile(own, 4)
        negatives = draw_negatives(descent, len(order), np.random.default_rng(7))
        rates = np.linspace(0.2, 0, len(order), endpoint=False, dtype=np.float32)
        for turn in np.arange(len(order))[:, None]:
            backend = NumbaBackend(random_weights()._replace(stories=expected), EXAMPLES, flat_mean)
            backend.step(order[turn], negatives[turn], rates[turn])
    found = inference.infer(*random_weights()[1:], EXAMPLES, 3, descent, 7)
    np.testing.assert_allclose(found, expected, atol=1e-6)
    assert found.any(axis=1).tolist() == [True, True, False]


def test_negatives_follow_the_unigram_to_three_quarters():
    shares = np.bincount(noise_table(np.array([1, 16, 81])))
    np.testing.assert_allclose(shares / shares.sum(), np.array([1, 8, 27]) / 36, atol=1e-3)


def test_an_epoch_keeps_each_story_whole_and_in_order():
    class Recorder:
        def step(self, order, negatives, rates):
            self.order, self.rates = order, rates
            return 30.0

    stories, seen = np.repeat(np.arange(5), [3, 1, 4, 2, 5]), Recorder()
    descent = Descent(np.arange(5), 2, 1, 0.2)
    assert run_epochs(seen, Examples(stories, stories, None, None), descent, np.random.default_rng(1)).tolist() == [2]
    visited = list(dict.fromkeys(stories[seen.order].tolist()))
    assert visited != sorted(visited)
    assert seen.order.tolist() == [k for story in visited for k in np.flatnonzero(stories == story)]
    assert np.all(np.diff(seen.rates) < 0)
