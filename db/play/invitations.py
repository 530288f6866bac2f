"""Who has been invited to what, and who has asked to be told about tables."""

from collections.abc import Sequence

from db.connection import Connection
from engine.table.model import Person

MOST_TOLD = 25  # in one message
BETWEEN_TELLINGS_SECONDS = 3600


async def note(writer: Connection, subject_id: int, target_id: int, now: float) -> bool:
    """False if that person or role has been invited to the table or tournament already."""
    sql = "INSERT OR IGNORE INTO invitations VALUES (?, ?, ?) RETURNING 1"
    return bool(await writer.run(sql, (subject_id, target_id, now)))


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
    reader: Connection, channel_ids: Sequence[int], host_id: int, now: float
) -> list[int]:
    """Those who were told longest ago, or nobody if it is too soon after the last time."""
    return await reader.column(
        f"""SELECT user_id FROM subscribers WHERE {_among(channel_ids)} AND user_id != ?
            AND (SELECT max(told_at) FROM subscribers WHERE {_among(channel_ids)}) <= ?
            GROUP BY user_id ORDER BY max(told_at), min(asked_at) LIMIT {MOST_TOLD}""",
        (host_id, now - BETWEEN_TELLINGS_SECONDS),
    )


async def claim_to_tell(
    writer: Connection, channel_ids: Sequence[int], host_id: int, now: float
) -> list[int]:
    """`to_tell`, noting that they are told now."""
    user_ids = await to_tell(writer, channel_ids, host_id, now)
    await writer.run(
        f"""UPDATE subscribers SET told_at = ?
            WHERE {_among(channel_ids)} AND {_among(user_ids, "user_id")}""",
        (now,),
    )
    return user_ids


def _among(ids: Sequence[int], column: str = "channel_id") -> str:
    return f"{column} IN ({', '.join(f'{number:d}' for number in ids)})"
