"""The writer: what it promises, and what happens when something holds it up."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from db import commands, database, servers, uptime
from db.connection import Connection, Unavailable
from db.file import files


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


async def test_a_locked_database_is_unavailable_and_a_wrong_statement_is_a_fault(db, tmp_path):
    await db.write_one(Connection.run, "PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(tmp_path / "eights.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match="locked"):
            await db.write(servers.ensure, 1)
    with pytest.raises(sqlite3.OperationalError):
        await db.write(Connection.run, "SELECT * FROM nonesuch")


async def test_a_health_check_leaves_moves_their_time_to_wait_for_a_lock(db):
    before = await db.write_one(Connection.value, "PRAGMA busy_timeout")
    assert await db.takes_writes()
    assert await db.write_one(Connection.value, "PRAGMA busy_timeout") == before == 1000


async def test_the_next_start_finds_the_stamp_and_the_digest(db):
    await db.write(uptime.save, uptime.Stamp(20, 10))
    await db.write(commands.save_digest, "abc")
    assert (await db.look_up(uptime.load), await db.look_up(commands.digest)) == ((20, 10), "abc")


def test_a_new_database_gets_its_folders_and_is_private(tmp_path):
    path = tmp_path / "new" / "folders" / "eights.db"
    files.prepare(path)
    files.prepare(path)  # which has nothing to upgrade, and so sets no copy aside
    assert (path.stat().st_mode & 0o777, list(path.parent.iterdir())) == (0o600, [path])


def test_the_database_of_a_program_that_sets_no_version_is_left_alone(tmp_path):
    path = tmp_path / "notes.db"
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE notes (text)")
    before = path.read_bytes()
    with pytest.raises(files.BadContents, match=r"notes\.db belongs to another program; set"):
        files.prepare(path)
    assert path.read_bytes() == before
