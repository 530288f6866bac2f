"""How many presses one process takes, and whether it grows."""

import asyncio
from pathlib import Path
from statistics import median

from tests.fake_discord.players import Person, Solo
from tests.fake_discord.process import BotProcess
from tests.fake_discord.server import FakeDiscord
from tools.bench.boards import with_board_lag
from tools.bench.crowd import measure, megabytes, shared_tables, solo_games, spread, warmed_up


async def saturation(folder: Path) -> None:
    """rising rates for 6 s each, first of solo presses and then of shared ones"""
    async with FakeDiscord(guilds=100) as discord, BotProcess(discord, folder) as bot:
        await warmed_up(bot)
        solos = await solo_games(discord, 2000)
        for rate in range(300, 1600, 100):
            measured = await measure(bot, 6, (solos, rate))
            print(f"  solo {rate}: {measured}, {measured.cpu / measured.seconds:.0%} of a core")
            if median(measured.waits) > 0.1:
                break
        tables = await shared_tables(discord, 150)
        for rate in (30, 60, 120):
            await asyncio.sleep(5)
            measured, lags = await with_board_lag(discord, tables, measure(bot, 6, (tables, rate)))
            print(f"  shared {rate}: {measured}\n    boards lag: {spread(lags)}", flush=True)
        print(f"  429s in all: {discord.limits.refused.total()}")


async def memory(folder: Path) -> None:
    """the size of the process as 10,000 games are played to their end"""
    async with FakeDiscord() as discord, BotProcess(discord, folder) as bot:
        await warmed_up(bot)
        games = [Solo(Person(discord), level="normal", opponents=3) for _ in range(30)]

        async def play_until(game: Solo, finished: int) -> None:
            while sum(game.finished for game in games) < finished:
                await game.step()

        for finished in range(2000, 10_001, 2000):
            await asyncio.gather(*(play_until(game, finished) for game in games))
            print(f"  {finished:,} games: {megabytes(bot):.1f} MB", flush=True)
