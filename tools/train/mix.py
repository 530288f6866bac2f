"""Whom the network meets in training, at which tables and under which rules."""

from collections.abc import Mapping
from random import Random
from typing import TypeVar

from engine import Move, Rules, RuleSet, View
from engine.ai.expert import expert
from engine.ai.levels import Strategy
from engine.ai.outcome import suit_lengths
from engine.ai.simple import beginner, easy, normal, textbook
from tests.support.rules import random_rules

T = TypeVar("T")


def hoarder(view: View, rng: Random) -> Move:
    """Draws by choice until it holds a long suit, and rather than spend a wild early."""
    move = expert(view, rng)
    others = min(count for seat, count in enumerate(view.counts) if seat != view.seat)
    longest = max(suit_lengths(view.hand, view.wild))
    building = longest < 5 and len(view.history) < 12 * len(view.counts)
    wasteful = move.named is not None and len(view.hand) > 2
    if (building or wasteful) and others > 2 and not (view.debt or view.laid):
        return next((move for move in view.moves if move.card is None), move)
    return move


# Each with its weight. None stands for the network itself, and for random house rules.
_PLAYERS: dict[Strategy | None, float] = {
    easy: 3,
    normal: 10,
    textbook: 14,
    beginner: 28,
    expert: 34,
    hoarder: 5,
    None: 6,
}
_RULES: dict[RuleSet | None, float] = {
    RuleSet.CLASSIC: 26,
    RuleSet.ACTION: 4,
    RuleSet.MAU_MAU: 7,
    RuleSet.SWITCH: 4,
    RuleSet.PARTY: 9,
    RuleSet.PESTEN: 10,
    RuleSet.HUIT: 9,
    RuleSet.BLACK_JACK: 14,
    RuleSet.COUNTDOWN: 8,
    None: 9,
}
_SEATS = {2: 66, 3: 8, 4: 19, 5: 2, 6: 3, 8: 1, 12: 0.6, 16: 0.4}
_ALL_ALIKE = 0.7  # the share of tables at which every opponent is the same player


def pick_rules(rng: Random) -> Rules:
    rule_set = _pick(_RULES, rng)
    return rule_set.rules if rule_set else random_rules(rng)


def pick_players(rules: Rules, rng: Random) -> list[Strategy | None]:
    """A player for each seat of a table that these rules can deal to. The network has seat 0."""
    seats = _pick({seats: weight for seats, weight in _SEATS.items() if rules.can_deal(seats)}, rng)
    if rng.random() < _ALL_ALIKE:
        return [None, *[_pick(_PLAYERS, rng)] * (seats - 1)]
    return [None, *(_pick(_PLAYERS, rng) for _ in range(seats - 1))]


def _pick(weights: Mapping[T, float], rng: Random) -> T:
    return rng.choices(list(weights), list(weights.values()))[0]
