"""What the gateway says at this moment about the bot's servers, and whether it still answers."""

import asyncio
from collections.abc import Sequence

import discord

from bot.delivery.requests import FAILURES, request_timeout
from engine.table.model import DIRECT_MESSAGES

_GATEWAY_SECONDS = 5


class Connections:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self.ready_shards: set[int] = set()  # connected, and told of all their servers

    def carrying(self, guild_id: int | None) -> Sequence[int]:
        """The shards on which a press from that server can arrive. Outside servers, any can."""
        count = self._client.shard_count or 1
        if guild_id is None or guild_id == DIRECT_MESSAGES:
            return range(count)
        return [(guild_id >> 22) % count]

    def is_member(self, guild_id: int) -> bool | None:
        """None while the server's shard is not ready. A server in an outage counts as joined."""
        if not self.ready_shards.issuperset(self.carrying(guild_id)):
            return None
        return self._client.get_guild(guild_id) is not None

    async def answers(self, shard: int) -> bool:
        """Asks for the bot's own user: over the shard, which carries presses, and over HTTP.

        Asking a shard needs no privileged intent, but it does need a server on that shard.
        """
        client = self._client
        assert client.user
        guild = next((g for g in client.guilds if g.shard_id == shard and not g.unavailable), None)
        try:
            if guild:
                async with asyncio.timeout(_GATEWAY_SECONDS):
                    await guild.query_members(user_ids=[client.user.id], cache=False)
            async with request_timeout():
                await client.fetch_user(client.user.id)
        except (*FAILURES, discord.ConnectionClosed):
            return False
        return True
