"""Tournaments to rows, and rows to tournaments. Their tables are stored as games."""

from dataclasses import astuple, dataclass

from db import servers
from db.connection import Connection, Row
from db.play.ids import next_id
from engine import Rules
from engine.table.log import Turns
from engine.tournament.model import Entrant, Stage, Tournament


@dataclass(frozen=True, slots=True)
class Posts:
    """A tournament's messages in its channel."""

    board_id: int | None = None  # kept until the board shows that it is over
    announced_round: int = 0  # the latest whose players have been mentioned
    board_is_moving: bool = False


async def create(writer: Connection, tournament: Tournament, now: float) -> int | None:
    """The new id, or None if the channel has an open tournament. Then `save` it."""
    await servers.note_in_use(writer, tournament.guild_id)
    found: int | None = await writer.value(
        f"""INSERT INTO tournaments (id, guild_id, channel_id, rules, rounds, language, stage)
           VALUES ({next_id("tournaments")}, ?, ?, ?, ?, ?, ?)
           ON CONFLICT DO NOTHING RETURNING id""",
        (
            now,
            tournament.guild_id,
            tournament.channel_id,
            tournament.rules.notation,
            tournament.rounds,
            tournament.language,
            tournament.stage.value,
        ),
    )
    return found


async def save(writer: Connection, tournament: Tournament, now: float) -> None:
    await writer.run(
        """UPDATE tournaments SET organiser_id = ?, stage = ?, round = ?, missed_value = ?,
               champion_id = ?, ended_at = coalesce(ended_at, ?) WHERE id = ?""",
        (
            tournament.organiser_id,
            tournament.stage.value,
            tournament.round,
            tournament.missed_value,
            tournament.champion_id,
            now if tournament.over else None,
            tournament.id,
        ),
    )
    await writer.run("DELETE FROM entrants WHERE tournament_id = ?", (tournament.id,))
    await writer.insert(
        "entrants",
        [
            (
                tournament.id,
                n,
                e.user_id,
                e.name,
                e.lot,
                e.joined_in,
                e.dropped,
                e.wins,
                e.value,
                *e.turns,
            )
            for n, e in enumerate(tournament.entrants)
        ],
    )


async def save_posts(writer: Connection, tournament_id: int, posts: Posts) -> None:
    await writer.run(
        """UPDATE tournaments SET board_id = ?, announced_round = ?, board_is_moving = ?
           WHERE id = ?""",
        (*astuple(posts), tournament_id),
    )


async def load(reader: Connection, tournament_id: int) -> tuple[Tournament, Posts] | None:
    rows = await reader.run(
        """SELECT guild_id, channel_id, organiser_id, rules, rounds, language, stage, round,
                  missed_value, champion_id, board_id, announced_round, board_is_moving
           FROM tournaments WHERE id = ?""",
        (tournament_id,),
    )
    if not rows:
        return None
    guild, channel, organiser, rules, rounds, language, *progress = rows[0]
    stage, latest, missed, champion, *posts = progress
    entrants = await reader.run(
        """SELECT user_id, name, lot, joined_in, dropped, wins, value, turns, stand_in_turns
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
        entrants=tuple(
            Entrant(user_id, name, lot, joined_in, bool(dropped), wins, value, Turns(*turns))
            for user_id, name, lot, joined_in, dropped, wins, value, *turns in entrants
        ),
        stage=Stage(stage),
        round=latest,
        missed_value=missed,
        champion_id=champion,
        id=tournament_id,
    )
    return tournament, Posts(*posts)


async def games_of_round(reader: Connection, tournament: Tournament) -> list[int]:
    rows = await reader.run(
        "SELECT id FROM games WHERE tournament_id = ? AND round = ? ORDER BY id",
        (tournament.id, tournament.round),
    )
    return [game_id for (game_id,) in rows]


async def open_in(reader: Connection, channel_id: int) -> int | None:
    found: int | None = await reader.value(
        "SELECT id FROM tournaments WHERE channel_id = ? AND ended_at IS NULL", (channel_id,)
    )
    return found


async def unfinished(reader: Connection) -> list[Row]:
    """The id and the server of each that is open, or whose board or tables do not show its end."""
    return await reader.run(
        """SELECT id, guild_id FROM tournaments WHERE ended_at IS NULL OR board_id IS NOT NULL
           OR EXISTS (SELECT 1 FROM games
                      WHERE tournament_id = tournaments.id AND ending IS NULL)"""
    )


async def mentioning(reader: Connection, user_id: int) -> list[int]:
    """The ids of all that the person entered or organised."""
    rows = await reader.run(
        """SELECT tournament_id FROM entrants WHERE user_id = :user
           UNION SELECT id FROM tournaments WHERE organiser_id = :user""",
        {"user": user_id},
    )
    return [tournament_id for (tournament_id,) in rows]
