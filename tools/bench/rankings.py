"""The leaderboards of a very large server."""

import asyncio
import time
from itertools import product
from pathlib import Path

from bot.screens.records.controls import Leaderboard
from db.calendar import Calendar
from db.connection import Connection
from db.database import Database
from db.record import totals
from db.record.rankings import Measure
from db.record.totals import Period
from tests.fake_discord.players import Person
from tests.fake_discord.process import BotProcess
from tests.fake_discord.server import FakeDiscord
from tools.bench.crowd import measure, solo_games, spread, warmed_up

_PLAYERS, _RESULTS = 50_000, 1_000_000
_KEENEST = 20_000  # results of player 1
_RIVALS = 500  # of player 1
_RANKINGS = [
    (m, p) for m, p in product(Measure, Period) if m is not Measure.DAILY or p is Period.ALL
]


async def _fill(path: Path, guild_id: int) -> None:
    """Each board is as long as it can be: everything is from today, the daily included.

    Last week and each month of the past year then get a copy of this month's totals.
    """
    today = Calendar().day_of(time.time())
    db = await Database.open(path)
    values = {"guild": guild_id, "players": _PLAYERS, "results": _RESULTS, "keenest": _KEENEST}
    values |= {"now": time.time(), "day": today}
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :{})"
    await db.write(Connection.run, "INSERT INTO servers (guild_id) VALUES (:guild)", values)
    await db.write(
        Connection.run,
        f"""{numbers.format("players")}
            INSERT INTO players SELECT :guild, i, 'Player ' || i, i % 1000 = 0 FROM n""",
        values,
    )
    await db.write(
        Connection.run,
        f"""{numbers.format("results")},
            deals AS MATERIALIZED (
                SELECT i, abs(random() % 2) AS won, abs(random() % 200) AS luck FROM n)
            INSERT INTO results
            SELECT :guild, iif(i <= :keenest, 1, 2 + i % (:players - 1)), i, -i, 1, 1, :now,
                   iif(luck < 140, 'people', 'expert'), won, won * iif(luck < 140, 30, 100),
                   won * (luck >= 140) * luck, won, iif(luck < 140, 20 + luck / 10.0, NULL), 4,
                   NULL, NULL, :day, 0, 0
            FROM deals ORDER BY 2, 3""",
        values,
    )
    await db.write(
        Connection.run,
        f"""{numbers.format("players")}
            INSERT INTO tries SELECT :guild, i, :day, i, 0, 1, :now, i % 2, 5 + i % 30,
                (1 + i % 97) * iif(i % 2, 1, -1), iif(i % 2, 100, 20), 1,
                iif(i % 2, 1, -1) * (i % 2910), 0, :day, 9, NULL, NULL, NULL FROM n""",
        values,
    )
    await db.write(
        Connection.run,
        """INSERT OR IGNORE INTO meetings
           SELECT guild_id, user_id, iif(user_id = 1, 2 + nth % :rivals, 1), at, game_id, won
           FROM results WHERE against = 'people'""",
        {"rivals": _RIVALS},
    )
    await db.write(totals.rebuild, guild_id)
    past = {Period.LAST_MONTH.key(today - days) for days in range(0, 336, 7)}
    for period in (Period.LAST_WEEK.key(today), *past):
        await db.write(
            Connection.run,
            """INSERT INTO totals SELECT guild_id, user_id, season, ?, points, wins, best, rated,
                   mu, sigma, skill FROM totals WHERE period = ?""",
            (period, Period.MONTH.key(today)),
        )
    await db.close()


async def rankings(folder: Path) -> None:
    """1,000,000 results of 50,000 players in one server, from the interaction to its answer"""
    async with FakeDiscord() as discord, BotProcess(discord, folder) as bot:
        await _fill(bot.database, discord.guild_ids[0])
        await warmed_up(bot)
        [(last,)] = bot.sql("SELECT user_id FROM totals WHERE points > 0 ORDER BY points LIMIT 1")
        keenest, lowest = Person(discord, user_id=1), Person(discord, user_id=last)

        async def read_everything() -> dict[str, float]:
            waits = {"/stats": (await keenest.command("stats")).seconds}
            waits["/stats, last place"] = (await lowest.command("stats")).seconds
            waits["/stats player:"] = (await lowest.command("stats", player=keenest)).seconds
            for by, period in _RANKINGS:
                name = f"{by.value}, {period.value}"
                call = await lowest.command("leaderboard", board=by.value, period=period.value)
                assert "Page 1 of" in call.original.screen
                waits[name] = call.seconds
                turn = Leaderboard(by, period, page=99999, tag="step")
                call = await discord.interact(
                    lowest, {"custom_id": turn.id, "component_type": 2}, call.original
                )
                waits[f"{name}, last page"] = call.seconds
            return waits

        rounds = [await read_everything() for _ in range(5)]
        waits = [(seconds, name) for waits in rounds for name, seconds in waits.items()]
        print(f"  {spread([wait for wait, _ in waits])} ({max(waits)[1]})")
        slowest, name = max(waits[1:])
        print(f"  after the first picture of the process: slowest {1000 * slowest:.0f} ms ({name})")

        async def read_for_ever() -> None:
            while True:
                await read_everything()

        games = await solo_games(discord, 240)
        print(f"  games alone: {await measure(bot, 8, (games, 100))}")
        reader = asyncio.create_task(read_for_ever())
        print(f"  with boards read without a pause: {await measure(bot, 8, (games, 100))}")
        reader.cancel()
