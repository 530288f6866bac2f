"""What the gateway says at this moment about the bot's servers."""

import discord


class Connections:
    def __init__(self, client: discord.AutoShardedClient) -> None:
        self._client = client
        self.ready_shards: set[int] = set()  # connected, and told of all their servers

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._client.shard_count or 1)

    def is_member(self, guild_id: int) -> bool | None:
        """None while the server's shard is not ready. A server in an outage counts as joined."""
        if self.shard_of(guild_id) not in self.ready_shards:
            return None
        return self._client.get_guild(guild_id) is not None

    def is_reachable(self, guild_id: int) -> bool:
        """Whether a press in that server would get to the bot."""
        guild = self._client.get_guild(guild_id)
        return self.shard_of(guild_id) in self.ready_shards and not (guild and guild.unavailable)
