from datetime import UTC, datetime

import pytest

from db.database import Database
from tests.support.ledger import Ledger


@pytest.fixture
async def db(tmp_path):
    opened = await Database.open(tmp_path / "eights.db")
    yield opened
    await opened.close()


@pytest.fixture
def ledger(db):
    return Ledger(db, 700, datetime(2026, 1, 14, 12, tzinfo=UTC).timestamp())


@pytest.fixture
def elsewhere(ledger):
    """Another server's, in the same database."""
    return Ledger(ledger.db, 800, ledger.now)
