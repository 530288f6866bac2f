"""The public messages of a table or a tournament, for as long as the bot looks after them."""

from dataclasses import dataclass

from db.connection import Connection, Row
from db.play.ids import Rows

COLUMNS = "board_id, board_is_moving, announced, mention_id, mentioned_for, to_delete"


@dataclass(frozen=True, slots=True)
class Posts:
    board_id: int | None = None  # kept until the board shows the end
    board_is_moving: bool = False  # from just before it is posted again until the new id is known
    announced: str | None = None  # what the board was posted for, if it is a plain message
    mention_id: int | None = None
    mentioned_for: str | None = None  # the turn or the round that has had its one mention
    to_delete: tuple[int, ...] = ()  # messages that are out of date

    @staticmethod
    def of(row: Row) -> "Posts":
        """From the `COLUMNS`."""
        board_id, is_moving, announced, mention_id, mentioned_for, to_delete = row
        stale = tuple(map(int, to_delete.split()))
        return Posts(board_id, bool(is_moving), announced, mention_id, mentioned_for, stale)


async def save(writer: Connection, rows: Rows, row_id: int, posts: Posts) -> None:
    await writer.run(
        f"UPDATE {rows} SET ({COLUMNS}) = (?, ?, ?, ?, ?, ?) WHERE id = ?",
        (
            posts.board_id,
            posts.board_is_moving,
            posts.announced,
            posts.mention_id,
            posts.mentioned_for,
            " ".join(map(str, posts.to_delete)),
            row_id,
        ),
    )
