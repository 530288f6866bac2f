"""Plays deals with a network, and turns its decisions into examples to learn from by TD(λ)."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from engine import Move, View
from engine.ai.features import describe
from engine.ai.levels import decide, needs_call, winning_move, without_call
from engine.ai.master import candidates, preferred
from engine.ai.network import Network
from engine.moves import CALL
from tests.support.rules import random_deal
from tools.train import mix

LAMBDA = 0.7
_RANDOM_MOVES = 0.03


class Example(NamedTuple):
    row: bytes  # the position after a move, from `describe`
    target: float  # what the network should have forecast for it


class Decision(NamedTuple):
    move: Move
    row: bytes
    best_chance: float  # the forecast for the best move, whether or not it was made
    explored: bool  # another move was made, picked by lot


def play_deal(network: Network, reluctance: float, seed: str) -> list[Example]:
    """The examples from one deal of the mix. `reluctance` is as in `master.preferred`."""
    rng = Random(seed)
    rules = mix.pick_rules(rng)
    players = mix.pick_players(rules, rng)
    deal = random_deal(rules, len(players), rng)
    decisions: list[list[Decision]] = [[] for _ in players]
    while not deal.over:
        view = deal.view(deal.turn)
        if strategy := players[deal.turn]:
            deal = deal.after(decide(view, strategy, rng))
            continue
        decision = _decide(without_call(view), network, reluctance, rng)
        decisions[deal.turn].append(decision)
        if needs_call(view, decision.move):
            deal = deal.after(CALL)
        deal = deal.after(decision.move)
    return [
        example
        for seat, own in enumerate(decisions)
        for example in examples_from(own, won=seat == deal.winner)
    ]


def examples_from(decisions: Sequence[Decision], *, won: bool) -> Iterator[Example]:
    """One seat's examples, the last first. An outcome says nothing of moves before a random one."""
    target = float(won)
    for decision in reversed(decisions):
        yield Example(decision.row, target)
        kept = 0 if decision.explored else LAMBDA
        target = kept * target + (1 - kept) * decision.best_chance


def _decide(view: View, network: Network, reluctance: float, rng: Random) -> Decision:
    if won := winning_move(view):
        return Decision(won, describe(view, [won])[0], best_chance=1, explored=False)
    moves = candidates(view)
    rows = dict(zip(moves, describe(view, moves), strict=True))
    chances = dict(zip(moves, network.chances(list(rows.values())), strict=True))
    best = preferred(view, chances, reluctance)
    # Any legal move may be tried, since the coach has to judge those that Master never makes.
    move = rng.choice(view.moves) if rng.random() < _RANDOM_MOVES else best
    row = rows.get(move) or describe(view, [move])[0]
    return Decision(move, row, chances[best], explored=move != best)
