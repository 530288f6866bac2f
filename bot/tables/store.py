"""Writes a change of a table or a tournament, and all that it brings. Call it in a transaction."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.tables import limits, requests
from db import preferences, servers
from db.connection import Connection
from db.play import games, invitations, tournaments
from db.record import dailies, results
from engine.skill import Rating, rated
from engine.table import daily, scoring
from engine.table.model import Phase, Table
from engine.table.scoring import Milestone, Result
from engine.tournament.model import Tournament
from engine.tournament.rounds import title_points


class Stored(NamedTuple):
    table: Table
    milestone: Milestone | None = None  # to be announced


async def create_tournament(writer: Connection, tournament: Tournament) -> Tournament | None:
    """The tournament with its id, or None if the channel has an open one."""
    tournament_id = await tournaments.create(writer, tournament)
    if tournament_id is None:
        return None
    tournament = replace(tournament, id=tournament_id)
    await tournaments.save(writer, tournament)
    return tournament


async def change_tournament(
    writer: Connection, old: Tournament, new: Tournament, dealt: Sequence[Table]
) -> list[Table]:
    """Stores it together with a new round's tables or its champion's title. Returns the tables."""
    await tournaments.save(writer, new)
    for user_id in {e.user_id for e in new.entrants} - {e.user_id for e in old.entrants}:
        await invitations.accept(writer, new.id, user_id)
    if not old.over and (points := title_points(new)) is not None:
        server = await servers.load(writer, new.guild_id)
        await results.record_title(writer, new, server, points, new.active_at)
    return [created for table in dealt if (created := await create(writer, table))]


def only_moved(old: Table, new: Table) -> bool:
    """Whether nothing but a running deal's log has changed, so that `change` is one statement."""
    return (
        old.phase is new.phase is Phase.PLAYING
        and not new.is_slow  # for which it is also stored whom the game awaits
        and replace(old, log=new.log, active_at=new.active_at, seconds_played=new.seconds_played)
        == new
    )


async def create(writer: Connection, table: Table) -> Table | None:
    """The table with its id, or None if its player or its channel has an open game."""
    await limits.check(writer, None, table)
    place_id, asked_id, now = table.place_id, table.challenged and table.awaited, table.active_at
    if asked_id and not await requests.may_mention(writer, place_id, asked_id, now):
        table = replace(table, is_quiet=True)
    game_id = await games.create(writer, table)
    if game_id is None:
        return None
    table = replace(table, id=game_id)
    if asked_id:
        await requests.ask(writer, place_id, game_id, asked_id, now)
    if table.daily:
        await dailies.begin_try(writer, table)
    elif table.kind.has_owner:
        await preferences.note_solo_game(writer, table)
    return (await change(writer, None, table)).table


async def change(writer: Connection, old: Table | None, new: Table) -> Stored:
    if old and only_moved(old, new):
        await games.save_moves(writer, new)
        return Stored(new)
    if old:
        await limits.check(writer, old, new)
        for user_id in new.playing - old.playing:
            await invitations.accept(writer, new.id, user_id)
    await games.save(writer, old, new)
    return await _record(writer, new) if scoring.brings_results(old, new) else Stored(new)


async def _record(writer: Connection, table: Table) -> Stored:
    server = await servers.load(writer, table.guild_id)
    if table.daily:
        if score := daily.score(table):
            await dailies.finish_try(writer, table, server, score)
        return Stored(await dailies.as_stored(writer, table))
    # The champion and the winner go first, so that everyone's rank takes their points into account.
    if champion := scoring.credited_champion(table):
        bonus = scoring.match_bonus(table)
        await results.record_match_win(writer, table, server, champion, bonus)
    found = sorted(scoring.results(table), key=lambda result: not result.won)
    ratings = await _new_ratings(writer, table.guild_id, server.season, found)
    awards, milestone = [], None
    for result in found:
        is_news = result.won and table.kind.counts_best_score and server.announcements
        beaten_before = is_news and await results.has_beaten(
            writer, table.guild_id, result.user_id, result.against
        )
        rating = ratings.get(result.user_id)
        awards.append(await results.record(writer, table, server, result, rating))
        if is_news:
            milestone = scoring.milestone(result, awards[-1], beaten_before=beaten_before)
    awards.sort(key=lambda award: award.user_id)
    return Stored(replace(table, awards=tuple(awards)), milestone)


async def _new_ratings(
    reader: Connection, guild_id: int, season: int, winner_first: list[Result]
) -> dict[int, Rating]:
    """By user id. A deal is rated only if a person beat other people."""
    if len(winner_first) < 2 or not winner_first[0].won:
        return {}
    user_ids = [result.user_id for result in winner_first]
    before = [await results.rating(reader, guild_id, user_id, season) for user_id in user_ids]
    return dict(zip(user_ids, rated(before, winner=0), strict=True))
