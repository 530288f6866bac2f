"""The lock that keeps two processes from running on one database, or replacing it in use."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from db.file import files


@contextmanager
def sole_use(database: Path, wait_seconds: float = 0) -> Iterator[None]:
    """The operating system frees the lock when the process ends, however it ends."""
    lock = FileLock(files.beside(database, files.LOCK))
    with files.explained(Path(lock.lock_file)):
        try:
            lock.acquire(timeout=wait_seconds)
        except Timeout:
            raise files.Unusable(
                f"{database} is in use by another `crazy-eights run`; stop that one first."
            ) from None
    try:
        yield
    finally:
        lock.release()
