"""The daily deal: how long it takes to find, and how hard it is."""

import time
from pathlib import Path
from random import Random
from statistics import fmean, quantiles

from engine import Deal, Rules
from engine.ai import Level, choose
from engine.table.daily import OPPONENT, find_deal
from tools.bench.crowd import spread

_DAYS, _TRIES = 200, 10


def _normal_wins(seed: bytes, rng: Random) -> bool:
    deal = Deal.start(Rules(), 2, seed, dealer=1)
    while not deal.over:
        deal = deal.after(
            choose(deal.view(deal.turn), OPPONENT if deal.turn else Level.NORMAL, rng)
        )
    return deal.winner == 0


async def daily(_: Path) -> None:
    """200 generated days, each also tried ten times by Normal"""
    rng, deals, seconds = Random(0), [], []
    for _ in range(_DAYS):
        start = time.perf_counter()
        deals.append(find_deal(lambda: rng.randbytes(32)))
        seconds.append(time.perf_counter() - start)
    pars = [deal.par for deal in deals]
    won = fmean(_normal_wins(deal.seed, rng) for deal in deals for _ in range(_TRIES))
    print(f"  par {min(pars)} to {max(pars)}, quartiles {quantiles(pars)}; Normal wins {won:.0%}")
    print(f"  finding a deal: {spread(seconds)}")
