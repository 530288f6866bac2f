"""Tournaments to rows, and rows to tournaments. Their tables are stored as games."""

from db import servers
from db.connection import Connection, Row
from db.play import posts
from db.play.damaged import Damaged
from db.play.ids import next_id
from db.play.posts import Posts
from engine import Rules
from engine.rules import STANDARD
from engine.table.announcements import News
from engine.table.log import Turns
from engine.tournament.model import Absence, Entrant, Finish, Holder, Stage, Tournament, Weekly

_SIGNED_UP = """SELECT tournament_id FROM entrants WHERE user_id = :user
    UNION SELECT tournament_id FROM left_out WHERE user_id = :user"""


async def create(writer: Connection, tournament: Tournament) -> int:
    """Returns the new id. Then `save` it."""
    await servers.note_in_use(writer, tournament.guild_id)
    found: int = await writer.value(
        f"""INSERT INTO tournaments (id, guild_id, channel_id, rules, rounds, language, stage)
           VALUES ({next_id("tournaments")}, ?, ?, ?, ?, ?, ?) RETURNING id""",
        (
            tournament.active_at,
            tournament.guild_id,
            tournament.channel_id,
            tournament.rules.notation,
            tournament.rounds,
            tournament.language,
            tournament.stage.value,
        ),
    )
    return found


async def save(writer: Connection, tournament: Tournament) -> None:
    minute, first_id, thin_weeks, holder = tournament.weekly or (None, None, 0, None)
    await writer.run(
        """UPDATE tournaments SET organiser_id = ?, stage = ?, round = ?, missed_value = ?,
               champion_id = ?, finish = ?, scheduled_for = ?, starts_at = ?,
               weekly_minute = ?, first_id = ?, thin_weeks = ?, holder_id = ?, holder_name = ?,
               titles = ?, brought_feat = ?, next_id = ?, ended_at = coalesce(ended_at, ?),
               active_at = ?, due_at = 0
           WHERE id = ?""",
        (
            tournament.organiser_id,
            tournament.stage.value,
            tournament.round,
            tournament.missed_value,
            tournament.champion_id,
            tournament.finish and tournament.finish.value,
            tournament.scheduled_for,
            tournament.starts_at,
            *(minute, first_id, thin_weeks, *(holder or (None, None))),
            tournament.titles,
            tournament.brought_feat,
            tournament.next_id,
            tournament.active_at if tournament.over else None,
            tournament.active_at,
            tournament.id,
        ),
    )
    for rows in ("entrants", "left_out"):
        await writer.run(f"DELETE FROM {rows} WHERE tournament_id = ?", (tournament.id,))
    await writer.insert(
        "left_out", [(tournament.id, n, why.value) for n, why in tournament.left_out]
    )
    await writer.insert(
        "entrants",
        [
            (
                tournament.id,
                n,
                e.user_id,
                e.name,
                e.lot,
                e.chose_in,
                e.dropped,
                e.wins,
                e.value,
                *e.turns,
                e.excused,
                e.checked_in,
                " ".join(e.tables),
                e.final_place,
            )
            for n, e in enumerate(tournament.entrants)
        ],
    )


async def set_aside(writer: Connection, tournament_id: int, now: float) -> None:
    """Cancels a damaged tournament, and replaces whatever of it could be unreadable."""
    await writer.run(
        """UPDATE tournaments SET stage = ?, finish = ?, rules = ?, champion_id = NULL,
               ended_at = ?, active_at = ?, announced = ?, posting = NULL, to_delete = '',
               quiet_requests = ''
           WHERE id = ?""",
        (
            *(Stage.CANCELLED.value, Finish.SET_ASIDE.value, STANDARD.notation),
            *(now, now, News.BOARD.value, tournament_id),
        ),
    )
    await writer.run("DELETE FROM left_out WHERE tournament_id = ?", (tournament_id,))


async def load(reader: Connection, tournament_id: int) -> tuple[Tournament, Posts] | None:
    """Raises `Damaged` if its row cannot be read."""
    try:
        return await _load(reader, tournament_id)
    except ValueError as error:
        raise Damaged(type(error).__name__) from None


