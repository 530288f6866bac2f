"""What only a real process can show: a stop that has to be cut short, and a restored backup."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing

from tests.fake_discord.kills import play
from tests.fake_discord.players import Person, Solo, Table
from tests.fake_discord.process import PROGRAM, BotProcess, until

STUCK_IN_A_THREAD = """
import asyncio, time
from bot.hosting.stopping import until_stopped
until_stopped(asyncio.to_thread(lambda: (print("begun", flush=True), time.sleep(600))))
"""


async def crazy_eights(bot, *arguments):
    process = await asyncio.create_subprocess_exec(PROGRAM, *arguments, env=bot.environment)
    return await process.wait()


async def test_it_stops_while_a_shard_reconnects_and_the_database_is_locked(discord, bot):
    await bot.start()
    await bot.ready()  # or each write of the start would wait its second for the lock too
    solo, gateway = Solo(Person(discord)), discord.gateway
    await solo.step()
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        pressing = asyncio.create_task(solo.person.press("Draw"))
        await asyncio.sleep(0)
        gateway.says_hello = False
        await gateway.drop(0)
        await until(lambda: gateway.connections == 2)
        assert await bot.stop() == 0
    await pressing
    assert "Stopped. Unfinished games resume" in bot.log
    assert "Traceback" not in bot.log


async def test_a_stop_does_not_wait_for_a_thread_such_as_a_backups(discord, tmp_path):
    async with BotProcess(discord, tmp_path, (sys.executable, "-c", STUCK_IN_A_THREAD)) as stuck:
        await stuck.launch()
        await until(lambda: "begun" in stuck.log)
        assert await stuck.stop() == 0
    assert "Stopped without waiting longer" in stuck.log


async def test_a_backup_taken_under_load_is_restored_and_its_games_are_played_out(
    discord, bot, tmp_path
):
    await bot.start()
    busy = [Solo(Person(discord), level="easy") for _ in range(4)]
    table = await Table(discord).started()
    await asyncio.gather(*(solo.step() for solo in busy))
    playing = [asyncio.create_task(play(solo)) for solo in busy]
    assert await crazy_eights(bot, "backup", tmp_path / "copy.db") == 0
    await table.step()
    await bot.stop(signal.SIGKILL)
    for task in playing:
        task.cancel()

    assert await crazy_eights(bot, "restore", tmp_path / "copy.db") == 0
    assert bot.sql("SELECT moves FROM deals JOIN games ON id = game_id WHERE kind = 'shared'") == [
        ("",)
    ]
    unfinished = "SELECT channel_id FROM games WHERE ending IS NULL"
    games = {game.people[0].channel_id: game for game in (*busy, table)}
    await bot.start()
    for (channel_id,) in bot.sql(unfinished):
        for person in games[channel_id].people:
            await person.command("hand")
    async with asyncio.timeout(120):
        while channels := bot.sql(unfinished):
            await asyncio.gather(*(games[channel_id].step() for (channel_id,) in channels))
            await asyncio.sleep(0.01)
    assert bot.sql("SELECT DISTINCT ending FROM games") == [("played out",)]
    assert bot.sql("PRAGMA integrity_check") == [("ok",)]
    assert bot.sql("PRAGMA journal_mode") == [("wal",)]
    assert bot.log.count("Backed up to") == len(list(tmp_path.glob("eights.db.*.bak")))
