"""A server's settings, and the deletion of old games and of servers that removed the bot."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from db import purge, servers
from db.calendar import DAY_SECONDS, Calendar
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


async def test_a_purge_goes_on_past_its_first_batch(db, ledger, monkeypatch):
    monkeypatch.setattr(purge, "_BATCH", 2)
    for _ in range(5):
        await db.write(games.create, ledger.table("Ann", ending=Ending.PLAYED_OUT))
    await purge.old_games_and_drafts(db, ledger.now + purge.KEEP_SECONDS)
    assert await db.look_up(Connection.run, "SELECT id FROM games") == []


async def test_a_server_that_has_the_bot_again_is_kept_while_another_goes(db, ledger, elsewhere):
    for server in (ledger, elsewhere):
        await server.deal("Ann", 30)
        await db.write(servers.set_removed_at, server.guild_id, server.now)
    await purge.removed_servers(
        db, ledger.now + purge.KEEP_SECONDS, {elsewhere.guild_id}.__contains__
    )
    assert (await ledger.rows(), await elsewhere.rows()) == ([(1, "Ann", 30)], [])


async def test_the_file_is_rewritten_once_a_day_after_someone_is_forgotten(db, ledger):
    await db.write(purge.forget, ledger.id("Ann"), ledger.now)
    for seconds, waiting in ((DAY_SECONDS - 1, 1), (DAY_SECONDS, 0)):
        await purge.scrub(db, ledger.now + seconds)
        assert await db.look_up(Connection.value, "SELECT count(*) FROM unscrubbed") == waiting


async def test_a_servers_first_setting_is_kept_whichever_it_is(db):
    await db.write(servers.set_language, 1, "tr")
    await db.write(servers.end_season, 2, 1)
    await db.write(servers.set_daily_channel, 3, 30, "de", 100)
    await db.write(servers.set_zone, 4, ZoneInfo("Asia/Tokyo"), 1_800_000_000)
    first, second, third, fourth = [await db.look_up(servers.load, n) for n in (1, 2, 3, 4)]
    assert (first.language, second.season, third.daily_channel_id) == ("tr", 2, 30)
    assert fourth.calendar == Calendar().moved_to(ZoneInfo("Asia/Tokyo"), 1_800_000_000)
    assert await db.look_up(Connection.column, "SELECT guild_id FROM servers") == [1, 2, 3, 4]
    assert [await db.look_up(servers.is_daily_channel, n) for n in (30, 31)] == [True, False]


async def test_the_daily_post_pauses_after_seven_days_without_a_try(db, ledger):
    await db.write(servers.set_daily_channel, ledger.guild_id, 30, "de", ledger.today)
    await ledger.daily("Ann")
    paused = [
        await db.look_up(servers.is_daily_post_paused, ledger.guild_id, ledger.today + days)
        for days in (7, 8)
    ]
    assert paused == [False, True]
