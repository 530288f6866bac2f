"""Posts the daily deal once a day in each server that has chosen a channel for that."""

import logging

import discord

from bot.delivery.channels import NO_ACCESS
from bot.delivery.delivery import Delivery
from bot.delivery.requests import FAILURES, cause
from bot.screens.records.daily import announcement
from bot.tables.loaded import Services
from bot.tasks import Job
from db import servers
from db.connection import Unavailable
from db.record import rankings
from db.record.rankings import Measure, Ranking
from engine.table.daily import closes_at, day_of, last_closed_day

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60  # soon enough for Discord to know a repeated send by its nonce


class DailyPosts(Job):
    """A post goes out at 01:00 UTC, when yesterday's board is final, or as soon after as it can."""

    def __init__(self, services: Services, delivery: Delivery) -> None:
        super().__init__("the daily posts")
        self._services = services
        self._db = services.db
        self._delivery = delivery

    async def _run(self) -> None:
        day = last_closed_day(self._services.now().wall) + 1
        all_done = False
        try:
            is_today = day == day_of(self._services.now().wall)  # not between midnight and 01:00
            due = await self._db.look_up(servers.awaiting_daily_post, day) if is_today else []
            all_done = all([await self._post(place, day) for place in due])
        except Unavailable as error:
            log.warning("The daily posts wait for the database: %s", error)
        finally:
            delay = closes_at(day) - self._services.now().wall
            delay = delay if all_done else min(delay, _RETRY_SECONDS)
            self._schedule(max(delay, 1))

    async def _post(self, place: servers.DailyChannel, day: int) -> bool:
        """False if it should be tried again. It is noted first, so that it never goes out twice."""
        guild_id = place.guild_id
        if not self._services.uptime.can_play_in(guild_id):
            return False
        channel = self._delivery.channel(place, f"server {guild_id}")
        yesterday = await self._db.report(
            rankings.page, Ranking(guild_id, Measure.DAILY, day=day - 1)
        )
        await channel.turn()
        if not await self._db.write(servers.set_daily_posted, guild_id, day):
            return True
        try:
            await channel.send(announcement(channel.lang, yesterday), f"daily post {day}")
        except FAILURES as error:
            await self._db.write(servers.set_daily_posted, guild_id, day - 1)
            if not (isinstance(error, discord.HTTPException) and error.code in NO_ACCESS):
                log.info("The daily post of server %d is still due: %s", guild_id, cause(error))
                return False
            await self._db.write(servers.lose_daily_channel, place.channel_id)
        return True
