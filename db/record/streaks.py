"""Runs of days with a finished try at the daily deal."""

from db import servers
from db.connection import Connection
from engine.table.daily import MISSES_THAT_BREAK_A_STREAK


async def streak(reader: Connection, guild_id: int, user_id: int, day: int) -> int:
    """The days with a finished try in the streak that is alive on that day, or 0."""
    days: int | None = await reader.value(
        """SELECT iif(day + days_excused >= ?, streak, 0) FROM tries
           WHERE guild_id = ? AND user_id = ? AND day <= ? AND streak ORDER BY day DESC LIMIT 1""",
        (day - MISSES_THAT_BREAK_A_STREAK, guild_id, user_id, day),
    )
    return days or 0


async def of_server(reader: Connection, guild_id: int, today: int) -> int:
    """As a person's streak, but of the days before today on which anybody finished a try."""
    days: int = await reader.value(
        """WITH RECURSIVE run (day) AS (
               SELECT :today UNION ALL SELECT (
                   SELECT iif(day + days_excused >= run.day - :misses, day, NULL)
                   FROM tries INDEXED BY by_merit
                   WHERE guild_id = :guild AND day < run.day AND merit NOTNULL
                   ORDER BY day DESC LIMIT 1)
               FROM run WHERE day NOTNULL)
           SELECT count(day) - 1 FROM run""",
        {"guild": guild_id, "today": today, "misses": MISSES_THAT_BREAK_A_STREAK},
    )
    return days


async def excuse_outage(writer: Connection, since: float, until: float) -> None:
    """Excuses the whole days between those times, in each server's own calendar.

    No day is excused twice, however often the bot starts before it can be played again.
    """
    for guild_id, excused_until in await writer.run(
        "SELECT guild_id, excused_until FROM servers WHERE guild_id >= 0"
    ):
        calendar = await servers.calendar(writer, guild_id)
        first, last = max(calendar.day_of(since), excused_until) + 1, calendar.day_of(until) - 1
        if first > last:
            continue
        await writer.run(
            """UPDATE tries SET days_excused = days_excused + ?
               WHERE guild_id = ? AND day + days_excused >= ?""",
            (last - first + 1, guild_id, first - MISSES_THAT_BREAK_A_STREAK),
        )
        await writer.run(
            "UPDATE servers SET excused_until = ? WHERE guild_id = ?", (last, guild_id)
        )
