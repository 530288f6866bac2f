"""Who has been asked to play what, and who has asked to be told about tables.

A challenge, an invitation and the offer of a rematch are each a row of `invitations`, which names
no sender. A row `counts` if it mentioned its person or role, until the person accepts any request
in that place.
"""

from collections.abc import Sequence

from db.connection import Connection
from engine.table.model import Person

MOST_TOLD = 25  # in one message
BETWEEN_TELLINGS_SECONDS = 3600


async def exists(reader: Connection, subject_id: int, target_id: int) -> bool:
    sql = "SELECT 1 FROM invitations WHERE target_id = ? AND subject_id = ?"
    return bool(await reader.run(sql, (target_id, subject_id)))


async def note(
    writer: Connection, place_id: int, subject_id: int, target_id: int, now: float, *, counts: bool
) -> None:
    await writer.insert("invitations", [(subject_id, target_id, now, place_id, counts)])


async def unanswered(reader: Connection, place_id: int, target_id: int, since: float) -> int:
    count: int = await reader.value(
        """SELECT count(*) FROM invitations
           WHERE target_id = ? AND place_id = ? AND counts AND at > ?""",
        (target_id, place_id, since),
    )
    return count


async def accept(writer: Connection, subject_id: int, user_id: int) -> None:
    """Starts the person's count again, if they were asked to that table or tournament."""
    await writer.run(
        """UPDATE invitations SET counts = 0 WHERE target_id = :user AND counts AND place_id = (
               SELECT place_id FROM invitations
               WHERE target_id = :user AND subject_id = :subject)""",
        {"user": user_id, "subject": subject_id},
    )


async def take_back(writer: Connection, subject_id: int, target_id: int) -> None:
    await writer.run(
        "DELETE FROM invitations WHERE target_id = ? AND subject_id = ?", (target_id, subject_id)
    )


async def subscribe(writer: Connection, person: Person, now: float) -> None:
    await writer.run(
        """INSERT INTO subscribers (channel_id, user_id, guild_id, asked_at) VALUES (?, ?, ?, ?)
           ON CONFLICT DO UPDATE SET asked_at = excluded.asked_at""",
        (person.channel_id, person.user_id, person.guild_id, now),
    )


async def unsubscribe(writer: Connection, user_id: int, channel_ids: Sequence[int]) -> None:
    await writer.run(
        f"DELETE FROM subscribers WHERE user_id = ? AND {_among(channel_ids)}", (user_id,)
    )


async def to_tell(
    reader: Connection, channel_ids: Sequence[int], playing: Sequence[int], now: float
) -> list[int]:
    """Those who were told longest ago. Nobody is told twice within an hour in one server."""
    return await reader.column(
        f"""SELECT user_id FROM subscribers AS here
            WHERE {_among(channel_ids)} AND NOT {_among(playing, "user_id")}
            AND (SELECT max(told_at) FROM subscribers
                 WHERE user_id = here.user_id AND guild_id = here.guild_id) <= ?
            GROUP BY user_id ORDER BY max(told_at), min(asked_at) LIMIT {MOST_TOLD}""",
        (now - BETWEEN_TELLINGS_SECONDS,),
    )


async def claim_to_tell(
    writer: Connection, channel_ids: Sequence[int], playing: Sequence[int], now: float
) -> list[int]:
    """`to_tell`, noting that they are told now."""
    user_ids = await to_tell(writer, channel_ids, playing, now)
    await writer.run(
        f"""UPDATE subscribers SET told_at = ?
            WHERE {_among(channel_ids)} AND {_among(user_ids, "user_id")}""",
        (now,),
    )
    return user_ids


def _among(ids: Sequence[int], column: str = "channel_id") -> str:
    return f"{column} IN ({', '.join(f'{number:d}' for number in ids)})"
