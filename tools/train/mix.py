"""Whom the network meets in training, at which tables and under which rules.

A batch of deals is an array with a row for each: the `Setup` of c/deal.h. The learner has seat 0.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from engine import DrawRule, Move, Rules, View
from engine.ai.expert import expert
from engine.ai.levels import Strategy
from engine.ai.simple import easy, normal, suit_lengths, textbook
from engine.rules import SEATS, SWITCHES


def hoarder(view: View, rng: Random) -> Move:
    """Draws by choice until it holds a long suit, and rather than spend an eight early."""
    move = expert(view, rng)
    others = min(count for seat, count in enumerate(view.counts) if seat != view.seat)
    building = max(suit_lengths(view.hand, view.wild)) < 5 and len(view.history) < 12 * len(
        view.counts
    )
    wasteful = move.named is not None and len(view.hand) > 2
    if (building or wasteful) and others > 2 and not view.debt:
        return next((move for move in view.moves if move.card is None), move)
    return move


# A player is a place in this list, or after it the learner and then each rival network.
WRITTEN: list[Strategy] = [easy, normal, textbook, expert, hoarder]
LEARNER = len(WRITTEN)

_SHARES = [3, 16, 34, 28, 8, 6]  # of WRITTEN and the learner
_RIVAL_SHARE = 6
_TABLES = {2: 66, 3: 8, 4: 19, 5: 2, 6: 3, 8: 1, 12: 0.6, 16: 0.4}
_HOUSE_RULES = 0.2
_ALL_ALIKE = 0.7  # tables at which every opponent is the same player


def setup(rules: Rules, players: Sequence[int]) -> list[int]:
    seats = len(players)
    switches = [getattr(rules, name) for name in SWITCHES]
    row = [seats, list(DrawRule).index(rules.draw), *switches, rules.cards_each(seats), *players]
    return row + [0] * (SEATS[-1] - seats)


def explained(row: np.ndarray) -> tuple[Rules, list[int]]:
    """The reverse of `setup`."""
    seats, draw, *switches, cards_each = row[:7].tolist()
    chosen = dict(zip(SWITCHES, map(bool, switches), strict=True))
    return Rules(list(DrawRule)[draw], hand_size=cards_each, **chosen), row[7:][:seats].tolist()


def training_mix(rng: np.random.Generator, deals: int, rivals: int) -> np.ndarray:
    """Rivals are networks that were trained only to beat an earlier state of the learner."""

    def pick(shares: Sequence[float], *shape: int) -> np.ndarray:
        return rng.choice(len(shares), (deals, *shape), p=np.divide(shares, sum(shares)))

    seats = np.array(list(_TABLES))[pick(list(_TABLES.values()))]
    house = rng.random(deals) < _HOUSE_RULES
    draw = house * pick([3, 1, 1])
    switches = house[:, None] & (rng.random((deals, len(SWITCHES))) < [0.25, 0.7, 0.7, 0.7])
    resized = house & (seats <= 4) & (rng.random(deals) < 0.1)
    cards_each = np.where(resized, rng.integers(3, 11, deals), np.where(seats == 2, 7, 5))
    players = pick(_SHARES + [_RIVAL_SHARE] * rivals, SEATS[-1])
    players = np.where(rng.random((deals, 1)) < _ALL_ALIKE, players[:, :1], players)
    players[:, 0] = LEARNER
    return np.column_stack([seats, draw, switches, cards_each, players]).astype(np.int32)


def duel(rng: np.random.Generator, deals: int, rivals: int) -> np.ndarray:
    """A challenger's whole world: the standard game against one fixed network."""
    return np.array([setup(Rules(), [LEARNER, LEARNER + rivals])] * deals, np.int32)
