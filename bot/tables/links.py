"""Which servers the bot can hear from. Time without a link is charged to nobody."""


class Links:
    """Every shard starts out cut off."""

    def __init__(self, cut_off_since: float) -> None:
        self.shards = 1
        self._start = cut_off_since
        self._cut_off: dict[int, float | None] = {}  # None while a shard is connected
        self.unavailable: set[int] = set()  # servers in an outage of Discord's own

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self.shards

    def cut_off_since(self, shard: int) -> float | None:
        return self._cut_off.get(shard, self._start)

    def online(self, guild_id: int) -> bool:
        connected = self.cut_off_since(self.shard_of(guild_id)) is None
        return connected and guild_id not in self.unavailable

    def all_online_at(self, now: float) -> float:
        """The last moment at which no shard was cut off."""
        return min(self.cut_off_since(shard) or now for shard in range(self.shards))

    def lost(self, shard: int, now: float) -> None:
        self._cut_off[shard] = self.cut_off_since(shard) or now

    def regained(self, shard: int) -> None:
        self._cut_off[shard] = None
