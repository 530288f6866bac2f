"""The gateway's news: shards that connect or drop, and servers and channels that come or go."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import EightsBot
from bot.tables.refusal import Refused
from db import games, servers
from db.database import Unavailable
from db.table import Ending

log = logging.getLogger(__name__)

_BETWEEN_BOARDS_SECONDS = 0.1  # leaves most channel requests to the tables in play


class LifecycleCog(commands.Cog):
    def __init__(self, bot: EightsBot) -> None:
        self.bot = bot
        self.db, self.room, self.links = bot.db, bot.room, bot.links

    @commands.Cog.listener()
    async def on_shard_connect(self, _: int) -> None:
        self.links.shards = self.bot.shard_count or 1

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.links.lost(shard, self.room.now())
        self.room.restart_clocks(self._on(shard))

    @commands.Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        await self._regained(shard, new_session=False)

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        await self._regained(shard, new_session=True)

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.links.unavailable.add(guild.id)
        self.room.restart_clocks(guild.id.__eq__)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.id in self.links.unavailable:
            self.links.unavailable.remove(guild.id)
            self.room.restart_clocks(guild.id.__eq__)
            self._wake(guild.id.__eq__)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.links.unavailable.discard(guild.id)
        await servers.mark_returned(self.db, guild.id, self.room.now())

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._removed(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._channel_deleted(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_deleted(event.thread_id)

    def _on(self, shard: int) -> Callable[[int], bool]:
        return lambda guild_id: self.links.shard_of(guild_id) == shard

    async def _regained(self, shard: int, *, new_session: bool) -> None:
        now = self.room.now()
        outage = now - (self.links.cut_off_since(shard) or now)
        self.links.regained(shard)
        self.room.restart_clocks(self._on(shard))
        try:
            await games.credit_outage(self.db, shard, self.links.shards, outage, now)
            if new_session:
                await self._reconcile_servers(shard)
        except Unavailable as error:
            log.warning("Shard %d could not note its return: %s", shard, error)
        self._wake(self._on(shard))
        self.bot.upkeep.start()
        log.info("Shard %d of %d is ready", shard, self.links.shards)

    async def _reconcile_servers(self, shard: int) -> None:
        """Discord sends no event for what happened while the bot was off."""
        for guild_id, was_member in (await servers.membership(self.db.lookups)).items():
            if self.links.shard_of(guild_id) != shard:
                continue
            guild = self.bot.get_guild(guild_id)
            if guild and guild.unavailable:
                self.links.unavailable.add(guild_id)
            if was_member and not guild:
                await self._removed(guild_id)
            elif guild and not was_member:
                await servers.mark_returned(self.db, guild_id, self.room.now())

    def _wake(self, affected: Callable[[int], bool]) -> None:
        """Shows these servers' tables again, one by one. That also finds deleted channels."""
        courier = self.bot.courier

        async def wake() -> None:
            tables = await games.shared_tables(self.db.lookups)
            for count, game_id in enumerate(id_ for id_, guild_id in tables if affected(guild_id)):
                await asyncio.sleep(_BETWEEN_BOARDS_SECONDS if count else 0)
                with suppress(Refused, Unavailable):
                    async with self.room.hold(game_id) as live:
                        courier.board(live).refresh()
                        courier.changed(live)

        courier.tasks.start(wake(), "waking the tables")

    async def _removed(self, removed_id: int) -> None:
        await servers.mark_removed(self.db, removed_id, self.room.now())
        for game_id, guild_id in await games.shared_tables(self.db.lookups):
            if guild_id == removed_id:
                await self.room.call_off(game_id, Ending.CHANNEL_LOST)

    async def _channel_deleted(self, channel_id: int) -> None:
        if game_id := await games.shared_table(self.db.lookups, channel_id):
            await self.room.call_off(game_id, Ending.CHANNEL_LOST)
