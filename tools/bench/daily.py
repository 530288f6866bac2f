"""The daily deal: how hard it is, how long it takes to find, and what that does to presses."""

import asyncio
import time
from pathlib import Path
from random import Random
from statistics import fmean, quantiles

from cogs.daily import let_presses_run
from db.calendar import date_of
from engine import Deal, Rules
from engine.ai import Level, choose
from engine.ai.levels import Strategy, decide
from engine.ai.simple import beginner, normal
from engine.table.daily import DailyDeal, find_deal
from tests.fake_discord.players import Person
from tests.fake_discord.process import BotProcess
from tests.fake_discord.server import FakeDiscord
from tools.bench.crowd import measure, solo_games, spread, warmed_up

_DAYS, _TRIES = 200, 10
_FRIDAY = 4


def _rates(deals: list[DailyDeal], strategy: Strategy, rng: Random) -> str:
    won, made_par = [], []
    for found in deals:
        deal = Deal.start(Rules(), 2, found.seed, dealer=1)
        while not deal.over:
            view = deal.view(deal.turn)
            move = choose(view, Level.EXPERT, rng) if deal.turn else decide(view, strategy, rng)
            deal = deal.after(move)
        won.append(deal.winner == 0)
        made_par.append(won[-1] and sum(turn.seat == 0 for turn in deal.history) <= found.par)
    return f"wins {fmean(won):.0%} and meets par in {fmean(made_par):.1%}"


def _generated_days() -> None:
    rng, seconds = Random(0), []
    easier: list[DailyDeal] = []
    harder: list[DailyDeal] = []
    for day in range(_DAYS):
        start = time.perf_counter()
        found = find_deal(day, lambda: rng.randbytes(32), let_presses_run)
        seconds.append(time.perf_counter() - start)
        (harder if date_of(day).weekday() >= _FRIDAY else easier).append(found)
    for name, deals in (("Monday to Thursday", easier), ("Friday to Sunday", harder)):
        pars = [deal.par for deal in deals]
        print(f"  {name}: par {min(pars)} to {max(pars)}, quartiles {quantiles(pars)}")
        print(f"    the beginner {_rates(deals, beginner, rng)}")
        print(f"    Normal {_rates(deals * _TRIES, normal, rng)}")
    print(f"  finding a deal: {spread(seconds)}")


async def daily(folder: Path) -> None:
    """200 generated days, each tried by the beginner, and ten times by Normal"""
    _generated_days()
    async with FakeDiscord(guilds=200) as discord, BotProcess(discord, folder) as bot:
        await warmed_up(bot)

        async def search_in_every_server() -> None:
            for guild_id in discord.guild_ids:
                await Person(discord, guild_id).command("daily")

        games = await solo_games(discord, 60)
        print(f"  games alone: {await measure(bot, 8, (games, 20))}")
        searcher = asyncio.create_task(search_in_every_server())
        print(f"  with one search after another: {await measure(bot, 8, (games, 20))}")
        searcher.cancel()
