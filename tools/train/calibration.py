"""Compares the shipped network's win chances with what happens against the training mix."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from engine import Rules
from engine.ai.levels import decide, needs_call, winning_move, without_call
from engine.ai.master import best_move, master, shipped_network
from engine.moves import CALL
from tests.support.rules import random_deal
from tools.train.mix import pick_players


class Forecasts(NamedTuple):
    """What Master forecast after each of its moves in one deal. Certain wins are left out."""

    chances: list[float]
    won: bool


class Tenth(NamedTuple):
    """The forecasts that fell in one tenth of the range from 0 to 1."""

    moves: int
    forecast: float
    won: float
    margin: float  # half the 95% interval of the gap, over deals, since a deal's moves are related


def forecasts(rules: Rules, seed: str) -> Forecasts:
    rng = Random(seed)
    players = pick_players(rules, rng)
    deal = random_deal(rules, len(players), rng)
    chances = []
    while not deal.over:
        view = deal.view(deal.turn)
        if deal.turn != 0 or winning_move(view):
            move = decide(view, players[deal.turn] or master, rng)
        else:
            move, chance = best_move(without_call(view), shipped_network())
            if needs_call(view, move):
                deal = deal.after(CALL)
            chances.append(chance)
        deal = deal.after(move)
    return Forecasts(chances, won=deal.winner == 0)


def by_tenth(deals: Sequence[Forecasts]) -> list[Tenth]:
    """From the lowest forecasts to the highest, without the tenths that have none."""
    numbers = np.repeat(np.arange(len(deals)), [len(deal.chances) for deal in deals])
    chances = np.concatenate([deal.chances for deal in deals])
    won = np.array([deal.won for deal in deals])[numbers]
    tenths = np.minimum(chances * 10, 9).astype(int)
    found = []
    for tenth in np.unique(tenths):
        inside = tenths == tenth
        errors = won[inside] - chances[inside]
        by_deal = np.bincount(numbers[inside], errors - errors.mean())
        margin = 1.96 * np.linalg.norm(by_deal) / len(errors)
        found.append(Tenth(len(errors), chances[inside].mean(), won[inside].mean(), float(margin)))
    return found
