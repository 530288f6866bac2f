import logging
from random import Random
from types import SimpleNamespace

import pytest
import simcord

import engine.deal
from bot.client import create_bot
from bot.settings import Settings
from bot.tables import play
from tests.support.club import Club
from tests.support.stacking import stacked_deck


@pytest.fixture(autouse=True)
def luck(monkeypatch, request):
    """Each test has its own repeatable seeds. The last seat deals, so seat 0 starts."""
    rng = Random(request.node.name)
    luck = SimpleNamespace(token_bytes=rng.randbytes, randbelow=lambda seats: seats - 1)
    monkeypatch.setattr(play, "secrets", luck)
    monkeypatch.setattr(play, "_rng", rng)
    return luck


@pytest.fixture
def stack(monkeypatch, luck):
    """Stacks the deck of the next deal. It stays tied to that deal's seed, so replay works."""
    orders, queue = {}, []
    shuffled, fresh_seed = engine.deal.shuffled, luck.token_bytes

    def next_seed(size):
        seed = fresh_seed(size)
        if queue:
            orders[seed, 0] = queue.pop(0)
        return seed

    def stacked(cards, seed, number):
        return orders.get((seed, number)) or shuffled(cards, seed, number)

    luck.token_bytes = next_seed
    monkeypatch.setattr(engine.deal, "shuffled", stacked)
    return lambda *hands, top, stock="": queue.append(stacked_deck(hands, top, stock))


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


@pytest.fixture
def settings(tmp_path, shards):
    return Settings(eights_database=tmp_path / "eights.db", eights_shard_count=shards)


@pytest.fixture
def simcord_bot(settings, complaints):
    return create_bot(settings)


@pytest.fixture
async def club(simcord_env, settings):
    yield Club(simcord_env, settings)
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
