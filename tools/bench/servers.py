"""Memory and the time to start, for a bot that is in many servers."""

import json
import time
from math import ceil
from pathlib import Path

from aiohttp import web

from tests.fake_discord.gateway import Gateway
from tests.fake_discord.players import Person
from tests.fake_discord.process import BotProcess, until
from tests.fake_discord.server import FakeDiscord
from tools.bench.crowd import cpu_seconds, megabytes, subfolder
from tools.bench.typical_server import CHANNELS, EMOJIS, ROLES, Json, typical_server

_SERVERS_A_SHARD = 1000  # about what Discord recommends; it allows 2,500
# discord.py's waits: before each identify but the first, and after a shard's last server.
_BETWEEN_IDENTIFIES_SECONDS, _GUILD_READY_TIMEOUT_SECONDS = 5, 2


class _TypicalGateway(Gateway):
    """Sends typical servers in place of empty ones, and notes when each shard identifies."""

    def __init__(self, guild_ids: list[int], shards: int) -> None:
        super().__init__(guild_ids, shards)
        self.identified_at: list[float] = []
        self.servers_sent = 0

    async def _dispatch(self, socket: web.WebSocketResponse, event: str, data: Json) -> bool:
        if event == "READY":
            self.identified_at.append(time.monotonic())
        elif event == "GUILD_CREATE":
            data = typical_server(int(data["id"]))
            self.servers_sent += 1
        return await super()._dispatch(socket, event, data)


async def _start_in(folder: Path, count: int) -> float:
    """Prints how the start went, and returns the megabytes of the bot once it is ready."""
    shards, discord = ceil(count / _SERVERS_A_SHARD), FakeDiscord(guilds=count)
    gateway = discord.gateway = _TypicalGateway(discord.guild_ids, shards)
    async with discord, BotProcess(discord, folder) as bot:
        start = time.monotonic()
        await bot.launch()
        await until(lambda: len(gateway.sockets) == shards or bot.process.returncode, 150)
        assert bot.process.returncode is None, bot.log
        await bot.ready()
        ready, size, cpu = time.monotonic(), megabytes(bot), cpu_seconds(bot)
        peak = megabytes(bot, "VmHWM")

        for guild_id in discord.guild_ids[-shards:]:  # one on each shard
            person = Person(discord, guild_id)
            await person.command("solo")
            assert person.hand, f"server {guild_id} was not dealt a game"
        assert gateway.servers_sent == count, "a shard had to start again"
        assert "Traceback" not in bot.log, bot.log

    first, last = gateway.identified_at[0], gateway.identified_at[-1]
    print(
        f"  servers {count:,}, shards {shards}: {size:.0f} MB (at most {peak:.0f}), "
        f"ready in {ready - start:.1f} s, with {cpu:.1f} s of CPU\n"
        f"    {first - start:.1f} s to the first identify; {last - first:.1f} s to the last, of "
        f"which discord.py waits {_BETWEEN_IDENTIFIES_SECONDS * (shards - 1)} s between "
        f"identifies; {ready - last:.1f} s more, of which its guild_ready_timeout is "
        f"{_GUILD_READY_TIMEOUT_SECONDS} s",
        flush=True,
    )
    return size


async def servers(folder: Path) -> None:
    """memory, and the time until every shard is ready, in 1, 1,000 and 10,000 servers"""
    print(
        f"  a server has {CHANNELS} channels, {ROLES} roles and {EMOJIS} emojis, "
        f"in {len(json.dumps(typical_server(1))) / 1024:.0f} KB of JSON"
    )
    alone = await _start_in(subfolder(folder, "1"), 1)
    for count in (1000, 10_000):
        size = await _start_in(subfolder(folder, str(count)), count)
        print(f"    {1024 * (size - alone) / (count - 1):.0f} KB for each further server")
