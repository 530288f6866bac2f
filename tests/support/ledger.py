"""Writes results straight into a database, for tests that need a record but no play."""

from dataclasses import replace
from itertools import count
from zoneinfo import ZoneInfo

from db import servers
from db.calendar import DAY_SECONDS, Calendar
from db.connection import Connection
from db.record import dailies, rankings, results, totals
from db.record.rankings import Measure, Ranking
from engine.ai import Level
from engine.rules import STANDARD
from engine.skill import rated
from engine.table.daily import Score
from engine.table.kinds import SOLO
from engine.table.model import DailyTry, Seat, Table
from engine.table.scoring import Result

A_WIN = Score(True, 9, 30)
_GAME_IDS = count(1)


class Ledger:
    """One server's record. People go by name, and get an id when they are first named."""

    def __init__(self, db, guild_id, now, ids=()):
        self.db, self.guild_id, self.now, self.ids = db, guild_id, now, dict(ids)
        self.calendar = Calendar()

    @property
    def today(self):
        return self.calendar.day_of(self.now)

    def id(self, name):
        return self.ids.setdefault(name, len(self.ids) + 1)

    def table(self, name, **changes):
        seats = (Seat(self.id(name), name),)
        table = Table(SOLO, self.guild_id, 1, STANDARD, 0, seats)
        return replace(table, id=next(_GAME_IDS), active_at=self.now, **changes)

    async def server(self):
        await self.db.write(servers.ensure, self.guild_id)
        return await self.db.look_up(servers.load, self.guild_id)

    async def move_to(self, zone):
        await self.db.write(servers.set_zone, self.guild_id, ZoneInfo(zone), self.now)
        self.calendar = (await self.server()).calendar

    async def deal(self, name, points=0, *, against=Level.NORMAL, best=0, rating=None):
        """With points it is a win."""
        for_level = points if against else 0
        result = Result(self.id(name), name, against, points > 0, points, best, for_level)
        server = await self.server()
        return await self.db.write(results.record, self.table(name), server, result, rating)

    async def rated_deal(self, winner, loser):
        season = (await self.server()).season
        before = [
            await self.db.look_up(results.rating, self.guild_id, self.id(name), season)
            for name in (winner, loser)
        ]
        won, lost = rated(before, winner=0)
        await self.deal(winner, 50, against=None, rating=won)
        await self.deal(loser, against=None, rating=lost)

    async def daily(self, name, score=A_WIN):
        """Today's try, which without a score stays unfinished. Returns what it earned."""
        table = self.table(name, daily=DailyTry(self.today, 8, self.calendar.closes_at(self.today)))
        server = await self.server()
        await self.db.write(dailies.begin_try, table)
        if score:
            await self.db.write(dailies.finish_try, table, server, score)
        return await self.db.look_up(dailies.award, table)

    def skip_days(self, days):
        self.now += days * DAY_SECONDS

    async def page(self, measure=Measure.POINTS, *, reader=None, number=0, **which):
        ranking = Ranking(self.guild_id, measure, **{"day": self.today} | which)
        return await self.db.report(rankings.page, ranking, self.ids.get(reader, 0), number)

    async def rows(self, measure=Measure.POINTS, **which):
        page = await self.page(measure, **which)
        return [(row.rank, row.name, row.figure) for row in page.rows]

    async def assert_totals_can_be_rebuilt(self):
        kept = await self.db.look_up(Connection.run, "SELECT * FROM totals")
        await self.db.write(Connection.run, "UPDATE totals SET points = 1, mu = 1")
        await self.db.write(totals.rebuild, self.guild_id)
        assert kept
        assert await self.db.look_up(Connection.run, "SELECT * FROM totals") == kept


def ledger_of(club, *players):
    """For the database of the bot that is running, at its present time."""
    ids = {player.name: player.id for player in players}
    return Ledger(club.bot.db, club.guild.id, club.env.now().timestamp(), ids)
