"""Backups on request, daily backups, and restoring one. All of this blocks."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from itertools import count
from pathlib import Path

from db.file import copies, files
from db.file.files import BadContents, Unusable, beside
from db.file.lock import sole_use
from db.uptime import RESTORED


def back_up(path: Path, target: Path) -> None:
    """Writes a checked copy of the database to a new file, also while the bot runs."""
    files.check_not_lost(path)
    if not files.check_contents(path):
        raise Unusable(f"There is no database at {path} yet; check EIGHTS_DATABASE.")
    files.check_writable(target)
    if target.exists():
        raise Unusable(f"{target} exists already; choose a new name or move it away.")
    with files.explained(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        # A copy that filled the database's disk would stop every game.
        if shutil.disk_usage(target.parent).free < 2 * path.stat().st_size:
            raise Unusable(f"{target} needs twice the database's size free; make room for it.")
        files.copy(path, target)


def back_up_daily(path: Path, today: date, keep: int) -> Path | None:
    """Makes the day's backup and returns it, or None if it is there already.

    Only then does it delete all but the latest `keep`, and the copies set aside that have expired.
    So a run of failures loses no good copy.
    """
    target = copies.dated(path, today, ".bak")
    with files.explained(target):
        for unfinished in copies.unfinished(path):
            unfinished.unlink()
        is_new = not target.exists()
        if is_new:
            back_up(path, target)
        # One that a wrong clock has dated in the future must not push out today's.
        surplus = [backup for backup in copies.daily(path) if backup <= target][:-keep]
        for old in surplus + copies.expired(path, today):
            old.unlink()
    return target if is_new else None


def restore(path: Path, backup: Path) -> Path | None:
    """Makes the backup the database. Returns where the replaced database is kept, if there was one.

    The backup is only read, and nothing is moved until a copy of it has passed the check.
    """
    files.check_writable(path)
    with sole_use(path), files.explained(path), files.scratch_file(beside(path, ".new")) as new:
        _copy_in(backup, new)
        try:
            _make_single_file(new)
            if not files.check_contents(new, thorough=True):
                raise Unusable(f"{backup} is empty; choose another backup.")
        except BadContents as error:
            raise Unusable(f"{backup} {error.finding}; choose another backup.") from error
        _note_outage(new)
        kept = _move_aside(path)
        new.replace(path)
    return kept


def _note_outage(path: Path) -> None:
    """Play has moved on since a backup was made, however young it is, so nobody is to pay."""
    with closing(sqlite3.connect(path)) as connection, connection:
        if connection.execute("SELECT 1 FROM sqlite_schema WHERE name = 'uptime'").fetchall():
            connection.execute("UPDATE uptime SET outage_ended_at = ?", (RESTORED,))


def _copy_in(backup: Path, new: Path) -> None:
    """`backup` may be a pipe, or a replaced database with its latest commits in a -wal file."""
    try:
        source = backup.open("rb")
    except OSError as error:
        raise Unusable(
            f"{backup} cannot be read ({error.strerror}); give the path of a backup file."
        ) from None
    with source, new.open("wb") as target:
        shutil.copyfileobj(source, target)
        target.flush()
        os.fsync(target.fileno())
    if beside(backup, "-wal").exists():
        beside(new, "-wal").touch(mode=0o600)
        shutil.copyfile(beside(backup, "-wal"), beside(new, "-wal"))


def _make_single_file(path: Path) -> None:
    """Takes a database out of WAL mode, so that it is complete and readable without other files."""
    with files.explained(path), closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE").fetchall()


def _move_aside(path: Path) -> Path | None:
    """The journals go too. SQLite would apply them to the restored file and so damage it."""
    endings = ("", *files.JOURNALS)
    names = (copies.dated(path, copies.today(), f".replaced-{number}") for number in count(1))
    kept = next(name for name in names if not any(beside(name, e).exists() for e in endings))
    for ending in endings:
        if beside(path, ending).exists():
            beside(path, ending).rename(beside(kept, ending))
    return kept if kept.exists() else None
