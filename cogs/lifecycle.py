"""Gateway events: shards that connect or drop, and servers and channels that come or go."""

import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import EightsBot
from bot.tables.uptime import Part
from db import servers
from db.connection import Unavailable
from db.play import find, tournaments
from engine.table.refusal import Refused

log = logging.getLogger(__name__)


class LifecycleCog(commands.Cog):
    def __init__(self, bot: EightsBot) -> None:
        self.bot = bot
        self.db, self.uptime, self.connections = bot.db, bot.services.uptime, bot.connections

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.connections.ready_shards.discard(shard)
        self.uptime.went_down(Part("shard", shard))

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        for guild in self.bot.guilds:
            if guild.unavailable and guild.shard_id == shard:
                self.uptime.went_down(Part("server", guild.id))
        self.connections.ready_shards.add(shard)
        self.uptime.came_up(Part("shard", shard))
        self.bot.upkeep.start()
        self.bot.daily_posts.start()
        log.info("Shard %d of %d is ready", shard, self.bot.shard_count)

    @commands.Cog.listener()
    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.uptime.went_down(Part("server", guild.id))

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.uptime.came_up(Part("server", guild.id))

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.uptime.came_up(Part("server", guild.id))
        self.bot.upkeep.start()
        await self.bot.delivery.languages.load()  # the server's old choice may have been purged

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_games_in(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_games_in(event.thread_id)

    async def _close_games_in(self, channel_id: int) -> None:
        with suppress(Refused, Unavailable):  # the board's next redraw finds the channel gone too
            await self.bot.tournaments.channel_lost(
                await self.db.look_up(find.tables_in_channel, channel_id),
                await self.db.look_up(tournaments.open_in, channel_id),
            )
            if await self.db.look_up(servers.is_daily_channel, channel_id):
                await self.db.write(servers.lose_daily_channel, channel_id)
