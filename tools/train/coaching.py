"""Collects the reasons that the coach gives in a deal, to show how often it finds none."""

from random import Random
from typing import NamedTuple

from engine import Rules
from engine.ai import Level, choose
from engine.ai.coach import advise, review
from engine.ai.reasons import Reason
from tests.support.rules import random_deal


class Reasons(NamedTuple):
    hints: list[Reason | None]  # for each move of the player's that was not forced
    slips: list[Reason | None]


def reasons_given(rules: Rules, seed: str) -> Reasons:
    """A player of any level, asking at every move, meets computers of any level."""
    rng = Random(seed)
    player, opponent = rng.choices(list(Level), k=2)
    deal = random_deal(rules, rng.choice((2, 2, 4)), rng)
    moves = []
    while not deal.over:
        view = deal.view(deal.turn)
        move = choose(view, player if deal.turn == 0 else opponent, rng)
        if deal.turn == 0:
            moves.append((view, move, True))
        deal = deal.after(move)
    return Reasons(
        hints=[advise(view).reason for view, _, _ in moves if len(view.moves) > 1],
        slips=[slip.reason for slip in review(moves).slips],
    )
