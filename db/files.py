"""The database as a file: checking, creating, migrating and copying it. All of this blocks."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

APPLICATION_ID = 0x43384438  # "C8D8", so that another program's database is never written to

# The format version is the number of these that have run. Released ones are never edited.
MIGRATIONS = tuple(
    script.read_text("utf-8")
    for script in sorted(files("db").joinpath("migrations").iterdir(), key=lambda file: file.name)
    if script.name.endswith(".sql")
)


class Unusable(Exception):
    """One sentence for the host, with the cause and the remedy."""


def check_writable(path: Path) -> None:
    """Raises unless the file, or the first folder above it that exists, can be written."""
    folder = next(parent for parent in path.absolute().parents if os.path.exists(parent))  # noqa: PTH110
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise Unusable(f"{folder} is not a folder that you can write to; choose another place.")
    if path.is_dir():
        raise Unusable(f"{path} is a folder; give the name of a file in it, like eights.db.")
    if path.exists() and not os.access(path, os.R_OK | os.W_OK):
        raise Unusable(f"{path} is not writable; give this user write access or choose another.")


def check_contents(
    path: Path, migrations: Sequence[str] = MIGRATIONS, *, thorough: bool = False
) -> int:
    """The format version, 0 for a database still to be made. `thorough` reads every page."""
    if not path.exists():
        return 0
    with _explained(path), closing(_read_only(path)) as connection:
        version: int = _value(connection, "PRAGMA user_version")
        ours = _value(connection, "PRAGMA application_id") == APPLICATION_ID
        if not ours and (version or _value(connection, "SELECT count(*) FROM sqlite_schema")):
            raise Unusable(f"{path} belongs to another program; set EIGHTS_DATABASE to a new file.")
        if version > len(migrations):
            raise Unusable(f"{path} was written by a newer release; upgrade crazy-eights.")
        if thorough and _value(connection, "PRAGMA quick_check(1)") != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
    return version


def prepare(path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
    """Creates the database, or copies it aside and brings it up to date."""
    check_writable(path)
    version = check_contents(path, migrations)
    if version == len(migrations):
        return
    with _explained(path):
        if version:
            _copy(path, path.with_name(f"{path.name}.v{version}.bak"))
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it holds the seeds of running deals
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            _value(connection, "PRAGMA journal_mode = WAL")
            for number, script in enumerate(migrations[version:], version + 1):
                connection.executescript(
                    f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {number}; COMMIT;"
                )


def back_up(path: Path, target: Path) -> None:
    """Writes one consistent moment of the database to a new file, also while the bot runs."""
    if not check_contents(path, thorough=True):
        raise Unusable(f"There is no database at {path} yet; check EIGHTS_DATABASE.")
    check_writable(target)
    if target.exists():
        raise Unusable(f"{target} exists already; choose a new name or move it away.")
    with _explained(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        _copy(path, target)


def _copy(path: Path, target: Path) -> None:
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(_read_only(path)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def _value(connection: sqlite3.Connection, sql: str) -> Any:
    return connection.execute(sql).fetchall()[0][0]


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise Unusable(
            f"{path} cannot be used ({error}); check its permissions and the free space, "
            "and close other programs that have it open."
        ) from error
    except sqlite3.DatabaseError as error:
        raise Unusable(f"{path} is damaged ({error}); restore a backup or move it away.") from error
