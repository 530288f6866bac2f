import pytest

from tests.fake_discord.process import BotProcess
from tests.fake_discord.server import FakeDiscord


@pytest.fixture
def shards():
    return 1


@pytest.fixture
async def discord(shards):
    async with FakeDiscord(guilds=2, shards=shards) as server:
        server.keep_card_pictures()
        yield server


@pytest.fixture
async def bot(discord, tmp_path):
    """Not yet started. Whatever a test does to it, no token may reach its log."""
    async with BotProcess(discord, tmp_path, EIGHTS_LOG_LEVEL="debug") as process:
        yield process
    log, tokens = process.log, [*(call.token for call in discord.calls), "a.fake.token"]
    assert not [token for token in tokens if token in log]
    assert "Fault in" not in log, log
