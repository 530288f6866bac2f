"""The scores between people in one place, and the wins of a channel's evening."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile
from math import inf
from typing import NamedTuple

from db.connection import Connection
from db.record.players import note_player
from engine.table.model import Phase, Rivalry, Table, Tally
from engine.table.victories import Victory

EVENING_GAP_SECONDS = 6 * 3600
_MOST_IN_AN_EVENING = 500  # Games.

_BETWEEN = "guild_id = :place AND user_id = :user AND other_id = :other AND at <= :until"


class Score(NamedTuple):
    """Between two people, from the side of the one who is named first."""

    name: str
    other: str
    won: int
    lost: int


async def record(writer: Connection, table: Table, victory: Victory) -> None:
    place_id, winner = table.place_id, table.seats[victory.winner]
    await writer.run("UPDATE games SET winning_seat = ? WHERE id = ?", (victory.winner, table.id))
    for loser in (table.seats[number] for number in victory.losers):
        for seat, other in ((winner, loser), (loser, winner)):
            assert seat.user_id
            await note_player(writer, place_id, seat.user_id, seat.name)
            row = place_id, seat.user_id, other.user_id, table.active_at, table.id, seat is winner
            await writer.insert("meetings", [row])


async def with_scores(reader: Connection, table: Table) -> Table:
    """A lobby with the scores as they stand, or a closed game with them as it left them."""
    if not table.kind.has_board or table.phase not in (Phase.LOBBY, Phase.CLOSED):
        return replace(table, rivalry=None, tonight=()) if table.rivalry or table.tonight else table
    match [seat.user_id for seat in table.people]:
        case [int(user_id), int(other_id)]:
            until = table.active_at if table.ending else inf
            found = await rivalry(reader, table.place_id, user_id, other_id, until)
            return replace(table, rivalry=found, tonight=())
    return replace(table, rivalry=None, tonight=await _tonight(reader, table))


async def rivalry(
    reader: Connection, place_id: int, user_id: int, other_id: int, until: float = inf
) -> Rivalry | None:
    """None if no game has counted between the two."""
    values = {"place": place_id, "user": user_id, "other": other_id, "until": until}
    latest_first = await reader.column(
        f"SELECT won FROM meetings WHERE {_BETWEEN} ORDER BY at DESC, game_id DESC", values
    )
    if not latest_first:
        return None
    won, run = sum(latest_first), [*takewhile(latest_first[0].__eq__, latest_first)]
    return Rivalry((won, len(latest_first) - won), len(run))


async def closest(reader: Connection, place_id: int, user_id: int | None, most: int) -> list[Score]:
    """One person's scores, or everyone's with the leader first.

    The closest are those in which the one who trails has won the most, and then the most even.
    """
    whose = "user_id = :user" if user_id else "user_id < other_id"
    rows = await reader.run(
        f"""SELECT (SELECT name FROM players WHERE guild_id = :place AND user_id = pair.user_id),
                   (SELECT name FROM players WHERE guild_id = :place AND user_id = other_id),
                   won, lost
            FROM (SELECT user_id, other_id, sum(won) AS won, count(*) - sum(won) AS lost
                  FROM meetings WHERE guild_id = :place AND {whose} GROUP BY user_id, other_id
                  ORDER BY min(sum(won), count(*) - sum(won)) DESC, count(*), other_id
                  LIMIT :most) AS pair
            ORDER BY min(won, lost) DESC, won + lost, other_id""",
        {"place": place_id, "user": user_id, "most": most},
    )
    return [
        Score(name, other, won, lost) if user_id or won >= lost else Score(other, name, lost, won)
        for name, other, won, lost in rows
    ]


async def _tonight(reader: Connection, table: Table) -> tuple[Tally, ...]:
    """Goes back through the channel's games from this table's time, until there is a long gap."""
    games = await reader.run(
        f"""SELECT active_at, user_id, name FROM games INDEXED BY tables_of_channel
            LEFT JOIN seats ON game_id = id AND seat = winning_seat
                AND deal = (SELECT max(number) FROM deals WHERE game_id = id)
            WHERE channel_id = ? AND guild_id = ? AND owner_id IS NULL AND ending IS NOT NULL
            AND active_at <= ? AND EXISTS (SELECT 1 FROM deals WHERE game_id = id)
            ORDER BY active_at DESC LIMIT {_MOST_IN_AN_EVENING}""",
        (table.channel_id, table.guild_id, table.active_at),
    )
    wins: Counter[int] = Counter()
    names: dict[int, str] = {}
    later = table.active_at
    for ended_at, user_id, name in games:
        if later - ended_at >= EVENING_GAP_SECONDS:
            break
        later = ended_at
        if user_id:
            wins[user_id] += 1
            names.setdefault(user_id, name)
    return tuple(Tally(user_id, names[user_id], count) for user_id, count in wins.most_common())
