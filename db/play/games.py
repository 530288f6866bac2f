"""Tables to rows, and rows to tables. A deal is stored as its seats, its seed and its moves."""

from dataclasses import replace

from db import servers
from db.connection import Connection, Row
from db.play import posts, seats
from db.play.damaged import Damaged
from db.play.ids import next_id
from db.play.posts import Posts
from db.record import dailies, feats, meetings
from engine import Deal, Move, Rules
from engine.ai import Level
from engine.moves import notation
from engine.rules import STANDARD
from engine.table.announcements import Told
from engine.table.deadlines import next_deadline
from engine.table.kinds import KINDS, SOLO
from engine.table.lobby import SoloGame
from engine.table.log import Log, Mover
from engine.table.model import Award, DailyTry, Ending, InTournament, Phase, Table

_SAVE_DEAL = """INSERT INTO deals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT DO UPDATE
    SET moves = excluded.moves, stand_in_moves = excluded.stand_in_moves, hinted = excluded.hinted,
        moved_at = excluded.moved_at, ended_at = coalesce(ended_at, excluded.ended_at),
        seconds_played = excluded.seconds_played, automatic_moves = excluded.automatic_moves"""


async def create(writer: Connection, table: Table) -> int | None:
    """The new game's id, or None if its player or channel has an open one. Then `save` it."""
    await servers.note_in_use(writer, table.guild_id)
    tournament_id, in_round, is_final = table.tournament or (None, None, None)
    columns = _changing_columns(table) | {
        "kind": table.kind.name,
        "guild_id": table.guild_id,
        "owner_id": table.seats[0].user_id if table.kind.has_owner else None,
        "parent_id": table.parent_id,
        "is_quiet": table.is_quiet,
        "tournament_id": tournament_id,
        "round": in_round,
        "is_final": is_final,
        "day": table.daily and table.daily.day,
        "par": table.daily and table.daily.par,
    }
    game_id: int | None = await writer.value(
        f"""INSERT INTO games (id, {", ".join(columns)})
            VALUES ({next_id("games")}{", ?" * len(columns)})
            ON CONFLICT DO NOTHING RETURNING id""",
        (table.active_at, *columns.values()),
    )
    return game_id


async def save(writer: Connection, old: Table | None, new: Table) -> None:
    """Writes what differs between the stored game and the new one."""
    if old:
        columns = _changing_columns(new)
        await writer.run(
            f"UPDATE games SET {' = ?, '.join(columns)} = ? WHERE id = ?",
            (*columns.values(), new.id),
        )
    if old is None or _seating(old) != _seating(new):
        await seats.save(writer, new, is_new=old is None)
    if new.log and (old is None or old.log is not new.log or old.phase is not new.phase):
        await writer.run(_SAVE_DEAL, _deal_row(new))


async def save_moves(writer: Connection, table: Table) -> None:
    """`save` in one statement, for a table at which only the running deal's log has changed.

    The trigger `moves_are_activity` brings the game's `active_at` up to date.
    """
    await writer.run(_SAVE_DEAL, _deal_row(table))


async def set_aside(writer: Connection, game_id: int, now: float) -> None:
    """Closes a damaged game unrecorded. Its rows stay, for inspection, until the usual purge."""
    await writer.run(
        """UPDATE games SET ending = ?, active_at = ?, due_at = iif(board_id, 0, NULL),
               awaited_id = NULL WHERE id = ?""",
        (Ending.SET_ASIDE.value, now, game_id),
    )


async def load(
    reader: Connection, game_id: int, number: int | None = None
) -> tuple[Table, Posts] | None:
    """The game at its latest deal, or at deal `number`. None if there is no such game or deal.

    A game that was set aside comes without its rules, seats and deal.
    """
    games = await reader.run(
        f"""SELECT kind, guild_id, channel_id, parent_id, rules, clock, ending, active_at, language,
                  tournament_id, round, is_final, day, par, has_bot, caused_by, deadline,
                  host_seen_at, is_quiet, {posts.COLUMNS}
           FROM games WHERE id = ?""",
        (game_id,),
    )
    if not games:
        return None
    kind, guild_id, channel_id, parent_id, rules, turn_seconds, ending, active_at, *rest = games[0]
    language, tournament_id, in_round, is_final, day, par, *rest = rest
    has_bot, caused_by, deadline, host_seen_at, is_quiet, *messages = rest
    table = Table(
        kind=KINDS[kind],
        guild_id=guild_id,
        channel_id=channel_id,
        rules=STANDARD,
        turn_seconds=turn_seconds,
        seats=(),
        language=language,
        parent_id=parent_id,
        tournament=tournament_id and InTournament(tournament_id, in_round, bool(is_final)),
        daily=day and DailyTry(day, par, closes_at=0),
        id=game_id,
        active_at=active_at,
        has_bot=bool(has_bot),
        caused_by=caused_by,
        is_quiet=bool(is_quiet),
        deadline=deadline,
        host_seen_at=host_seen_at,
    )
    try:
        table = replace(table, ending=ending and Ending(ending))
        if table.ending is not Ending.SET_ASIDE:
            table = await _with_deal(reader, replace(table, rules=Rules.parse(rules)), number)
    except ValueError as error:
        raise Damaged(type(error).__name__) from None
    if number not in (None, table.deal_number):
        return None
    return await meetings.with_scores(reader, table), Posts.of(tuple(messages))


