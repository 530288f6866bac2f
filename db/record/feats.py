"""The feats that people have earned in a record, and how near they are to the others."""

from collections.abc import Iterable
from dataclasses import replace

from db.calendar import Calendar
from db.connection import Connection
from db.record import rankings
from db.record.results import PEOPLE
from db.record.streaks import streak
from engine.feats import LADDER, LADDER_DEALS, STREAKS, Feat
from engine.table.kinds import SOLO
from engine.table.model import Award, Form, Table
from engine.table.scoring import opposition

Player = tuple[int, int]  # A server's id and a user's.

_THEIRS = "guild_id = ? AND user_id = ?"
_LATEST = 2**62  # In place of a result's number.


async def earned(reader: Connection, player: Player) -> set[Feat]:
    return {*map(Feat, await reader.column(f"SELECT feat FROM feats WHERE {_THEIRS}", player))}


async def earn(
    writer: Connection, player: Player, feats: Iterable[Feat], table: Table | None = None
) -> list[Feat]:
    """Returns those that are new. The result of the table's deal will name them."""
    deal = (table.id, table.deal_number) if table else (None, None)
    insert = "INSERT OR IGNORE INTO feats VALUES (?, ?, ?, ?, ?) RETURNING 1"
    return [feat for feat in feats if await writer.run(insert, (*player, feat.value, *deal))]


async def progress(
    reader: Connection, player: Player, feat: Feat, calendar: Calendar, now: float
) -> int:
    """How much of the feat's goal the record shows. It shows nothing of the way a deal went."""
    if feat in LADDER.values():
        return sum(await _latest(reader, player, feat.value, LADDER_DEALS))
    if feat is Feat.HAT_TRICK:
        return [*await _latest(reader, player, PEOPLE, feat.goal), 0].index(0)
    if feat in STREAKS:
        return await streak(reader, *player, calendar.day_of(now))
    if feat is Feat.MONTH:
        return await rankings.months_won(reader, player, calendar, now)
    return 0


async def with_feats(reader: Connection, table: Table) -> Table:
    """Adds to the table's awards what its deal brought."""
    rows = await reader.run(
        "SELECT user_id, feat FROM feats WHERE game_id = ? AND deal = ?",
        (table.id, table.deal_number),
    )

    def new_to(user_id: int | None) -> tuple[Feat, ...]:
        return tuple(feat for feat in Feat if (user_id, feat.value) in rows)

    if table.daily_award:
        return replace(
            table, daily_award=table.daily_award._replace(feats=new_to(table.seats[0].user_id))
        )
    awards = [
        replace(award, feats=new_to(award.user_id), form=await _form(reader, table, award))
        for award in table.awards
    ]
    return replace(table, awards=tuple(awards))


async def _form(reader: Connection, table: Table, award: Award) -> Form | None:
    """As it stood after the table's deal."""
    level = opposition(table)
    if table.kind is not SOLO or level is None:
        return None
    player = table.guild_id, award.user_id
    nth = await reader.value(
        "SELECT nth FROM results WHERE game_id = ? AND deal = ?", (table.id, table.deal_number)
    )
    wins = await _latest(reader, player, level.value, LADDER_DEALS, nth)
    return Form(sum(wins), len(wins), LADDER[level] in await earned(reader, player))


async def _latest(
    reader: Connection, player: Player, against: str, most: int, up_to: int = _LATEST
) -> list[int]:
    """1 for each win and 0 for each loss, the latest first."""
    return await reader.column(
        f"SELECT won FROM results WHERE {_THEIRS} AND against = ? AND nth <= ? "
        "ORDER BY nth DESC LIMIT ?",
        (*player, against, up_to, most),
    )
