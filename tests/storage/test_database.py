"""The writer: what it promises, and what happens when something holds it up."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from db import database, servers
from db.connection import Connection, Unavailable


async def test_writes_behind_a_stalled_one_are_refused_while_it_lasts(db, monkeypatch):
    monkeypatch.setattr(database, "_QUEUE_SECONDS", 0.05)
    began, disk = asyncio.Event(), asyncio.Event()

    async def stall(writer):
        began.set()
        await disk.wait()
        await servers.note_in_use(writer, 1)

    stalled = asyncio.create_task(db.write(stall))
    await began.wait()
    with pytest.raises(Unavailable):
        await db.write(servers.note_in_use, 2)
    assert not await db.takes_writes()
    disk.set()
    await stalled
    assert await db.look_up(Connection.run, "SELECT guild_id FROM servers") == [(1,)]


async def test_emptying_the_journal_does_not_wait_out_a_long_read(db, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_SECONDS", 60)
    await db.write_one(Connection.run, "PRAGMA busy_timeout = 60000")
    with closing(sqlite3.connect(tmp_path / "eights.db")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM servers").fetchall()
        await db.write(servers.note_in_use, 1)
        await asyncio.wait_for(db.empty_journal(), 20)
    await db.empty_journal()
    assert (tmp_path / "eights.db-wal").stat().st_size == 0


async def test_a_commit_reaches_the_disk_before_it_returns(db):
    full = 2
    assert await db.write(Connection.value, "PRAGMA synchronous") == full


@pytest.mark.parametrize("statements", range(5))
async def test_a_cancelled_transaction_leaves_nothing_behind(db, statements):
    async def add_servers(writer):
        for guild_id in range(5):
            if guild_id == statements:
                asyncio.current_task().cancel()
            await servers.ensure(writer, guild_id)

    with pytest.raises(asyncio.CancelledError):
        await asyncio.create_task(db.write(add_servers))
    await db.write(servers.ensure, 9)
    assert await db.look_up(Connection.run, "SELECT guild_id FROM servers") == [(9,)]