async def solo_game(reader: Connection, game_id: int) -> tuple[int, int, SoloGame] | None:
    """A solo game's server, its player and what they chose, without replaying it."""
    rows = await reader.run(
        """SELECT guild_id, owner_id, rules, max(level), count(level)
           FROM games JOIN seats ON game_id = id AND deal = 1
           WHERE id = ? AND kind = ? GROUP BY id""",
        (game_id, SOLO.name),
    )
    return next(
        (
            (guild, owner, SoloGame(Level(level), n, Rules.parse(rules)))
            for guild, owner, rules, level, n in rows
        ),
        None,
    )


async def _with_deal(reader: Connection, table: Table, number: int | None) -> Table:
    deals = await reader.run(
        """SELECT number, seed, dealer, counts, moves, stand_in_moves, automatic_moves, hinted,
                  seconds_played,
                  EXISTS (SELECT 1 FROM deals AS earlier WHERE earlier.game_id = deals.game_id
                          AND earlier.number < deals.number AND earlier.hinted)
           FROM deals WHERE game_id = ? AND number = coalesce(?, number)
           ORDER BY number DESC LIMIT 1""",
        (table.id, number),
    )
    if not deals:
        table = await seats.load(reader, table, 0)
        if number is None and not (table.ending or (table.seats and table.kind.has_board)):
            raise ValueError("an open game has neither a deal nor a lobby")
        return table

    found, seed, dealer, counts, moves, by_stand_in, automatic, *rest = deals[0]
    hinted, seconds, hinted_earlier = rest
    table = await seats.load(reader, table, found)
    deal = Deal.start(
        table.rules, len(table.seats), seed, dealer, [*map(int, counts.split())] or None
    )
    log = Log(found, deal, hinted=bool(hinted))
    movers = dict.fromkeys(map(int, by_stand_in.split()), Mover.STAND_IN)
    movers |= dict.fromkeys(map(int, automatic.split()), Mover.AUTOMATIC)
    log = log.after_all(map(Move.parse, moves.split()), movers)
    table = replace(table, log=log, seconds_played=seconds, hinted_earlier=bool(hinted_earlier))
    if table.daily:
        return await feats.with_feats(reader, await dailies.as_stored(reader, table))
    if table.phase is Phase.PLAYING:
        return table
    awards = await reader.run(
        """SELECT user_id, won, points, rank_before, rank_after, over_limit FROM results
           WHERE game_id = ? AND deal = ? ORDER BY user_id""",
        (table.id, found),
    )
    return await feats.with_feats(
        reader, replace(table, awards=tuple(Award(*row) for row in awards))
    )


def _changing_columns(table: Table) -> dict[str, object]:
    # A board has to show the change, so its table is due until the runner has put it to rest.
    deadline = next_deadline(table, Told())
    due_at = table.active_at if table.kind.has_board else deadline and deadline.at
    return {
        "channel_id": table.channel_id,
        "language": table.language,
        "has_bot": table.has_bot,
        "caused_by": table.caused_by,
        "rules": table.rules.notation,
        "clock": table.turn_seconds,
        "ending": table.ending and table.ending.value,
        "active_at": table.active_at,
        "due_at": due_at,
        "deadline": table.deadline,
        "host_seen_at": table.host_seen_at,
        "awaited_id": table.awaited if table.is_slow or table.challenged else None,
    }


def _seating(table: Table) -> tuple[object, ...]:
    return table.deal_number, table.seats, table.unseated


def _deal_row(table: Table) -> Row:
    log = table.log
    assert log
    return (
        table.id,
        log.number,
        log.deal.seed,
        log.deal.dealer,
        notation(log.moves),
        " ".join(map(str, log.stand_in_moves)),
        log.hinted,
        table.active_at,
        None if table.phase is Phase.PLAYING else table.active_at,
        " ".join(map(str, log.deal.countdown)),
        table.seconds_played,
        " ".join(map(str, log.automatic_moves)),
    )
