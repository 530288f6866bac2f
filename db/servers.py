"""A server's settings, its season, its daily post, and whether it still has the bot."""

from dataclasses import dataclass

from db.connection import Connection
from engine import Rules
from engine.rules import STANDARD
from engine.table.lobby import USUAL_TURN_SECONDS
from engine.table.model import DIRECT_MESSAGES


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


@dataclass(frozen=True, slots=True)
class DailyChannel:
    guild_id: int
    channel_id: int
    language: str  # of whoever chose the channel


def ensure(writer: Connection, guild_id: int) -> None:
    writer.run("INSERT OR IGNORE INTO servers (guild_id) VALUES (?)", (guild_id,))


def note_in_use(writer: Connection, guild_id: int) -> None:
    """Somebody is playing there, so its data is not to be deleted, whatever was noted before."""
    writer.run(
        """INSERT INTO servers (guild_id) VALUES (?)
           ON CONFLICT DO UPDATE SET removed_at = NULL WHERE removed_at IS NOT NULL""",
        (guild_id,),
    )


def load(reader: Connection, guild_id: int) -> Server:
    rows = reader.run(
        """SELECT rules, clock, threads, announcements, season, daily_channel_id,
                  daily_channel_lost, language
           FROM servers WHERE guild_id = ?""",
        (guild_id,),
    )
    if not rows:
        return Server()
    rules, turn_seconds, threads, announcements, season, channel_id, lost, language = rows[0]
    return Server(
        Rules.parse(rules),
        turn_seconds,
        bool(threads),
        bool(announcements),
        season,
        channel_id,
        bool(lost),
        language,
    )


def change(
    writer: Connection,
    guild_id: int,
    *,
    rules: Rules | None = None,
    turn_seconds: int | None = None,
    threads: bool | None = None,
    announcements: bool | None = None,
) -> None:
    """Sets the given settings and leaves the rest."""
    ensure(writer, guild_id)
    writer.run(
        """UPDATE servers SET rules = coalesce(?, rules), clock = coalesce(?, clock),
               threads = coalesce(?, threads), announcements = coalesce(?, announcements)
           WHERE guild_id = ?""",
        (rules and rules.notation, turn_seconds, threads, announcements, guild_id),
    )


def end_season(writer: Connection, guild_id: int, season: int) -> bool:
    """False if that season has ended already."""
    ensure(writer, guild_id)
    ended = writer.run(
        "UPDATE servers SET season = season + 1 WHERE guild_id = ? AND season = ? RETURNING 1",
        (guild_id, season),
    )
    return bool(ended)


def set_language(writer: Connection, guild_id: int, language: str | None) -> None:
    ensure(writer, guild_id)
    writer.run("UPDATE servers SET language = ? WHERE guild_id = ?", (language, guild_id))


def languages(reader: Connection) -> dict[int, str]:
    """By server id, for the servers that have chosen one."""
    return dict(reader.run("SELECT guild_id, language FROM servers WHERE language NOTNULL"))


def set_daily_channel(
    writer: Connection, guild_id: int, channel_id: int | None, language: str
) -> None:
    """`language` is that of whoever chose the channel."""
    ensure(writer, guild_id)
    writer.run(
        """UPDATE servers SET daily_channel_id = ?, daily_channel_lost = 0, daily_language = ?
           WHERE guild_id = ?""",
        (channel_id, language, guild_id),
    )


def is_daily_channel(reader: Connection, channel_id: int) -> bool:
    return bool(reader.value("SELECT 1 FROM servers WHERE daily_channel_id = ?", (channel_id,)))


def lose_daily_channel(writer: Connection, channel_id: int) -> None:
    writer.run(
        """UPDATE servers SET daily_channel_id = NULL, daily_channel_lost = 1
           WHERE daily_channel_id = ?""",
        (channel_id,),
    )


def awaiting_daily_post(reader: Connection, day: int) -> list[DailyChannel]:
    rows = reader.run(
        """SELECT guild_id, daily_channel_id, daily_language FROM servers
           WHERE daily_channel_id IS NOT NULL AND daily_posted_day < ? AND removed_at IS NULL""",
        (day,),
    )
    return [DailyChannel(*row) for row in rows]


def set_daily_posted(writer: Connection, guild_id: int, day: int) -> bool:
    """False if that day was noted already."""
    changed = writer.run(
        """UPDATE servers SET daily_posted_day = :day
           WHERE guild_id = :guild AND daily_posted_day != :day RETURNING 1""",
        {"day": day, "guild": guild_id},
    )
    return bool(changed)


def membership(reader: Connection) -> dict[int, bool]:
    """For each stored server, whether the bot is believed to be on it."""
    rows = reader.run(
        "SELECT guild_id, removed_at IS NULL FROM servers WHERE guild_id != ?", (DIRECT_MESSAGES,)
    )
    return {guild_id: bool(member) for guild_id, member in rows}


def set_removed_at(writer: Connection, guild_id: int, removed_at: float | None) -> None:
    writer.run("UPDATE servers SET removed_at = ? WHERE guild_id = ?", (removed_at, guild_id))
