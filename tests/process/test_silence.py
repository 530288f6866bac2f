"""A connection that stays open, but carries nothing any more."""

import sqlite3
from contextlib import closing

import aiohttp

from engine.table.clock import SOONEST_REMINDER_SECONDS
from tests.fake_discord.players import Table
from tests.fake_discord.process import free_port, until


async def test_no_turn_is_lost_to_a_silent_gateway(discord, bot):
    await bot.start()
    table = await Table(discord).started()
    await bot.stop()
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        connection.execute("UPDATE games SET clock = ?", [SOONEST_REMINDER_SECONDS])
    port = bot.environment["EIGHTS_METRICS_PORT"] = str(free_port())
    await bot.start()
    await bot.ready()
    discord.gateway.is_silent = True
    await until(lambda: "does not answer" in bot.log or bot.sql("SELECT moves FROM deals")[0][0])
    assert bot.sql("SELECT moves FROM deals") == [("",)]
    async with aiohttp.ClientSession() as web, web.get(f"http://127.0.0.1:{port}/healthz") as page:
        assert page.status == 503
    discord.gateway.is_silent = False
    assert (await table.in_turn.press("Draw")).response
