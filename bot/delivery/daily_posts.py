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
from db.calendar import DAY_SECONDS
from db.connection import Unavailable
from db.record import dailies, rankings
from db.record.rankings import Measure, Podium, Ranking
from db.record.totals import Period

log = logging.getLogger(__name__)

_RETRY_SECONDS = 60  # Discord still knows a repeated send by its nonce after this long.


class DailyPosts(Job):
    """A post goes out an hour into a server's day, when yesterday's board is final, or later."""

    def __init__(self, services: Services, delivery: Delivery) -> None:
        super().__init__("the daily posts")
        self._services = services
        self._db = services.db
        self._delivery = delivery

    async def _run(self) -> None:
        now = self._services.now().wall
        next_run_at = now + _RETRY_SECONDS
        try:
            places = await self._db.report(servers.daily_channels)
            visits = [await self._visit(place, now) for place in places]
            next_run_at = min(visits, default=now + DAY_SECONDS)
        except Unavailable as error:
            log.warning("The daily posts wait for the database: %s", error)
        finally:
            self._schedule(max(next_run_at - self._services.now().wall, 1))

    async def _visit(self, place: servers.DailyChannel, now: float) -> float:
        """Posts if that is due. Returns when to come back."""
        day = place.calendar.last_closed_day(now) + 1
        is_due = place.posted_day < day and day == place.calendar.day_of(now)
        if is_due and not await self._post(place, day):
            return now + _RETRY_SECONDS
        return place.calendar.closes_at(day)

    async def _post(self, place: servers.DailyChannel, day: int) -> bool:
        """Returns False to be tried again. The day is stored first, so no post goes out twice."""
        guild_id = place.guild_id
        if not self._services.uptime.can_play_in(guild_id):
            return False
        yesterday, month = await self._yesterday(place, day), await self._ended_month(place, day)
        if not (yesterday or month):
            await self._db.write(servers.set_daily_posted, guild_id, day)
            return True
        turnout = await self._db.report(dailies.turnout, guild_id, day - 1)
        channel = self._delivery.channel(place, f"server {guild_id}")
        await channel.wait_for_rate_limit()
        if not await self._db.write(servers.set_daily_posted, guild_id, day):
            return True
        try:
            post = announcement(channel.lang, day, yesterday, turnout, month)
            await channel.send(post, f"daily post {day}")
        except FAILURES as error:
            await self._db.write(servers.set_daily_posted, guild_id, place.posted_day)
            if not (isinstance(error, discord.HTTPException) and error.code in NO_ACCESS):
                log.info("The daily post of server %d is still due: %s", guild_id, cause(error))
                return False
            await self._db.write(servers.lose_daily_channel, place.channel_id)
        return True

    async def _yesterday(self, place: servers.DailyChannel, day: int) -> Podium | None:
        """None while the post is paused."""
        if await self._db.report(servers.is_daily_post_paused, place.guild_id, day):
            return None
        ranking = Ranking(place.guild_id, Measure.DAILY, day=day - 1)
        return await self._db.report(rankings.podium, ranking)

    async def _ended_month(self, place: servers.DailyChannel, day: int) -> Podium | None:
        """Last month's, if anyone earned points in it and there has been no post since."""
        if Period.MONTH.key(place.posted_day) == Period.MONTH.key(day):
            return None
        ranking = Ranking(place.guild_id, Measure.POINTS, Period.LAST_MONTH, day=day)
        podium = await self._db.report(rankings.podium, ranking)
        return podium if podium.rows else None
