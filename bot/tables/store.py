"""Writes a change of a table or a tournament, and all that it brings. Call it in a transaction."""

from dataclasses import replace

from bot.tables import limits, requests
from bot.tables.recording import Stored, record
from db import preferences, servers
from db.calendar import DAY_SECONDS, next_time_of_week
from db.connection import Connection
from db.play import games, invitations, tournaments
from db.record import dailies, feats, results
from engine.feats import Feat
from engine.table.model import Phase, Table
from engine.tournament.model import Tournament
from engine.tournament.rounds import title_points
from engine.tournament.schedule import next_week
from engine.tournament.step import Progress


async def create_tournament(writer: Connection, tournament: Tournament) -> Tournament:
    """Returns it with its id."""
    tournament = replace(tournament, id=await tournaments.create(writer, tournament))
    await tournaments.save(writer, tournament)
    return tournament


async def change_tournament(writer: Connection, old: Tournament, change: Progress) -> Progress:
    """Stores it together with a new round's tables, or with all that its end brings."""
    new = change.tournament
    if new.over and not old.over:
        new = await _end_tournament(writer, new)
    await tournaments.save(writer, new)
    for user_id in {e.user_id for e in new.entrants} - {e.user_id for e in old.entrants}:
        await invitations.accept(writer, new.id, user_id)
    return Progress(new, [made for table in change.dealt if (made := await create(writer, table))])


async def _end_tournament(writer: Connection, ended: Tournament) -> Tournament:
    server, now = await servers.load(writer, ended.guild_id), ended.active_at
    if (champion_id := ended.champion_id) and (points := title_points(ended)) is not None:
        titles = await results.record_title(writer, ended, server, points, now)
        new_feats = await feats.earn(writer, (ended.guild_id, champion_id), [Feat.TITLE])
        ended = replace(ended, titles=titles, brought_feat=bool(new_feats))
    # After a change of zone, the same local time can come again within hours.
    after = max(now, (ended.scheduled_for or 0) + 3 * DAY_SECONDS)
    start = ended.weekly and next_time_of_week(ended.weekly.minute, server.zone, after)
    if start and (following := next_week(ended, start, now)):
        ended = replace(ended, next_id=(await create_tournament(writer, following)).id)
    return ended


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
    return await record(writer, old, new)
