import logging
import shutil
from itertools import cycle

import pytest

from bot.client import create_bot
from bot.settings import Settings
from db.file import files
from engine.table import daily
from tests.support.club import Club
from tests.support.luck import FixedLuck
from tests.support.payloads import Clients


@pytest.fixture(autouse=True)
def stack(monkeypatch, request):
    """Gives each test its own repeatable deals, and a way to stack the next one."""
    return FixedLuck(request.node.name, monkeypatch.setattr).stack


@pytest.fixture(autouse=True)
def short_daily_search(monkeypatch):
    """The search begins with seeds that suit an easier day and a harder one by turns."""
    suitable = cycle((7, 28, 78, 36, 85, 64, 178, 66))
    find_deal = daily.find_deal

    def with_a_head_start(day, new_seed, *rest):
        seeds = (bytes([next(suitable)]) * 32 for _ in range(2))
        return find_deal(day, lambda: next(seeds, None) or new_seed(), *rest)

    monkeypatch.setattr(daily, "find_deal", with_a_head_start)


class Complaints(logging.Handler):
    """Any warning or error fails the test, unless the test takes it."""

    def __init__(self):
        super().__init__(logging.WARNING)
        self.lines = []

    def emit(self, record):
        self.lines.append(f"{record.levelname} {self.format(record)}")

    def take(self):
        taken, self.lines = "\n".join(self.lines), []
        return taken


@pytest.fixture
def complaints():
    handler = Complaints()
    logging.getLogger().addHandler(handler)
    yield handler
    logging.getLogger().removeHandler(handler)
    assert not handler.take()


@pytest.fixture
def shards():
    return 1


@pytest.fixture(scope="session")
def blank_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("blank") / "eights.db"
    files.prepare(path)
    return path


@pytest.fixture
def settings(tmp_path, shards, blank_database):
    """Copying a database is quicker than running the migrations."""
    database = shutil.copy(blank_database, tmp_path)
    return Settings(eights_database=database, eights_shard_count=shards)


@pytest.fixture
def simcord_bot(settings, complaints, stack):
    return create_bot(settings)


@pytest.fixture
async def club(simcord_env, settings):
    channel = simcord_env.create_guild("Club").create_text_channel("cards")
    yield Club(simcord_env, channel, settings)
    await simcord_env.bot.close()


@pytest.fixture
def ann(club):
    return club.member("Ann")


@pytest.fixture
def bob(club):
    return club.member("Bob")


@pytest.fixture
def cat(club):
    return club.member("Cat")


@pytest.fixture
def mod(club):
    return club.member("Mod", manage_guild=True, manage_messages=True)


@pytest.fixture
def clients(monkeypatch):
    return Clients(monkeypatch.setattr)
