"""The one way in which a change of a table reaches the record, whatever the kind of game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from db import servers
from db.connection import Connection
from db.record import dailies, feats, meetings, players, results
from db.servers import Server
from engine.feats import ANNOUNCED, LADDER, STREAKS, Feat
from engine.skill import Rating, rated
from engine.table import daily, scoring
from engine.table.model import DIRECT_MESSAGES, Seat, Table
from engine.table.scoring import Result
from engine.table.victories import victory_in


class Stored(NamedTuple):
    table: Table
    rare_feats: Sequence[tuple[str, Feat]] = ()  # They are to be announced, with those names.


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
    rare: list[tuple[str, Feat]] = []
    if score := daily.score(table):
        assert table.daily
        await dailies.finish_try(writer, table, server, score)
        shown = scoring.feats_of_win(table) if score.won else []
        if score.won and score.turns < table.daily.par:
            shown.append(Feat.UNDER_PAR)
        rare = await _earn(writer, table, server, table.seats[0], shown, STREAKS)
    return Stored(await feats.with_feats(writer, await dailies.as_stored(writer, table)), rare)


async def _deal(writer: Connection, table: Table, server: Server) -> Stored:
    # The champion and the winner go first, so that everyone's rank takes their points into account.
    if champion := scoring.credited_champion(table):
        bonus = scoring.match_bonus(table)
        await results.record_match_win(writer, table, server, champion, bonus)
    found = sorted(scoring.results(table), key=lambda result: not result.won)
    ratings = await _new_ratings(writer, table, server.season, found)
    awards, rare = [], []
    for result in found:
        awards.append(
            await results.record(writer, table, server, result, ratings.get(result.user_id))
        )
        if result.won and not table.belongs_to_chat:
            run = LADDER[result.against] if result.against else Feat.HAT_TRICK
            rare = await _earn(writer, table, server, result, scoring.feats_of_win(table), [run])
    awards.sort(key=lambda award: award.user_id)
    return Stored(await feats.with_feats(writer, replace(table, awards=tuple(awards))), rare)


async def _earn(
    writer: Connection,
    table: Table,
    server: Server,
    person: Seat | Result,
    shown: list[Feat],
    nearer: Iterable[Feat],
) -> list[tuple[str, Feat]]:
    """Gives the feats that the deal has `shown`, and any of the `nearer` that it has completed.

    A month is won at no deal, so the next one brings that feat. Returns those to announce.
    """
    assert person.user_id
    player, when = (table.guild_id, person.user_id), (server.calendar, table.active_at)
    earned = await feats.earned(writer, player)
    completed = [
        feat
        for feat in (*nearer, Feat.MONTH)
        if feat not in earned and await feats.progress(writer, player, feat, *when) >= feat.goal
    ]
    new = await feats.earn(writer, player, shown + completed, table)
    rare = [(person.name, feat) for feat in new if feat in ANNOUNCED]
    if not (rare and server.announcements) or table.guild_id == DIRECT_MESSAGES:
        return []
    known = await players.load(writer, *player)
    return [] if known and known.barred else rare


async def _new_ratings(
    reader: Connection, table: Table, season: int, winner_first: list[Result]
) -> dict[int, Rating]:
    """By user id. A deal is rated only in a server, and only if a person beat other people."""
    if table.belongs_to_chat or len(winner_first) < 2 or not winner_first[0].won:
        return {}
    user_ids = [result.user_id for result in winner_first]
    before = [await results.rating(reader, table.guild_id, n, season) for n in user_ids]
    return dict(zip(user_ids, rated(before, winner=0), strict=True))
