"""The one way in which a change of a table reaches the record, whatever the kind of game."""

from dataclasses import replace
from typing import NamedTuple

from db import servers
from db.connection import Connection
from db.record import dailies, meetings, results
from db.servers import Server
from engine.skill import Rating, rated
from engine.table import daily, scoring
from engine.table.model import Table
from engine.table.scoring import Milestone, Result
from engine.table.victories import victory_in


class Stored(NamedTuple):
    table: Table
    milestone: Milestone | None = None  # It is to be announced.


async def record(writer: Connection, old: Table | None, new: Table) -> Stored:
    """Returns the table with all that its screens read from the record."""
    stored, has_closed = Stored(new), new.ending and not (old and old.ending)
    if new.belongs_to_chat and (old is None or new.log):
        await servers.note_chat_game(writer, new.place_id, new.active_at)
    if scoring.brings_results(old, new):
        server = await servers.load(writer, new.place_id)
        stored = await (_try if new.daily else _deal)(writer, new, server)
    if has_closed and (victory := victory_in(new)):
        await meetings.record(writer, new, victory)
    return stored._replace(table=await meetings.with_scores(writer, stored.table))


async def _try(writer: Connection, table: Table, server: Server) -> Stored:
    if score := daily.score(table):
        await dailies.finish_try(writer, table, server, score)
    return Stored(await dailies.as_stored(writer, table))


async def _deal(writer: Connection, table: Table, server: Server) -> Stored:
    # The champion and the winner go first, so that everyone's rank takes their points into account.
    if champion := scoring.credited_champion(table):
        bonus = scoring.match_bonus(table)
        await results.record_match_win(writer, table, server, champion, bonus)
    found = sorted(scoring.results(table), key=lambda result: not result.won)
    ratings = await _new_ratings(writer, table, server.season, found)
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
    reader: Connection, table: Table, season: int, winner_first: list[Result]
) -> dict[int, Rating]:
    """By user id. A deal is rated only in a server, and only if a person beat other people."""
    if table.belongs_to_chat or len(winner_first) < 2 or not winner_first[0].won:
        return {}
    user_ids = [result.user_id for result in winner_first]
    before = [await results.rating(reader, table.guild_id, n, season) for n in user_ids]
    return dict(zip(user_ids, rated(before, winner=0), strict=True))
