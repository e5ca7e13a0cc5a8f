"""The update step in PyTorch, by autograd over mini-batches, for any device."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag, logsigmoid

from story2vec.arrays import FloatArray, IntArray
from story2vec.errors import Story2VecError
from story2vec.models.published.examples import Examples
from story2vec.models.published.training import Weights

MAX_BATCH = 4096
MAX_STEPS_A_ROW = 4
"""A batch's steps for one vector are all taken from one point, so past this many they are scaled down to it."""


def usable_device(name: str) -> torch.device:
    """The device of that name, or an error that says why PyTorch cannot use it."""
    try:
        return torch.empty(1, device=name).device
    except (RuntimeError, AssertionError) as error:
        reason = str(error).splitlines()[0].rstrip(".")
        raise Story2VecError(f"device {name!r} cannot be used: {reason}. Train on the cpu instead.") from error


class TorchBackend:
    """Trains copies of `weights` on a device, with the loss that `Backend` gives."""

    def __init__(self, weights: Weights, examples: Examples, flat_mean: bool, device: str) -> None:
        self.device = usable_device(device)
        self.flat_mean = flat_mean
        self.story_vectors, self.inputs, self.outputs = map(self._tensor, weights)
        self.stories, self.roles, self.starts, self.neighbours = map(self._tensor, examples)
        self.sizes = np.diff(examples.starts)

    def step(self, order: IntArray, negatives: IntArray, rates: FloatArray) -> float:
        return float(self.queue(order, negatives, rates))

    def queue(self, order: IntArray, negatives: IntArray, rates: FloatArray) -> Tensor:
        """As `step`, but nothing is read back from the device, so the host never waits for a batch."""
        # Striding gives a batch about two examples of each story, and keeps each story's own order.
        batch_size = min(MAX_BATCH, 2 * len(self.story_vectors))
        batches = -(-len(order) // batch_size)
        turns = self._tensor(order), self._tensor(negatives), self._tensor(rates)
        loss = torch.zeros((), device=self.device)
        for first in range(batches):
            neighbour_count = int(self.sizes[order[first::batches]].sum())
            loss += self._descend(neighbour_count, *(tensor[first::batches] for tensor in turns))
        return loss

    def weights(self) -> Weights:
        return Weights(*(table.cpu().numpy() for table in (self.story_vectors, self.inputs, self.outputs)))

    def _descend(self, neighbour_count: int, batch: Tensor, negatives: Tensor, rates: Tensor) -> Tensor:
        stories, roles = self.stories[batch], self.roles[batch, None]
        sizes = self.starts[batch + 1] - self.starts[batch]
        offsets, owners = sizes.cumsum(0) - sizes, torch.repeat_interleave(sizes, output_size=neighbour_count)
        slots = torch.arange(len(owners), device=self.device) + (self.starts[batch] - offsets)[owners]
        neighbours, candidates = self.neighbours[slots], torch.cat([roles, negatives], dim=1)

        share = 1 / (sizes + 1 if self.flat_mean else sizes.clamp(min=1))[:, None]
        story_share = share if self.flat_mean else 1
        context = embedding_bag(neighbours.long(), self.inputs, offsets, mode="sum")
        hidden = story_share * self.story_vectors[stories] + share * context
        outputs = self.outputs[candidates].requires_grad_()
        scores = (outputs * hidden.requires_grad_()[:, None]).sum(dim=2)
        likelihood = logsigmoid(scores[:, 0]) + (logsigmoid(-scores[:, 1:]) * (negatives != roles)).sum(dim=1)
        hidden_step, output_steps = torch.autograd.grad(rates @ likelihood, (hidden, outputs))

        _move(self.story_vectors, stories, story_share * hidden_step)
        _move(self.inputs, neighbours, (share * hidden_step)[owners])
        _move(self.outputs, candidates.flatten(), output_steps.flatten(end_dim=1))
        return -likelihood.detach().sum()

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.device)


def _move(table: Tensor, rows: Tensor, steps: Tensor) -> None:
    rows = rows.long()
    # `bincount` would ask the device for the largest row.
    uses = table.new_zeros(len(table)).index_add_(0, rows, table.new_ones(len(rows)))
    table.index_add_(0, rows, steps * (MAX_STEPS_A_ROW / uses[rows]).clamp(max=1)[:, None])
