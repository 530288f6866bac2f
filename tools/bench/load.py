"""A full house: 2,000 solo games and 100 shared tables, all being played."""

import asyncio
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from tests.fake_discord.process import BotProcess
from tests.fake_discord.server import FakeDiscord, Message
from tools.bench.boards import with_board_lag
from tools.bench.crowd import (
    Measured,
    measure,
    megabytes,
    percentile_99,
    shared_tables,
    solo_games,
    spread,
    subfolder,
    summary,
)
from tools.bench.floor import bare_bot, typical_hand

_SERVERS, _SOLO_GAMES, _TABLES = 100, 2000, 100
_SOLO_RATE, _SHARED_RATE = 220, 30  # presses a second
_SECONDS, _PAIRS = 30, 5


@dataclass
class _FullHouse:
    measured: Measured
    hand: Message  # a typical one
    details: str


async def _full_house(folder: Path) -> _FullHouse:
    async with FakeDiscord(guilds=_SERVERS) as discord, BotProcess(discord, folder) as bot:
        start = time.monotonic()
        await bot.start()
        await bot.ready()
        ready = time.monotonic() - start
        solos = await solo_games(discord, _SOLO_GAMES)
        tables = await shared_tables(discord, _TABLES)
        await asyncio.sleep(5)  # the openings' rate limit windows pass
        measuring = measure(bot, _SECONDS, (solos, _SOLO_RATE), (tables, _SHARED_RATE))
        measured, lags = await with_board_lag(discord, tables, measuring)
        refused = discord.limits.refused
        details = (
            f"    {measured}\n    boards lag: {spread(lags)}\n"
            f"    ready in {ready:.1f} s; at most {megabytes(bot, 'VmHWM'):.0f} MB; "
            f"429s from the global limit: {refused['global']}, "
            f"from others: {refused.total() - refused['global']}"
        )
        return _FullHouse(measured, typical_hand(solos), details)


async def _bare_run(folder: Path, hand: Message) -> Measured:
    async with bare_bot(folder, hand, _SOLO_GAMES) as (bare, games):
        return await measure(bare, _SECONDS, (games, _SOLO_RATE + _SHARED_RATE))


def _over_runs(runs: list[Measured]) -> str:
    middles = sorted(1000 * median(run.waits) for run in runs)
    tails = sorted(1000 * percentile_99(run.waits) for run in runs)
    return (
        f"median {median(middles):.1f} ms ({middles[0]:.1f} to {middles[-1]:.1f}), "
        f"99% within {median(tails):.0f} ms ({tails[0]:.0f} to {tails[-1]:.0f})"
    )


async def load(folder: Path) -> None:
    """2,000 solo games and 100 tables at 250 presses a second for 30 s, and then a bare bot"""
    ours, theirs = [], []
    for pair in range(1, _PAIRS + 1):
        house = await _full_house(subfolder(folder, f"house {pair}"))
        bare = await _bare_run(subfolder(folder, f"bare {pair}"), house.hand)
        ours.append(house.measured)
        theirs.append(bare)
        print(f"  pair {pair}: {summary(house.measured.calls)} | bare bot: {summary(bare.calls)}")
        print(f"{house.details}\n    bare bot: {bare}", flush=True)
    print(f"  the middle of {_PAIRS} runs, and their range: {_over_runs(ours)}")
    print(f"  the same for the bare bot: {_over_runs(theirs)}")
