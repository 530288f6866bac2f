"""The database as a file: checking, creating, migrating and copying it. All of this blocks."""

import os
import shlex
import sqlite3
import sys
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

# What SQLite adds to a database's name for its other files. The latest commits are in the first.
JOURNALS = ("-wal", "-shm")
LOCK = ".lock"

_TEMPORARY_CODES = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}


class Unusable(Exception):
    """One sentence for the host, with the cause and the remedy."""


class UnusableForNow(Unusable):
    """The file is locked or its disk is failing to write, which can pass with nobody's help."""


class BadContents(Unusable):
    def __init__(self, path: Path, finding: str, remedy: str) -> None:
        """`finding` completes a sentence that begins with the file's name."""
        super().__init__(f"{path} {finding}; {remedy}.")
        self.finding = finding


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def check_writable(path: Path) -> None:
    """Raises unless the database and the files that go with it can be written or created."""
    folder = next(parent for parent in path.absolute().parents if os.path.exists(parent))  # noqa: PTH110
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise Unusable(
            f"{folder} is not a folder that you can write to; "
            "give this user write access or choose another place."
        )
    if path.is_dir():
        raise Unusable(f"{path} is a folder; give the name of a file in it, like eights.db.")
    needed = [beside(path, ending) for ending in ("", *JOURNALS, LOCK)]
    closed = [str(f) for f in needed if f.exists() and not os.access(f, os.R_OK | os.W_OK)]
    if closed:
        raise Unusable(f"This user cannot write to {' and '.join(closed)}; {_to_regain(closed)}.")


def check_contents(
    path: Path, migrations: Sequence[str] = MIGRATIONS, *, thorough: bool = False
) -> int:
    """The format version, 0 for a database still to be made. `thorough` reads every page."""
    if not path.exists():
        return 0
    with explained(path), closing(_read_only(path)) as connection:
        version: int = _value(connection, "PRAGMA user_version")
        ours = _value(connection, "PRAGMA application_id") == APPLICATION_ID
        if not ours and (version or _value(connection, "SELECT count(*) FROM sqlite_schema")):
            raise BadContents(
                path, "belongs to another program", "set EIGHTS_DATABASE to a new file"
            )
        if version > len(migrations):
            raise BadContents(path, "was written by a newer release", "upgrade crazy-eights")
        if thorough and _value(connection, "PRAGMA quick_check(1)") != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
    return version


def prepare(path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
    """Creates the database, or copies it aside and brings it up to date."""
    check_writable(path)
    version = check_contents(path, migrations)
    with explained(path):
        if 0 < version < len(migrations):
            copy(path, beside(path, f".v{version}.bak"))
        path.parent.mkdir(parents=True, exist_ok=True)
        if not version:
            path.touch(mode=0o600)  # it holds the seeds of running deals
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            _value(connection, "PRAGMA journal_mode = WAL")  # a restored backup is not in that mode
            for number, script in enumerate(migrations[version:], version + 1):
                connection.executescript(
                    f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {number}; COMMIT;"
                )


def copy(path: Path, target: Path) -> None:
    """Writes one consistent moment of the database to `target`, without holding up its writer.

    The copy gets that name only once it is whole and has passed the integrity check.
    """
    with scratch_file(beside(target, ".partial")) as partial:
        with closing(_read_only(path)) as source, closing(sqlite3.connect(partial)) as copied:
            source.backup(copied)
        make_single_file(partial)
        try:
            check_contents(partial, thorough=True)
        except BadContents as error:
            raise BadContents(path, error.finding, "restore an earlier backup") from error
        partial.replace(target)


def make_single_file(path: Path) -> None:
    """Takes a database out of WAL mode, so that it is complete and readable without other files."""
    with closing(sqlite3.connect(path)) as connection:
        _value(connection, "PRAGMA journal_mode = DELETE")


@contextmanager
def scratch_file(path: Path) -> Iterator[Path]:
    """An empty database that only its owner can read, and that is deleted after the block."""

    def delete() -> None:
        for ending in ("", "-journal", *JOURNALS):
            beside(path, ending).unlink(missing_ok=True)

    delete()  # what a killed process has left
    path.touch(mode=0o600)
    try:
        yield path
    finally:
        delete()


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns the errors of SQLite and of the operating system into `Unusable`."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        if isinstance(error, sqlite3.Error) and error.sqlite_errorcode & 0xFF in _TEMPORARY_CODES:
            raise UnusableForNow(
                f"{path} cannot be used at the moment ({error}); close other programs that have "
                "it open, check the free space, and try again."
            ) from error
        raise Unusable(
            f"{path} cannot be used ({error}); check its permissions and the free space."
        ) from error
    except sqlite3.DatabaseError as error:
        raise BadContents(
            path, f"is damaged ({error})", "restore a backup with `crazy-eights restore`"
        ) from error


def _to_regain(names: list[str]) -> str:
    """The remedy is never to delete them, because that could lose commits."""
    if sys.platform == "win32":
        return "clear Read-only in the file's properties"
    quoted = shlex.join(names)
    return f"run `sudo chown {os.getuid()} {quoted} && sudo chmod u+rw {quoted}`"


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def _value(connection: sqlite3.Connection, sql: str) -> Any:
    return connection.execute(sql).fetchall()[0][0]
