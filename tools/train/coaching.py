"""Plays deals in which one seat follows every hint, to show what a margin costs."""

from random import Random
from typing import NamedTuple

from engine import Deal, Rules
from engine.ai import Level, choose
from engine.ai.coach import advise


class Followed(NamedTuple):
    won: bool
    choices: int  # Moves that were not forced.
    not_experts: int  # Those of them that Expert would not have made.


def follow_hints(rules: Rules, margin: float | None, seed: str) -> Followed:
    """Against one Expert. Without a margin, Master plays the seat."""
    rng = Random(seed)
    deal = Deal.start(rules, 2, rng.randbytes(32), rng.randrange(2))
    choices = not_experts = 0
    while not deal.over:
        view = deal.view(deal.turn)
        move = experts = choose(view, Level.EXPERT, rng)
        if deal.turn == 0 and len(view.moves) > 1:
            move = choose(view, Level.MASTER, rng) if margin is None else advise(view, margin).move
            choices, not_experts = choices + 1, not_experts + (move != experts)
        deal = deal.after(move)
    return Followed(deal.winner == 0, choices, not_experts)
