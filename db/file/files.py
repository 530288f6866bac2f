"""The database as a file: checking, creating, migrating and copying it. All of this blocks."""

import logging
import os
import shlex
import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from db.file import copies

log = logging.getLogger(__name__)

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
    path: Path,
    migrations: Sequence[str] = MIGRATIONS,
    *,
    thorough: bool = False,
    indexes: bool = True,
) -> int:
    """The format version, or 0 if there is none.

    `thorough` reads every page. It also compares each index with its table, which takes most of
    the time, unless `indexes` is off.
    """
    if not _size(path):
        return 0  # without opening it, since SQLite deletes the -wal file of an empty database
    with explained(path), closing(_read_only(path)) as connection:
        version: int = _value(connection, "PRAGMA user_version")
        ours = _value(connection, "PRAGMA application_id") == APPLICATION_ID
        if not ours and (version or _value(connection, "SELECT count(*) FROM sqlite_schema")):
            raise BadContents(
                path, "belongs to another program", "set EIGHTS_DATABASE to a new file"
            )
        if version > len(migrations):
            raise BadContents(path, "was written by a newer release", "upgrade crazy-eights")
        check = "integrity_check" if indexes else "quick_check"
        if thorough and _value(connection, f"PRAGMA {check}(1)") != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's integrity check")
    return version


def check_not_lost(path: Path) -> None:
    """Raises if the database is missing or blank, and the files around it show that it was not.

    Carrying on would look like a first start, and blank backups would push out the good ones.
    """
    if _has_been_used(path):
        return
    others = copies.of_every_kind(path)
    used = [other for other in others if _has_been_used(other)]
    has_traces = path.exists() or others or _size(beside(path, "-wal"))
    if used or (has_traces and not _size(path)):
        state = "is empty" if path.exists() else "is missing"
        backup = shlex.quote(str(used[-1])) if used else "BACKUP"
        raise Unusable(
            f"{path} {state}, and this is not a first start; run `crazy-eights restore {backup}`, "
            f"or to start afresh move every {path.name}* file to another folder."
        )


def prepare(path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
    """Creates the database, or copies it aside and brings it up to date."""
    check_writable(path)
    version = check_contents(path, migrations)
    check_not_lost(path)
    with explained(path):
        if 0 < version < len(migrations):
            kept = copies.dated(path, copies.today(), f".v{version}.bak")
            copy(path, kept)
            log.info("Upgrading the database. The old one is kept as %s. %s", kept, copies.EXPIRY)
        path.parent.mkdir(parents=True, exist_ok=True)
        if not version:
            path.touch(mode=0o600)  # it holds the seeds of running deals
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            _value(connection, "PRAGMA journal_mode = WAL")  # a restored backup is not in that mode
            _value(connection, "PRAGMA secure_delete = ON")  # a dropped table names people too
            for number, script in enumerate(migrations[version:], version + 1):
                connection.executescript(
                    f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
                    f"PRAGMA user_version = {number}; COMMIT;"
                )


def copy(path: Path, target: Path) -> None:
    """Writes one consistent moment of the database to `target`, without holding up its writer.

    The copy is built row by row, so it has no trace of anything that was deleted. It gets its name
    only once it is on the disk and has passed the integrity check.
    """
    with scratch_file(beside(target, ".partial")) as partial:
        try:
            with explained(target), closing(_read_only(path)) as source:
                source.execute("VACUUM INTO ?", (str(partial.absolute()),))
            check_contents(partial, thorough=True)
        except BadContents as error:
            raise BadContents(path, error.finding, "restore an earlier backup") from error
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(target)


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


def _has_been_used(path: Path) -> bool:
    """Whether a game was ever begun in it, even if all have been deleted since.

    A file that cannot be read counts as used.
    """
    try:
        if not check_contents(path):
            return False
        with explained(path), closing(_read_only(path)) as connection:
            return bool(_value(connection, "SELECT max(seq) FROM sqlite_sequence"))
    except Unusable:
        return True


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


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
