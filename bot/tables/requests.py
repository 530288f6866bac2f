"""The one gate for mentions that one person causes for another by asking them to play.

The count is kept on whoever is mentioned, so it holds across senders and outlasts a sender's data.
"""

from db import preferences
from db.calendar import DAY_SECONDS
from db.connection import Connection
from db.play import invitations

MOST_UNANSWERED = 3  # In one server or chat, within 24 hours.


async def may_mention(reader: Connection, place_id: int, target_id: int, now: float) -> bool:
    """`target_id` is a person's or a role's. A role has no preferences, so it has the defaults."""
    if not (await preferences.load(reader, target_id)).challenges:
        return False
    since = now - DAY_SECONDS
    return await invitations.unanswered(reader, place_id, target_id, since) < MOST_UNANSWERED


async def ask(
    writer: Connection, place_id: int, subject_id: int, target_id: int, now: float
) -> bool:
    """Stores a request to join a table or a tournament. Returns whether it may mention them."""
    mentions = await may_mention(writer, place_id, target_id, now)
    await invitations.note(writer, place_id, subject_id, target_id, now, counts=mentions)
    return mentions
