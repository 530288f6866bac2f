"""Master on its own."""

import subprocess
import sys
import time
from random import Random
from statistics import median, quantiles

from engine import Deal, Rules
from engine.ai import Level, choose

_MEMORY_OF_MASTER = """
import re, random
import discord, engine
def megabytes():
    return int(re.search(r"VmRSS:\\s+(\\d+)", open("/proc/self/status").read())[1]) / 1024
before = megabytes()
from engine.ai import Level, choose
deal = engine.Deal.start(engine.Rules(), 2, bytes(32), 0)
while not deal.over:
    deal = deal.after(choose(deal.view(deal.turn), Level.MASTER, random.Random()))
print(f"  adds {megabytes() - before:.0f} MB to a process, numpy included")
"""


async def master(_):
    """time for a move that is not forced, at tables of 2, 4 and 16"""
    rng, times = Random(0), []
    for seats in (2, 2, 4, 16) * 100:
        deal = Deal.start(Rules(), seats, rng.randbytes(32), 0)
        while not deal.over:
            view, start = deal.view(deal.turn), time.perf_counter()
            move = choose(view, Level.MASTER, rng)
            times += [1000 * (time.perf_counter() - start)] * (len(view.moves) > 1)
            deal = deal.after(move)
    slow = quantiles(times, n=100)[98]
    print(
        f"  {len(times):,} moves: median {median(times):.2f} ms, 99% within {slow:.2f} ms",
        flush=True,
    )
    subprocess.run([sys.executable, "-c", _MEMORY_OF_MASTER], check=True)  # noqa: ASYNC221
