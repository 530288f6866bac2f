"""The public messages of a table or a tournament, for as long as the bot looks after them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from db.connection import Connection, Row
from db.play.ids import Rows
from engine.table.announcements import Announcement, Failures, Told

COLUMNS = """board_id, announced, announced_at, first_failed_at, last_failed_at,
    posting, posting_since, shows, mention_id, mentioned_for, to_delete, quiet_requests"""


class Posting(NamedTuple):
    """A new board that was sent to Discord, with no answer yet on whether it was posted."""

    announcement: Announcement
    since: float


@dataclass(frozen=True, slots=True)
class Posts:
    board_id: int | None = None  # It is kept until the board shows the end.
    told: Told = field(default_factory=Told)
    posting: Posting | None = None
    shows: str | None = None  # The digest of the screen on a slow game's or a challenge's message.
    mention_id: int | None = None
    mentioned_for: str | None = None  # The turn or the round that has had its one mention.
    to_delete: tuple[int, ...] = ()  # The ids of messages that are out of date.
    quiet_requests: tuple[int, ...] = ()  # The ids of invitations that mentioned nobody.

    @staticmethod
    def of(row: Row) -> "Posts":
        """Reads the `COLUMNS`."""
        board_id, announced, at, first_failed_at, last_failed_at, posting, since, *rest = row
        shows, mention_id, mentioned_for, to_delete, quiet_requests = rest
        failures = None if last_failed_at is None else Failures(first_failed_at, last_failed_at)
        return Posts(
            board_id,
            Told(announced and Announcement.parse(announced), at, failures),
            posting and Posting(Announcement.parse(posting), since),
            shows,
            mention_id,
            mentioned_for,
            tuple(map(int, to_delete.split())),
            tuple(map(int, quiet_requests.split())),
        )


async def save(writer: Connection, rows: Rows, row_id: int, posts: Posts) -> None:
    told, posting = posts.told, posts.posting
    values = (
        posts.board_id,
        told.announcement and str(told.announcement),
        told.at,
        *(told.failures or (None, None)),
        *((str(posting.announcement), posting.since) if posting else (None, None)),
        posts.shows,
        posts.mention_id,
        posts.mentioned_for,
        " ".join(map(str, posts.to_delete)),
        " ".join(map(str, posts.quiet_requests)),
    )
    marks = ", ".join("?" * len(values))
    await writer.run(f"UPDATE {rows} SET ({COLUMNS}) = ({marks}) WHERE id = ?", (*values, row_id))
