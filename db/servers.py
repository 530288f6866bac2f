"""A server's settings, its season, its daily post, and whether it still has the bot."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from db.calendar import DEFAULT_ZONE, Calendar, ZoneChange
from db.connection import Connection
from engine import Rules
from engine.rules import STANDARD
from engine.table.lobby import USUAL_TURN_SECONDS
from engine.table.model import DIRECT_MESSAGES

QUIET_DAYS = 7  # without a try, after which the daily post pauses
_CALENDAR = "zone, zone_day, zone_day_start, zone_day_end"


@dataclass(frozen=True, slots=True)
class Server:
    """The defaults are those of the `servers` table."""

    rules: Rules = STANDARD
    turn_seconds: int = USUAL_TURN_SECONDS
    threads: bool = False
    announcements: bool = True
    season: int = 1
    daily_channel_id: int | None = None
    daily_channel_lost: bool = False  # which is why the post is off
    language: str | None = None  # of public messages; None is Automatic
    zone: ZoneInfo = DEFAULT_ZONE
    zone_change: ZoneChange | None = None

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.zone, self.zone_change)


@dataclass(frozen=True, slots=True)
class DailyChannel:
    guild_id: int
    channel_id: int
    language: str  # of whoever chose the channel
    posted_day: int  # the last that has had its post, or gone without one in a pause
    calendar: Calendar


async def ensure(writer: Connection, guild_id: int) -> None:
    await writer.run("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,))


async def note_in_use(writer: Connection, guild_id: int) -> None:
    """Somebody is playing there, so its data is not to be deleted, whatever was noted before."""
    await writer.run(
        """INSERT INTO servers (guild_id) VALUES (?)
           ON CONFLICT DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL""",
        (guild_id,),
    )


async def note_chat_game(writer: Connection, place_id: int, now: float) -> None:
    """A chat's record has a row here too, which lasts for as long as there are games."""
    await writer.run(
        """INSERT INTO servers (guild_id, played_at) VALUES (?, ?)
           ON CONFLICT DO UPDATE SET played_at = excluded.played_at""",
        (place_id, now),
    )


async def load(reader: Connection, guild_id: int) -> Server:
    rows = await reader.run(
        f"""SELECT rules, clock, threads, announcements, season, daily_channel_id,
                  daily_channel_lost, language, {_CALENDAR}
           FROM servers WHERE guild_id = ?""",
        (guild_id,),
    )
    if not rows:
        return Server()
    rules, turn_seconds, threads, announcements, season, channel_id, lost, *rest = rows[0]
    language, calendar = rest[0], _calendar(*rest[1:])
    return Server(
        Rules.parse(rules),
        turn_seconds,
        bool(threads),
        bool(announcements),
        season,
        channel_id,
        bool(lost),
        language,
        calendar.zone,
        calendar.change,
    )


async def calendar(reader: Connection, guild_id: int) -> Calendar:
    rows = await reader.run(f"SELECT {_CALENDAR} FROM servers WHERE guild_id = ?", (guild_id,))
    return _calendar(*rows[0]) if rows else Calendar()


def _calendar(zone: str, *change: int) -> Calendar:
    return Calendar(ZoneInfo(zone), ZoneChange(*change) if any(change) else None)


async def change(
    writer: Connection,
    guild_id: int,
    *,
    rules: Rules | None = None,
    turn_seconds: int | None = None,
    threads: bool | None = None,
    announcements: bool | None = None,
) -> None:
    """Sets the given settings and leaves the rest."""
    await ensure(writer, guild_id)
    await writer.run(
        """UPDATE servers SET rules = coalesce(?, rules), clock = coalesce(?, clock),
               threads = coalesce(?, threads), announcements = coalesce(?, announcements)
           WHERE guild_id = ?""",
        (rules and rules.notation, turn_seconds, threads, announcements, guild_id),
    )


