"""The unmodified `crazy-eights run` as a child process. It reaches only the fake Discord server."""

import asyncio
import os
import signal
import socket
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

from tests.fake_discord.payloads import TOKEN

PROGRAM = os.environ.get("PROGRAM_UNDER_TEST") or str(
    Path(sys.executable).with_name("crazy-eights")
)


def with_local_avatars(discord):
    """The command for a bot that fetches avatars from the fake Discord server."""
    start = "from bot.cli import app; app(['run'])"
    return sys.executable, "-c", f"import discord; discord.Asset.BASE = {discord.url!r}; {start}"


async def until(condition, seconds=60):
    """Waits for something that must happen. The limit only keeps a failure from hanging."""
    start = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - start
        assert waited < seconds, "it did not happen"
        await asyncio.sleep(0.01 if waited < 2 else 0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


class BotProcess:
    def __init__(self, discord, folder, command=(PROGRAM, "run"), **settings):
        self.discord, self.folder, self.command = discord, Path(folder), command
        self.database = self.folder / "eights.db"
        # So that the bot, and no test, is the one to recover the file after a kill.
        self.read_only = f"{self.database.as_uri()}?mode=ro"
        self.environment = os.environ | {
            "DISCORD_TOKEN": TOKEN,
            "EIGHTS_DATABASE": str(self.database),
            "EIGHTS_API_BASE": discord.url,
            "EIGHTS_SHARD_COUNT": "",
            **settings,
        }
        self.process = None
        self._log = self.folder / "bot.log"
        self._log_start = 0

    @property
    def log(self):
        return self._log.read_text()

    async def launch(self):
        with self._log.open("a") as log:
            self._log_start = log.tell()
            self.process = await asyncio.create_subprocess_exec(
                *self.command, env=self.environment, cwd=self.folder, stdout=log, stderr=log
            )

    async def start(self):
        """Returns once presses reach it, which is before it has woken its tables."""
        gateway = self.discord.gateway
        await until(lambda: not gateway.sockets)
        await self.launch()
        await until(lambda: len(gateway.sockets) == gateway.shards or self.process.returncode)
        assert self.process.returncode is None, self.log

    async def ready(self):
        shards = self.discord.gateway.shards
        await until(lambda: self.log[self._log_start :].count("is ready") >= shards)

    async def stop(self, how=signal.SIGTERM):
        if self.process and self.process.returncode is None:
            self.process.send_signal(how)
        return self.process and await asyncio.wait_for(self.process.wait(), 20)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.read_only, uri=True)) as connection:
            return connection.execute(statement, values).fetchall()
