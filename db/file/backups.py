"""Backups on request, daily backups, and restoring one. All of this blocks."""

import os
import shutil
from datetime import date
from glob import escape
from itertools import count
from pathlib import Path

from db.file import files
from db.file.files import BadContents, Unusable, beside
from db.file.lock import sole_use


def back_up(path: Path, target: Path) -> None:
    """Writes a checked copy of the database to a new file, also while the bot runs."""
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


def daily_backups(path: Path) -> list[Path]:
    """Oldest first."""
    return _dated(path, ".bak")


def back_up_daily(path: Path, today: date, keep: int) -> Path | None:
    """Makes the day's backup and returns it, or None if it is there already.

    Only then are all but the latest `keep` deleted, so a run of failures loses no good backup.
    """
    target = beside(path, f".{today}.bak")
    with files.explained(target):
        for unfinished in _dated(path, ".bak.partial*"):
            unfinished.unlink()
        is_new = not target.exists()
        if is_new:
            back_up(path, target)
        # One that a wrong clock has dated in the future must not push out today's.
        for old in [backup for backup in daily_backups(path) if backup <= target][:-keep]:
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
            with files.explained(new):
                files.make_single_file(new)
            if not files.check_contents(new, thorough=True):
                raise Unusable(f"{backup} is empty; choose another backup.")
        except BadContents as error:
            raise Unusable(f"{backup} {error.finding}; choose another backup.") from error
        kept = _move_aside(path)
        new.replace(path)
    return kept


def _dated(path: Path, ending: str) -> list[Path]:
    day = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
    return sorted(path.parent.glob(f"{escape(path.name)}.{day}{ending}"))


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


def _move_aside(path: Path) -> Path | None:
    """The journals go too. SQLite would apply them to the restored file and so damage it."""
    endings = ("", *files.JOURNALS)
    names = (beside(path, f".replaced-{number}") for number in count(1))
    kept = next(name for name in names if not any(beside(name, e).exists() for e in endings))
    for ending in endings:
        if beside(path, ending).exists():
            beside(path, ending).rename(beside(kept, ending))
    return kept if kept.exists() else None
