import asyncio
import logging
import threading
from contextlib import suppress

import pytest
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import Route

from bot.hosting import serve
from bot.settings import Settings
from db.file import files
from tests.fake_discord.payloads import TOKEN
from tests.fake_discord.server import FakeDiscord


@pytest.fixture
def database(tmp_path, monkeypatch):
    """An empty one, alone in its folder, that the settings name."""
    path = tmp_path / "data [1]" / "eights.db"
    files.prepare(path)
    monkeypatch.setenv("EIGHTS_DATABASE", str(path))
    return path


@pytest.fixture
async def discord(monkeypatch, tmp_path):
    """The fake Discord server, and settings with which this process reaches only that."""
    async with FakeDiscord() as server:
        server.keep_card_pictures()
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        monkeypatch.setenv("EIGHTS_API_BASE", server.url)
        monkeypatch.setenv("EIGHTS_DATABASE", str(tmp_path / "eights.db"))
        # The bot sets these for the whole process, so they are put back afterwards.
        monkeypatch.setattr(Route, "BASE", server.url)
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", DiscordWebSocket.DEFAULT_GATEWAY)
        yield server


@pytest.fixture
async def start(discord, caplog):
    """Starts what `crazy-eights run` runs, but in this process, and returns its task."""
    for name in ("bot", "cogs"):
        caplog.set_level(logging.INFO, name)
    tasks = []

    def start(**settings):
        tasks.append(asyncio.create_task(serve.serve(Settings(**settings))))
        return tasks[-1]

    yield start
    for task in tasks:
        if task.cancel():
            with suppress(asyncio.CancelledError):
                await task
    for thread in threading.enumerate():  # of a shard that was stopped while it was connecting
        if isinstance(thread, KeepAliveHandler):
            thread.stop()
    assert "Fault in" not in "".join(record.getMessage() for record in caplog.get_records("call"))
