"""Gateway events: shards that connect or drop, and servers and channels that come or go."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import EightsBot
from db import servers
from db.connection import Unavailable
from db.play import find, tournaments
from engine.table.actions import CallOff
from engine.table.model import Ending
from engine.table.refusal import Refused
from engine.tournament.step import Cancel

log = logging.getLogger(__name__)

_BETWEEN_BOARDS_SECONDS = 0.1  # leaves most channel requests to the tables in play


class LifecycleCog(commands.Cog):
    def __init__(self, bot: EightsBot) -> None:
        self.bot = bot
        self.db, self.tables, self.connections = bot.db, bot.tables, bot.connections

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self.connections.ready_shards.discard(shard)
        self.tables.update_clocks()

    @commands.Cog.listener("on_shard_resumed")
    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self.connections.ready_shards.add(shard)
        self.tables.update_clocks()
        self.bot.delivery.tasks.start(self._load_tables(shard), "loading the tables")
        self.bot.upkeep.start()
        self.bot.daily_posts.start()
        log.info("Shard %d of %d is ready", shard, self.bot.shard_count)

    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if guild.shard_id in self.connections.ready_shards:  # every server comes while it starts
            self.tables.update_clocks()

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener()
    async def on_guild_join(self, _: discord.Guild) -> None:
        self.bot.upkeep.start()
        await self.bot.delivery.languages.load()  # the server's old choice may have been purged

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_games_in(channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_games_in(event.thread_id)

    async def _load_tables(self, shard: int) -> None:
        """Loading a table redraws its board, and that finds channels which are gone."""
        for tournament_id, guild_id in await self.db.look_up(tournaments.unfinished):
            if self.connections.shard_of(guild_id) == shard:
                with suppress(Refused, Unavailable):
                    await self.bot.tournaments.get(tournament_id)
        for game_id, guild_id in [
            *await self.db.look_up(find.shared_tables),
            *await self.db.look_up(find.closed_with_messages),
        ]:
            if self.connections.shard_of(guild_id) == shard and not self.tables.is_loaded(game_id):
                with suppress(Refused, Unavailable):
                    await self.tables.get(game_id)
                await asyncio.sleep(_BETWEEN_BOARDS_SECONDS)

    async def _close_games_in(self, channel_id: int) -> None:
        with suppress(Refused, Unavailable):  # the board's next redraw finds the channel gone too
            if game_id := await self.db.look_up(find.shared_table, channel_id):
                await self.tables.act(await self.tables.get(game_id), CallOff(Ending.CHANNEL_LOST))
            if await self.db.look_up(servers.is_daily_channel, channel_id):
                await self.db.write(servers.lose_daily_channel, channel_id)
            if tournament_id := await self.db.look_up(tournaments.open_in, channel_id):
                runner = self.bot.tournaments
                await runner.act(await runner.get(tournament_id), Cancel())
