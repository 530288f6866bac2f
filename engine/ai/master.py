"""Master: plays the move after which its network gives it the best chance to win."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from random import Random

from engine.ai.features import describe
from engine.ai.network import Network
from engine.moves import Move
from engine.view import View

# Hoarding cards wins deals but makes them drag. So Master draws or keeps a card by choice only
# while its hand is smaller than this, only for this many rounds, and only for a gain this large.
HOARD_BELOW = 13
HOARD_ROUNDS = 50
HOARD_GAIN = 0.015


@cache
def shipped_network() -> Network:
    with files(__package__).joinpath("master.npz").open("rb") as file:
        return Network.load(file)  # type: ignore[arg-type]


def candidates(view: View) -> tuple[Move, ...]:
    """The legal moves that Master allows itself."""
    held = len(view.hand) - view.deciding
    may_hoard = held < HOARD_BELOW and len(view.history) < HOARD_ROUNDS * len(view.counts)
    if may_hoard or view.debt:
        return view.moves
    return tuple(move for move in view.moves if move.card) or view.moves


def preferred(view: View, chances: Mapping[Move, float], reluctance: float = HOARD_GAIN) -> Move:
    """The move with the best chance. To draw or pass by choice it must gain `reluctance`."""
    return max(
        chances, key=lambda move: chances[move] - (0 if move.card or view.debt else reluctance)
    )


def best_move(view: View, network: Network) -> tuple[Move, float]:
    """The move, and the chance to win after it."""
    moves = candidates(view)
    chances = dict(zip(moves, network.chances(describe(view, moves)), strict=True))
    move = preferred(view, chances)
    return move, chances[move]


def master(view: View, rng: Random) -> Move:
    return best_move(view, shipped_network())[0]
