"""The compiled simulator in c/, which plays training deals dozens of times faster than the
engine. It needs a C compiler, and is no part of the bot."""

import ctypes
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from engine.ai import master
from engine.ai.features import LIMITS
from engine.ai.network import Array, Network

HIDDEN = (192, 48)

_LIMITS = np.array(LIMITS, np.int32)
_LESSONS_A_DEAL = 150  # room for several times the average


@dataclass(frozen=True)
class Curiosity:
    random_moves: float = 0.0  # the share of the learner's moves that are picked by lot
    # A bonus for drawing by choice. One such draw only does harm and a run of them wins, so
    # without it a young network learns never to try.
    appetite: float = 0.0
    trust: float = 0.7  # the λ of TD(λ)


@dataclass(frozen=True)
class Batch:
    rows: np.ndarray
    targets: Array
    winners: np.ndarray
    turns: np.ndarray


class _Manner(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_int32) for name in ("hoard_below", "hoard_rounds")),
        *((name, ctypes.c_float) for name in ("random_moves", "appetite", "trust")),
    ]


@cache
def library() -> ctypes.CDLL:
    sizes = {"FEATURES": len(LIMITS), "WIDE": HIDDEN[0], "NARROW": HIDDEN[1]}
    with TemporaryDirectory() as folder:
        built = Path(folder, "simulator.so")
        # Without fused multiply-adds, the features round exactly as they do in Python.
        flags = ["-O3", "-march=native", "-ffp-contract=off", "-Wall", "-shared", "-fPIC"]
        flags += [f"-D{name}={size}" for name, size in sizes.items()]
        source = Path(__file__).with_name("c") / "simulator.c"
        subprocess.run(["cc", *flags, "-o", built, source, "-lm"], check=True)
        return ctypes.CDLL(str(built))


def frozen(network: Network) -> list[np.ndarray]:
    """A copy in the simulator's form, which further learning leaves alone."""
    first, *rest = network.arrays
    features = np.split(first, np.cumsum(LIMITS)[:-1])
    sums = np.concatenate([weights.cumsum(axis=0) for weights in features])
    return [_LIMITS, sums, *(array.copy() for array in rest)]


def play(
    setups: np.ndarray,
    seed: int,
    networks: list[list[np.ndarray]],
    curiosity: Curiosity,
    trace: np.ndarray | None = None,
) -> Batch:
    """The first of the `frozen` networks is the learner. Other threads run meanwhile."""
    room = 2000 + _LESSONS_A_DEAL * len(setups)
    rows, targets = np.empty((room, len(LIMITS)), np.uint8), np.empty(room, np.float32)
    outcomes = np.zeros((len(setups), 2), np.int32)
    pointers = np.array([[array.ctypes.data for array in net] for net in networks], np.uintp)
    manner = _Manner(master.HOARD_BELOW, master.HOARD_ROUNDS, *vars(curiosity).values())
    lessons = library().play(
        setups.ctypes,
        len(setups),
        ctypes.c_uint64(seed),
        pointers.ctypes,
        ctypes.byref(manner),
        rows.ctypes,
        targets.ctypes,
        room,
        outcomes.ctypes,
        None if trace is None else trace.ctypes,
    )
    return Batch(rows[:lessons], targets[:lessons], *outcomes.T)
