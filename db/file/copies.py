"""The names of the copies that the bot keeps beside its database.

eights.db.2027-01-31.bak         a daily backup
eights.db.2027-01-31.v2.bak      set aside by an upgrade from format 2
eights.db.2027-01-31.replaced-1  set aside by a restore, perhaps with -wal and -shm files

A copy that was set aside with no date in its name is the host's, and is never deleted.
"""

import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

_KEEP_ASIDE = timedelta(days=30)
EXPIRY = f"It is deleted after {_KEEP_ASIDE.days} days, unless EIGHTS_BACKUPS is 0"

_DAY = r"\.\d{4}-\d\d-\d\d"
_ASIDE = r"\.(v\d+\.bak|replaced-\d+)"


def today() -> date:
    return datetime.now(UTC).date()


def dated(path: Path, day: date, ending: str) -> Path:
    return path.with_name(f"{path.name}.{day}{ending}")


def daily(path: Path) -> list[Path]:
    """Oldest first."""
    return _ending_in(path, rf"{_DAY}\.bak")


def of_every_kind(path: Path) -> list[Path]:
    """Oldest first."""
    found = daily(path) + _ending_in(path, rf"({_DAY})?{_ASIDE}")
    return sorted(found, key=lambda copy: copy.stat().st_mtime)


def unfinished(path: Path) -> list[Path]:
    """What is left of copies that a kill cut short."""
    return _ending_in(path, rf"{_DAY}(\.v\d+)?\.bak\.partial.*")


def expired(path: Path, today: date) -> list[Path]:
    """The files that were set aside at least 30 days ago."""
    first_to_keep = dated(path, today - _KEEP_ASIDE + timedelta(days=1), "")
    return [f for f in _ending_in(path, rf"{_DAY}{_ASIDE}(-wal|-shm)?") if f < first_to_keep]


def _ending_in(path: Path, pattern: str) -> list[Path]:
    name = re.compile(re.escape(path.name) + pattern)
    return sorted(file for file in path.parent.glob("*") if name.fullmatch(file.name))
