"""Master: plays the move after which its network gives it the best chance to win."""

from functools import cache
from importlib.resources import files
from random import Random

from engine.ai.features import describe
from engine.ai.network import Network
from engine.moves import Move
from engine.view import View

# Hoarding cards wins deals but makes them drag, so Master draws or keeps a card by choice only
# while its hand is smaller than this, and only in the first rounds.
HOARD_BELOW = 11
HOARD_ROUNDS = 24


@cache
def shipped_network() -> Network:
    with files(__package__).joinpath("master.npz").open("rb") as file:
        return Network.load(file)  # type: ignore[arg-type]


def candidates(view: View) -> tuple[Move, ...]:
    """The legal moves that Master allows itself."""
    may_hoard = len(view.hand) - view.deciding < HOARD_BELOW and len(
        view.history
    ) < HOARD_ROUNDS * len(view.counts)
    if may_hoard or view.debt:
        return view.moves
    return tuple(move for move in view.moves if move.card) or view.moves


def best_move(view: View, network: Network) -> Move:
    moves = candidates(view)
    chances = network.chances(describe(view, moves))
    return moves[chances.index(max(chances))]


def master(view: View, rng: Random) -> Move:
    return best_move(view, shipped_network())
