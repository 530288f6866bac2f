"""Seats to rows, and rows to seats. Each deal has its own, and a lobby's are those of deal 0."""

from dataclasses import replace

from db.connection import Connection, Row
from engine.ai import Level
from engine.table.log import Turns
from engine.table.model import Presence, Seat, Table


async def save(writer: Connection, table: Table, *, is_new: bool) -> None:
    """The first deal's seats take the place of the lobby's."""
    if not is_new:
        await writer.run(
            "DELETE FROM seats WHERE game_id = ? AND deal IN (0, ?)", (table.id, table.deal_number)
        )
    rows = [
        (table.id, table.deal_number, number, *_row(seat, seated=number < len(table.seats)))
        for number, seat in enumerate((*table.seats, *table.unseated))
    ]
    await writer.insert("seats", rows)


def _row(seat: Seat, *, seated: bool) -> Row:
    return (
        seat.user_id,
        seat.name,
        seat.level and seat.level.value,
        seat.host,
        seat.presence.value,
        seat.missed,
        seat.ready,
        seat.took_part,
        seat.saw_the_end,
        seat.total,
        *seat.turns,
        seated,
        seat.excused,
        seat.saw_cards,
    )


async def load(reader: Connection, table: Table, deal: int) -> Table:
    """The table with that deal's seats."""
    rows = await reader.run(
        """SELECT seated, user_id, name, level, host, presence, missed, ready, took_part,
                  saw_the_end, total, turns, stand_in_turns, excused, saw_cards
           FROM seats WHERE game_id = ? AND deal = ? ORDER BY seat""",
        (table.id, deal),
    )
    return replace(
        table,
        seats=tuple(_seat(row[1:]) for row in rows if row[0]),
        unseated=tuple(_seat(row[1:]) for row in rows if not row[0]),
    )


def _seat(row: Row) -> Seat:
    user_id, name, level, host, presence, missed, ready, took_part, saw_the_end, *figures = row
    total, turns, by_stand_in, excused, saw_cards = figures
    return Seat(
        user_id=user_id,
        name=name,
        level=level and Level(level),
        host=bool(host),
        presence=Presence(presence),
        missed=missed,
        ready=bool(ready),
        took_part=bool(took_part),
        excused=bool(excused),
        saw_cards=bool(saw_cards),
        saw_the_end=bool(saw_the_end),
        total=total,
        turns=Turns(turns, by_stand_in),
    )
