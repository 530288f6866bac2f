"""Gradient descent on the network: Adam on the cross-entropy of its win chances."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from engine.ai.network import INPUTS, Array, Network, as_numbers
from tools.train.examples import Example

_HIDDEN = (192, 48)
_BATCH = 1024


def random_network(seed: int) -> Network:
    rng = np.random.default_rng(seed)
    arrays = []
    for inputs, outputs in pairwise((INPUTS, *_HIDDEN, 1)):
        arrays += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
    return Network([array.astype(np.float32) for array in arrays])


def widened(network: Network) -> Network:
    """A copy with zero weights for the features that were added since it was trained."""
    first, *rest = network.arrays
    first = np.pad(first, ((0, INPUTS - len(first)), (0, 0)))
    return Network([first, *(array.copy() for array in rest)])


def gradients(network: Network, numbers: NDArray[np.uint8], targets: Array) -> list[Array]:
    *layers, chances = network.activations(numbers)
    error = (chances - targets[:, None]) / len(numbers)
    found = []
    for depth in reversed(range(len(layers))):
        found += [error.sum(axis=0), layers[depth].T @ error]
        if depth:
            error = (error @ network.arrays[2 * depth].T) * (layers[depth] > 0)
    return found[::-1]


@dataclass
class Optimizer:
    """Changes its network in place."""

    network: Network
    means: list[Array]
    squares: list[Array]
    steps: int = 0

    @staticmethod
    def of(network: Network) -> "Optimizer":
        means, squares = ([np.zeros_like(array) for array in network.arrays] for _ in range(2))
        return Optimizer(network, means, squares)

    def learn(self, examples: Sequence[Example], rate: float, rng: np.random.Generator) -> None:
        """Go through the examples once, in a random order."""
        numbers = as_numbers([example.row for example in examples])
        targets = np.array([example.target for example in examples], np.float32)
        for batch in np.array_split(rng.permutation(len(examples)), len(examples) // _BATCH or 1):
            self._step(gradients(self.network, numbers[batch], targets[batch]), rate)

    def _step(self, found: list[Array], rate: float) -> None:
        self.steps += 1
        step = rate * (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for array, gradient, mean, square in zip(
            self.network.arrays, found, self.means, self.squares, strict=True
        ):
            # The tiny terms keep unused inputs out of the subnormal floats, which are slow.
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.001 * (gradient * gradient - square) + 1e-20
            array -= step * mean / (np.sqrt(square) + 1e-8)
