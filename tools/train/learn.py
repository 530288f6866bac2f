"""Gradient descent on the network: Adam on the cross-entropy of its win chances."""

from itertools import pairwise

import numpy as np

from engine.ai.network import INPUTS, Array, Network
from tools.train.simulator import HIDDEN

_BATCH = 1024


def fresh_network(rng: np.random.Generator) -> Network:
    arrays = []
    for inputs, outputs in pairwise((INPUTS, *HIDDEN, 1)):
        arrays += [rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)]
    return Network([array.astype(np.float32) for array in arrays])


def gradients(network: Network, rows: np.ndarray, targets: Array) -> list[Array]:
    *layers, chances = network.activations(rows)
    error = (chances - targets[:, None]) / len(rows)
    found = []
    for depth in reversed(range(len(layers))):
        found += [error.sum(axis=0), layers[depth].T @ error]
        if depth:
            error = (error @ network.arrays[2 * depth].T) * (layers[depth] > 0)
    return found[::-1]


class Learner:
    def __init__(self, seed: list[int]) -> None:
        self.rng = np.random.default_rng(seed)
        self.network = fresh_network(self.rng)
        self.deals = 0
        self._means = [np.zeros_like(array) for array in self.network.arrays]
        self._squares = [np.zeros_like(array) for array in self.network.arrays]
        self._steps = 0

    def study(self, rows: np.ndarray, targets: Array, rate: float) -> None:
        for batch in np.array_split(self.rng.permutation(len(rows)), len(rows) // _BATCH or 1):
            found = gradients(self.network, rows[batch], targets[batch])
            self._steps += 1
            step = rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
            for array, gradient, mean, square in zip(
                self.network.arrays, found, self._means, self._squares, strict=True
            ):
                # The tiny terms keep unused inputs out of the subnormal floats, which are slow.
                mean += 0.1 * (gradient - mean) + 1e-20
                square += 0.001 * (gradient * gradient - square) + 1e-20
                array -= step * mean / (np.sqrt(square) + 1e-8)
