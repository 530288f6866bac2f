"""Checks on the shipped network. They run on the real engine, not on the simulator."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import numpy as np
from rich.progress import track

from bot.arena import measure, report
from engine import Deal, Move, Rules, View
from engine.ai.coach import advise
from engine.ai.levels import decide
from engine.ai.master import best_move, master
from engine.ai.network import Network
from engine.arena import Contest
from tools.train import mix


def _played_by(network: Network, view: View, rng: Random) -> Move:
    return best_move(view, network)[0]


def against(rival: Network, deals: int) -> None:
    contest = Contest(master, partial(_played_by, rival), Rules(), seats=2, seed=0)
    report("master", "its challenger", contest, deals, measure(contest, deals))


def _forecasts(seed: str, setup: np.ndarray) -> list[tuple[float, bool]]:
    """Each win chance that Master gave in one deal, and whether it won."""
    rng = Random(seed)
    rules, players = mix.explained(setup)
    strategies = [[*mix.WRITTEN, master][player] for player in players]
    deal = Deal.start(rules, len(players), rng.randbytes(32), rng.randrange(len(players)))
    chances = []
    while not deal.over:
        view = deal.view(deal.turn)
        if deal.turn == 0:
            advice = advise(view)
            chances.append(advice.chance)
            deal = deal.after(advice.move)
        else:
            deal = deal.after(decide(view, strategies[deal.turn], rng))
    return [(chance, deal.winner == 0) for chance in chances]


def calibrate(seed: int, deals: int) -> None:
    setups = mix.training_mix(np.random.default_rng(seed), deals, rivals=0)
    seeds = [f"calibration {seed} {number}" for number in range(deals)]
    with ProcessPoolExecutor() as workers:
        each = track(workers.map(_forecasts, seeds, setups, chunksize=100), "Playing", deals)
        chances, won = np.array([forecast for forecasts in each for forecast in forecasts]).T
    tenths = np.minimum(chances * 10, 9).astype(int)
    print("Tenth     Moves  Forecast     Won")
    for tenth in range(10):
        inside = tenths == tenth
        span = f"{10 * tenth}-{10 * tenth + 10}%"
        print(f"{span:7} {inside.sum():7} {chances[inside].mean():9.1%} {won[inside].mean():7.1%}")
