"""Master on its own."""

import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles

from engine import Deal, Rules, RuleSet
from engine.ai import Level, choose
from engine.rules import SEATS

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


def _move_times(rules: Rules) -> list[float]:
    rng, times = Random(0), []
    most = max(filter(rules.can_deal, SEATS))
    for seats in (2, 2, 4, most) * 40:
        deal = Deal.start(rules, seats, rng.randbytes(32), 0)
        while not deal.over:
            view, start = deal.view(deal.turn), time.thread_time()
            move = choose(view, Level.MASTER, rng)
            if len(view.moves) > 1:
                times.append(1000 * (time.thread_time() - start))
            deal = deal.after(move)
    return times


async def master(_: Path) -> None:
    """CPU time for a move that is not forced, in each named set, at tables of 2, 4 and the most"""
    for rule_set in RuleSet:
        times = _move_times(rule_set.rules)
        slow = quantiles(times, n=100)[98]
        print(
            f"  {rule_set.value}, {len(times):,} moves: "
            f"median {median(times):.2f} ms, 99% within {slow:.2f} ms",
            flush=True,
        )
    subprocess.run([sys.executable, "-c", _MEMORY_OF_MASTER], check=True)  # noqa: ASYNC221
