"""Daily backups and `restore`."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from db.file import backups, copies, files
from db.file.lock import sole_use
from tests.fake_discord.players import Person, Solo
from tests.fake_discord.process import until
from tests.hosting.test_commands import invoke
from tests.hosting.test_settings import assert_one_sentence, run_sql, scribble

DAY = date(2027, 1, 1)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.suffix != ".lock"}


def days_kept(database):
    return [int(backup.stem[-2:]) for backup in copies.daily(database)]


def value(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()[0][0]


def run_script(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def add_game(path):
    run_script(
        path,
        """INSERT INTO servers (guild_id) VALUES (1);
           INSERT INTO games (guild_id, channel_id, kind, rules, clock, active_at)
           VALUES (1, 1, 'shared', 'one', 60, 0)""",
    )


def spoil_an_index(path):
    """Leaves it with a wrong entry and every page well formed, which a quick check passes."""
    run_script(
        path,
        """CREATE TABLE pairs (a, b); CREATE INDEX by_one ON pairs (a);
           INSERT INTO pairs VALUES (1, 2);
           PRAGMA writable_schema = ON;
           UPDATE sqlite_schema SET sql = replace(sql, '(a)', '(b)') WHERE name = 'by_one'""",
    )
    assert value(path, "PRAGMA quick_check") == "ok"


def test_each_day_has_one_private_backup_and_the_latest_are_kept(database):
    others = [files.beside(database, ending) for ending in (".v1.bak", ".2020-01-01.bak.mine")]
    misdated = files.beside(database, ".2099-01-31.bak")
    left_by_a_kill = files.beside(database, ".2026-12-31.bak.partial")
    for file in (*others, misdated, left_by_a_kill):
        file.touch()
    for days in range(9):
        made = backups.back_up_daily(database, DAY + timedelta(days), keep=7)
        assert backups.back_up_daily(database, DAY + timedelta(days), keep=7) is None
    assert days_kept(database) == [3, 4, 5, 6, 7, 8, 9, 31]
    assert made.stat().st_mode & 0o777 == 0o600
    assert files.check_contents(made, thorough=True) == len(files.MIGRATIONS)
    assert list(made.parent.glob(f"{made.name}*")) == [made]
    assert all(file.exists() for file in others)
    assert not left_by_a_kill.exists()

    backups.back_up_daily(database, DAY + timedelta(8), keep=2)
    assert days_kept(database) == [8, 9, 31]


@pytest.mark.parametrize("spoil", [scribble, spoil_an_index])
def test_a_damaged_database_does_not_push_out_a_good_backup(database, spoil):
    backups.back_up_daily(database, DAY, keep=1)
    spoil(database)
    with pytest.raises(files.Unusable, match=r"eights\.db is damaged"):
        backups.back_up_daily(database, DAY + timedelta(1), keep=1)
    assert [file.name for file in database.parent.glob("*.bak*")] == ["eights.db.2027-01-01.bak"]


def test_a_backup_has_no_trace_of_what_was_deleted(database):
    run_script(
        database,
        """PRAGMA secure_delete = OFF; CREATE TABLE names (name);
           INSERT INTO names VALUES ('Forgotten'), ('Kept'); DELETE FROM names WHERE rowid = 1""",
    )
    assert b"Forgotten" in database.read_bytes()
    backup = backups.back_up_daily(database, DAY, keep=1).read_bytes()
    assert (b"Forgotten" in backup, b"Kept" in backup) == (False, True)


def test_an_upgrade_overwrites_what_it_drops_and_says_what_it_keeps(database, monkeypatch, caplog):
    def as_most_builds_of_sqlite(*args, connect=sqlite3.connect, **options):
        connection = connect(*args, **options)
        connection.execute("PRAGMA secure_delete = OFF").fetchall()
        return connection

    monkeypatch.setattr("sqlite3.connect", as_most_builds_of_sqlite)
    caplog.set_level("INFO", "db")
    run_script(database, "CREATE TABLE names (name); INSERT INTO names VALUES ('Dropped')")
    files.prepare(database, (*files.MIGRATIONS, "DROP TABLE names"))
    assert b"Dropped" not in database.read_bytes()
    kept = files.beside(database, f".{copies.today()}.v{len(files.MIGRATIONS)}.bak")
    assert b"Dropped" in kept.read_bytes()
    assert f"kept as {kept}. It is deleted after 30 days" in caplog.text


def test_dated_copies_that_were_set_aside_go_after_30_days_and_the_hosts_stay(database):
    def make(*endings):
        for ending in endings:
            files.beside(database, ending).touch()
        return [files.beside(database, ending) for ending in endings]

    ours = make(*(f".{DAY}.{end}" for end in ("v2.bak", "replaced-1", "replaced-1-wal")))
    hosts = make(".v1.bak", ".replaced-1", ".replaced-1-wal", f".{DAY}.v2.bak.mine")
    backups.back_up_daily(database, DAY + timedelta(29), keep=1)
    assert all(file.exists() for file in ours)
    backups.back_up_daily(database, DAY + timedelta(30), keep=1)
    assert not any(file.exists() for file in ours)
    assert all(file.exists() for file in hosts)


async def test_a_backup_with_no_room_is_logged_and_made_later_while_play_goes_on(
    discord, start, caplog, monkeypatch, tmp_path
):
    disk = SimpleNamespace(free=1000)
    monkeypatch.setattr("shutil.disk_usage", lambda _: disk)
    monkeypatch.setattr("bot.hosting.daily_backups._HOUR", 0.2)
    start()
    await until(lambda: "The daily backup failed" in caplog.text and discord.gateway.sockets)
    assert (await Solo(Person(discord)).step()).response in (4, 5)
    assert not copies.daily(tmp_path / "eights.db")
    disk.free = 10**9
    await until(lambda: "Backed up to" in caplog.text)
    assert copies.daily(tmp_path / "eights.db")


async def test_no_copy_is_made_or_deleted_when_backups_are_off(discord, start, tmp_path):
    files.prepare(tmp_path / "eights.db")
    old = tmp_path / "eights.db.2020-01-01.v1.bak"
    old.touch()
    start(eights_backups=0)
    await until(lambda: discord.gateway.sockets)
    await Solo(Person(discord)).step()
    assert list(tmp_path.glob("*.bak*")) == [old]


def test_restore_keeps_the_replaced_database_with_its_last_commits(database, tmp_path):
    invoke("backup", "copy.db")
    backup = Path("copy.db").read_bytes()
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("CREATE TABLE later (n)")
        as_after_a_kill = contents(database.parent)
    for name, content in as_after_a_kill.items():
        database.with_name(name).write_bytes(content)
    has_later = "SELECT count(*) FROM sqlite_schema WHERE name = 'later'"

    result = invoke("restore", "copy.db")
    kept = files.beside(database, f".{copies.today()}.replaced-1")
    assert result.exit_code == 0
    assert f"kept as {kept}\nIt is deleted after 30 days" in result.output
    assert value(database, has_later) == 0
    assert database.stat().st_mode & 0o777 == 0o600
    assert Path("copy.db").read_bytes() == backup

    assert "replaced-2" in invoke("restore", str(kept)).output
    assert value(database, has_later) == 1
    files.prepare(database)
    assert value(database, "PRAGMA journal_mode") == "wal"


def test_restore_replaces_a_damaged_database_or_a_missing_one(database):
    invoke("backup", "copy.db")
    database.write_text("not a database " * 20)
    assert invoke("restore", "copy.db").exit_code == 0
    [kept] = database.parent.glob("*.replaced-1")
    assert kept.read_text().startswith("not a database")
    shutil.rmtree(database.parent)
    assert invoke("restore", "copy.db").output == f"Restored {database} from copy.db\n"
    assert files.check_contents(database, thorough=True) == len(files.MIGRATIONS)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "copy.db cannot be read"),
        (lambda path: (path.unlink(), path.mkdir()), "copy.db cannot be read"),
        (lambda path: path.write_bytes(b""), "copy.db is empty"),
        (lambda path: path.write_text("shopping list " * 20), "copy.db is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "copy.db is damaged"),
        (scribble, "copy.db is damaged"),
        (spoil_an_index, "copy.db is damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "copy.db was written by a newer"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "copy.db belongs to another"),
    ],
)
def test_restoring_a_bad_file_changes_nothing(database, spoil, cause):
    invoke("backup", "copy.db")
    spoil(Path("copy.db"))
    before = contents(database.parent)
    assert_one_sentence(invoke("restore", "copy.db"), cause)
    assert contents(database.parent) == before


def test_restore_refuses_while_the_bot_runs(database):
    invoke("backup", "copy.db")
    before = contents(database.parent)
    with sole_use(database):
        assert_one_sentence(invoke("restore", "copy.db"), "stop that one first")
    assert contents(database.parent) == before