async def end_season(writer: Connection, guild_id: int, season: int) -> bool:
    """False if that season has ended already."""
    await ensure(writer, guild_id)
    ended = await writer.run(
        "UPDATE servers SET season = season + 1 WHERE guild_id = ? AND season = ? RETURNING 1",
        (guild_id, season),
    )
    return bool(ended)


async def set_language(writer: Connection, guild_id: int, language: str | None) -> None:
    await ensure(writer, guild_id)
    await writer.run("UPDATE servers SET language = ? WHERE guild_id = ?", (language, guild_id))


async def set_zone(writer: Connection, guild_id: int, zone: ZoneInfo, now: float) -> None:
    await ensure(writer, guild_id)
    new = (await calendar(writer, guild_id)).moved_to(zone, now)
    assert new.change
    await writer.run(
        f"UPDATE servers SET ({_CALENDAR}) = (?, ?, ?, ?) WHERE guild_id = ?",
        (zone.key, *new.change, guild_id),
    )


async def languages(reader: Connection) -> dict[int, str]:
    """By server id, for the servers that have chosen one."""
    return dict(await reader.run("SELECT guild_id, language FROM servers WHERE language NOTNULL"))


async def set_daily_channel(
    writer: Connection, guild_id: int, channel_id: int | None, language: str, today: int
) -> None:
    """`language` is that of whoever chose the channel."""
    await ensure(writer, guild_id)
    await writer.run(
        """UPDATE servers SET daily_channel_id = ?, daily_channel_lost = 0, daily_language = ?,
               daily_since = ? WHERE guild_id = ?""",
        (channel_id, language, today, guild_id),
    )


async def is_daily_channel(reader: Connection, channel_id: int) -> bool:
    return bool(
        await reader.value("SELECT 1 FROM servers WHERE daily_channel_id = ?", (channel_id,))
    )


async def lose_daily_channel(writer: Connection, channel_id: int) -> None:
    await writer.run(
        """UPDATE servers SET daily_channel_id = NULL, daily_channel_lost = 1
           WHERE daily_channel_id = ?""",
        (channel_id,),
    )


async def daily_channels(reader: Connection) -> list[DailyChannel]:
    rows = await reader.run(
        f"""SELECT guild_id, daily_channel_id, daily_language, daily_posted_day, {_CALENDAR}
            FROM servers WHERE daily_channel_id IS NOT NULL AND removed_at IS NULL"""
    )
    return [
        DailyChannel(guild_id, channel_id, language, posted_day, _calendar(*rest))
        for guild_id, channel_id, language, posted_day, *rest in rows
    ]


async def is_daily_post_paused(reader: Connection, guild_id: int, today: int) -> bool:
    paused = await reader.value(
        """SELECT 1 FROM servers WHERE guild_id = :guild AND daily_since <= :first AND coalesce((
               SELECT day + days_excused FROM tries INDEXED BY by_merit
               WHERE guild_id = :guild ORDER BY day DESC LIMIT 1), 0) < :first""",
        {"guild": guild_id, "first": today - QUIET_DAYS},
    )
    return bool(paused)


async def set_daily_posted(writer: Connection, guild_id: int, day: int) -> bool:
    """False if that day was noted already."""
    changed = await writer.run(
        """UPDATE servers SET daily_posted_day = :day
           WHERE guild_id = :guild AND daily_posted_day != :day RETURNING 1""",
        {"day": day, "guild": guild_id},
    )
    return bool(changed)


async def membership(reader: Connection) -> dict[int, bool]:
    """For each stored server, whether the bot is believed to be on it."""
    rows = await reader.run(
        "SELECT guild_id, removed_at IS NULL FROM servers WHERE guild_id > ?", (DIRECT_MESSAGES,)
    )
    return {guild_id: bool(member) for guild_id, member in rows}


async def set_removed_at(writer: Connection, guild_id: int, removed_at: float | None) -> None:
    await writer.run("UPDATE servers SET removed_at = ? WHERE guild_id = ?", (removed_at, guild_id))
