"""A server's settings, and the deletion of old games and of servers that removed the bot."""

from dataclasses import replace

from db import purge, servers
from db.calendar import Calendar
from db.connection import Connection
from db.play import games
from db.record import dailies
from db.servers import DailyChannel, Server
from engine import Rules
from engine.table.daily import DailyDeal
from engine.table.model import Ending

DEAL = DailyDeal(bytes(32), 8, ())


async def tables_that_hold(db, guild_id):
    """The names of those with a row of the server."""
    names = await db.look_up(
        Connection.run,
        """SELECT t.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
           WHERE t.type = 'table' AND c.name = 'guild_id'""",
    )
    return {
        name
        for (name,) in names
        if await db.look_up(Connection.run, f"SELECT 1 FROM {name} WHERE guild_id = {guild_id}")
    }


async def fill(ledger):
    await ledger.deal("Ann", 30)
    await ledger.daily("Ann")
    await ledger.db.write(dailies.keep_deal, ledger.guild_id, ledger.today, DEAL)
    await ledger.db.write(games.create, ledger.table("Ann", ending=Ending.PLAYED_OUT))


async def test_a_change_leaves_the_other_settings_and_servers(db):
    await db.write(servers.ensure, 1)
    assert await db.look_up(servers.load, 1) == Server()
    rules = Rules(queens_skip=True)
    await db.write(servers.change, 1, rules=rules, threads=True)
    await db.write(servers.change, 1, announcements=False)
    expected = replace(Server(), rules=rules, threads=True, announcements=False)
    assert await db.look_up(servers.load, 1) == expected
    assert await db.look_up(servers.load, 2) == Server()


async def test_a_season_ends_once(db):
    assert [await db.write(servers.end_season, 1, 1) for _ in range(2)] == [True, False]
    assert (await db.look_up(servers.load, 1)).season == 2


async def test_a_daily_post_is_due_once_a_day_where_it_can_be_posted(db):
    for guild_id in (1, 2, 3):
        await db.write(servers.set_daily_channel, guild_id, 10 * guild_id, "de", 100)
    await db.write(servers.lose_daily_channel, 20)
    await db.write(servers.set_removed_at, 3, 5.0)
    assert (await db.look_up(servers.load, 2)).daily_channel_lost
    assert [await db.write(servers.set_daily_posted, 1, 100) for _ in range(2)] == [True, False]
    assert await db.look_up(servers.daily_channels) == [DailyChannel(1, 10, "de", 100, Calendar())]


async def test_closed_games_and_daily_deals_go_after_30_days_and_the_record_stays(db, ledger):
    await fill(ledger)
    still_open = await db.write(games.create, ledger.table("Bob"))
    ledger.skip_days(29)
    await purge.old_games_and_drafts(db, ledger.now)
    assert len(await db.look_up(Connection.run, "SELECT id FROM games")) == 2
    assert "dailies" in await tables_that_hold(db, ledger.guild_id)
    ledger.skip_days(4)
    await purge.old_games_and_drafts(db, ledger.now)
    assert await db.look_up(Connection.run, "SELECT id FROM games") == [(still_open,)]
    assert "dailies" not in await tables_that_hold(db, ledger.guild_id)
    assert await ledger.rows() == [(1, "Ann", 130)]


async def test_a_server_goes_30_days_after_the_bot_is_removed(db, ledger, elsewhere):
    for server in (ledger, elsewhere):
        await fill(server)
    everything = await tables_that_hold(db, ledger.guild_id)
    assert everything >= {"servers", "games", "dailies", "results", "tries", "totals", "players"}
    await db.write(servers.set_removed_at, ledger.guild_id, ledger.now)
    for days, is_gone, left in ((29, True, everything), (1, False, everything), (0, True, set())):
        ledger.skip_days(days)
        await purge.removed_servers(db, ledger.now, lambda _, is_gone=is_gone: is_gone)
        assert await tables_that_hold(db, ledger.guild_id) == left
    assert await tables_that_hold(db, elsewhere.guild_id) == everything


async def test_play_in_a_server_calls_off_its_deletion(db, ledger):
    await ledger.deal("Ann", 30)
    await db.write(servers.set_removed_at, ledger.guild_id, ledger.now)
    await db.write(games.create, ledger.table("Ann"))
    ledger.skip_days(31)
    await purge.removed_servers(db, ledger.now, lambda _: True)
    assert await ledger.rows() == [(1, "Ann", 30)]
