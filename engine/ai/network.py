"""A small value network: rows of `features.describe` in, win chances out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from engine.ai.features import LIMITS

Array = NDArray[np.float32]

# Each number n becomes the inputs n > 0, n > 1, ... up to its limit.
_THRESHOLDS = np.concatenate([np.arange(limit, dtype=np.uint8) for limit in LIMITS])
_SOURCES = np.repeat(np.arange(len(LIMITS)), LIMITS)
INPUTS = len(_THRESHOLDS)


@dataclass(frozen=True)
class Network:
    """Fully connected: rectified hidden layers, then one logistic output."""

    arrays: list[Array]  # each layer's weights, then its biases

    @staticmethod
    def load(file: BinaryIO) -> "Network":
        with np.load(file, allow_pickle=False) as stored:
            return Network([stored[name].astype(np.float32) for name in stored.files])

    def save(self, file: BinaryIO) -> None:
        np.savez(file, *(array.astype(np.float16) for array in self.arrays))

    def activations(self, numbers: NDArray[np.uint8]) -> list[Array]:
        """Every layer's values, from the inputs to the win chances."""
        layers = [(numbers.take(_SOURCES, axis=1) > _THRESHOLDS).astype(np.float32)]
        for weights, biases in zip(self.arrays[:-2:2], self.arrays[1:-2:2], strict=True):
            layers.append(np.maximum(layers[-1] @ weights + biases, 0))
        odds = layers[-1] @ self.arrays[-2] + self.arrays[-1]
        return [*layers, (1 + np.tanh(odds / 2)) / 2]

    def chances(self, rows: Sequence[bytes]) -> list[float]:
        chances: list[float] = self.activations(as_numbers(rows))[-1].ravel().tolist()
        return chances


def as_numbers(rows: Sequence[bytes]) -> NDArray[np.uint8]:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), len(LIMITS))
