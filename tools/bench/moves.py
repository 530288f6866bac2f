"""The engine and Master on their own."""

import subprocess
import sys
import time
from random import Random
from statistics import median, quantiles

import pyspiel

from engine import Deal, Rules
from engine.ai import Level, choose

_SECONDS, _ROUNDS = 0.1, 50  # short rounds, so that a slow spell of the machine hits both alike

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


def _our_deal(rng):
    deal, moves = Deal.start(Rules(), 2, rng.randbytes(32), 0), 0
    while legal := deal.legal_moves():
        deal = deal.after(rng.choice(legal))
        moves += 1
    return moves


def _their_deal(game, rng):
    """Only a player's actions count as moves; naming a suit and a forced pass count too."""
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        moves += not state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()))
    return moves


def _rate(play):
    start, moves = time.process_time(), 0
    while (spent := time.process_time() - start) < _SECONDS:
        moves += play()
    return moves / spent


async def engine(_):
    """random two-player deals, shuffles included, beside OpenSpiel driven from Python"""
    rng = Random(0)
    settings = {"players": 2, "max_draw_cards": 1, "reshuffle": True, "max_turns": 1000}
    game = pyspiel.load_game("crazy_eights", settings)
    rounds = [
        (_rate(lambda: _our_deal(rng)), _rate(lambda: _their_deal(game, rng)))
        for _ in range(_ROUNDS)
    ]
    ours, theirs = map(median, zip(*rounds, strict=True))
    ratio = median(ours / theirs for ours, theirs in rounds)
    print(f"  {ours:,.0f} moves a second; OpenSpiel {theirs:,.0f}; ratio {ratio:.2f}")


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