async def _load(reader: Connection, tournament_id: int) -> tuple[Tournament, Posts] | None:
    rows = await reader.run(
        f"""SELECT guild_id, channel_id, organiser_id, rules, rounds, language, stage, round,
                  missed_value, champion_id, active_at, finish, scheduled_for, starts_at,
                  titles, brought_feat, next_id, weekly_minute, first_id, thin_weeks,
                  holder_id, holder_name, {posts.COLUMNS}
           FROM tournaments WHERE id = ?""",
        (tournament_id,),
    )
    if not rows:
        return None
    guild, channel, organiser, rules, rounds, language, *progress = rows[0]
    stage, latest, missed, champion, active_at, finish, *rest = progress
    scheduled_for, starts_at, titles, brought_feat, following, *rest = rest
    minute, first_id, thin_weeks, holder_id, holder_name, *messages = rest
    holder = Holder(holder_id, holder_name) if holder_id else None
    left_out = await reader.run(
        "SELECT user_id, why FROM left_out WHERE tournament_id = ? ORDER BY 1", (tournament_id,)
    )
    entrants = await reader.run(
        """SELECT user_id, name, lot, chose_in, dropped, excused, wins, value,
                  turns, stand_in_turns, checked_in, tables, final_place
           FROM entrants WHERE tournament_id = ? ORDER BY place""",
        (tournament_id,),
    )
    tournament = Tournament(
        guild_id=guild,
        channel_id=channel,
        organiser_id=organiser,
        rules=Rules.parse(rules),
        rounds=rounds,
        language=language,
        entrants=tuple(map(_entrant, entrants)),
        stage=Stage(stage),
        round=latest,
        missed_value=missed,
        champion_id=champion,
        finish=finish and Finish(finish),
        scheduled_for=scheduled_for,
        starts_at=starts_at,
        weekly=None if minute is None else Weekly(minute, first_id, thin_weeks, holder),
        left_out=tuple((user_id, Absence(why)) for user_id, why in left_out),
        id=tournament_id,
        active_at=active_at,
        titles=titles,
        brought_feat=bool(brought_feat),
        next_id=following,
    )
    return tournament, Posts.of(tuple(messages))


async def games_of_round(reader: Connection, tournament: Tournament) -> list[int]:
    return await reader.column(
        "SELECT id FROM games WHERE tournament_id = ? AND round = ? ORDER BY id",
        (tournament.id, tournament.round),
    )


async def open_in(reader: Connection, channel_id: int) -> list[int]:
    return await reader.column(
        "SELECT id FROM tournaments WHERE channel_id = ? AND ended_at IS NULL ORDER BY starts_at",
        (channel_id,),
    )


async def schedulers(reader: Connection, guild_id: int) -> list[int | None]:
    """The organiser of each one that is waiting for its time."""
    return await reader.column(
        """SELECT organiser_id FROM tournaments
           WHERE ended_at IS NULL AND guild_id = ? AND stage IN ('scheduled', 'check-in')""",
        (guild_id,),
    )


async def open_in_server(reader: Connection, guild_id: int) -> list[int]:
    return await reader.column(
        "SELECT id FROM tournaments WHERE ended_at IS NULL AND guild_id = ?", (guild_id,)
    )


async def entered_by(reader: Connection, guild_id: int, user_id: int) -> list[int]:
    """The open ones in that server that the person is in, or dropped out or was left out of."""
    return await reader.column(
        f"""SELECT id FROM tournaments WHERE guild_id = :guild AND ended_at IS NULL
            AND id IN ({_SIGNED_UP}) ORDER BY starts_at""",
        {"user": user_id, "guild": guild_id},
    )


async def mentioning(reader: Connection, user_id: int) -> list[int]:
    """The ids of all that the person entered, organised or was the holder of."""
    return await reader.column(
        f"{_SIGNED_UP} UNION SELECT id FROM tournaments WHERE :user IN (organiser_id, holder_id)",
        {"user": user_id},
    )


def _entrant(row: Row) -> Entrant:
    user_id, name, lot, chose_in, dropped, excused, wins, value, *rest = row
    turns, by_stand_in, checked_in, tables, final_place = rest
    return Entrant(
        user_id=user_id,
        name=name,
        lot=lot,
        chose_in=chose_in,
        dropped=bool(dropped),
        excused=bool(excused),
        wins=wins,
        value=value,
        turns=Turns(turns, by_stand_in),
        checked_in=bool(checked_in),
        tables=tuple(tables.split()),
        final_place=final_place,
    )
