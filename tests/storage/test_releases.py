"""What a release wrote must open in every later one. Never edit the files in released/."""

import json
import re
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import pytest

from bot.client import create_bot
from bot.settings import Settings
from bot.tables import store
from db.connection import Connection
from db.database import Database
from db.file import files
from db.play import drafts, games, tournaments
from db.record import feats, meetings, rankings, stats, totals
from db.record.rankings import Measure, Ranking
from db.record.totals import Period
from engine import Deal, Rules
from engine.ai import Level, choose
from engine.feats import Feat
from engine.shuffle import seed_hash
from engine.table.model import Ending, Phase
from engine.tournament.model import BREAK_SECONDS, Stage
from tests.support.club import Club
from tests.support.payloads import Clients
from tests.support.stacking import played

RELEASED = Path(__file__).with_name("released")
REPLAYS = [
    replay
    for file in sorted(RELEASED.glob("replays*.json"))
    for replay in json.loads(file.read_text())
]


def restored(name, folder):
    path = folder / "eights.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((RELEASED / name).read_text("utf-8"))
    return path


@pytest.fixture
def format_1(tmp_path):
    return restored("format-1.sql", tmp_path)


@pytest.mark.parametrize("replay", REPLAYS, ids=lambda replay: replay["rules"])
def test_stored_moves_give_the_same_deal(replay):
    seed = bytes.fromhex(replay["seed"])
    deal = Deal.start(
        Rules.parse(replay["rules"]), replay["seats"], seed, replay["dealer"], replay.get("counts")
    )
    deal = played(deal, replay["moves"])
    assert deal.reshuffle
    assert (deal.winner, deal.score, seed_hash(seed)) == (
        replay["winner"],
        replay["score"],
        replay["hash"],
    )
    assert " ".join(map(str, deal.stock)) == replay["stock"]


async def test_format_1_opens_whole(format_1):
    db = await Database.open(format_1)
    try:
        tables = [(await db.look_up(games.load, game_id))[0] for game_id in range(1, 6)]
        assert [table.phase for table in tables] == [
            Phase.CLOSED,
            Phase.PLAYING,
            Phase.BETWEEN_DEALS,
            Phase.PLAYING,
            Phase.LOBBY,
        ]
        assert [seat.name for seat in tables[3].seats] == ["Ann", "Bob", "Gizmo"]
        assert tables[3].rules == Rules.parse("until,queens_skip,twos_draw")
        record = await db.report(stats.record, tables[0].guild_id, tables[0].seats[0].user_id, 0)
        assert sum(played for played, _ in record.deals.values()) == 2
    finally:
        await db.close()


async def test_format_2_opens_whole(tmp_path):
    db = await Database.open(restored("format-2.sql", tmp_path))
    try:
        ids = [
            game_id
            for (game_id,) in await db.look_up(Connection.run, "SELECT id FROM games ORDER BY id")
        ]
        tables = [(await db.look_up(games.load, game_id))[0] for game_id in ids]
        assert [(table.kind.name, table.phase) for table in tables] == [
            ("solo", Phase.CLOSED),
            ("daily", Phase.CLOSED),
            ("daily", Phase.PLAYING),
            ("solo", Phase.PLAYING),
            ("shared", Phase.PLAYING),
            ("tournament", Phase.CLOSED),
        ]
        assert tables[1].daily_award.streak == 1
        assert tables[2].daily == (20454, 9, 1767315600, 0)  # until 01:00 UTC on 2 January
        kept = await db.look_up(Connection.run, "SELECT * FROM totals")
        await db.write(totals.rebuild, tables[0].guild_id)
        assert await db.look_up(Connection.run, "SELECT * FROM totals") == kept
        assert sorted(tables[3].log.deal.countdown) == [7, 8]
        assert [seat.name for seat in tables[4].waiting] == ["Cat"]
        assert (tables[3].language, tables[4].language) == ("en", "de")
        tournament, _ = await db.look_up(tournaments.load, tables[5].tournament.id)
        assert (tournament.stage, tournament.standings[0].wins) == (Stage.BREAK, 1)
        [(draft_id, user_id)] = await db.look_up(Connection.run, "SELECT id, user_id FROM drafts")
        assert (await db.look_up(drafts.load, draft_id, user_id)).rules == Rules.parse("switch")
    finally:
        await db.close()


async def test_an_unfinished_try_of_format_2_can_be_finished(tmp_path):
    db = await Database.open(restored("format-2.sql", tmp_path))
    try:
        old, _ = await db.look_up(games.load, 1767225604800)
        log = old.log
        while not log.deal.over:
            move = choose(log.deal.view(log.deal.turn), Level.EXPERT, None)
            log = log.after_all([move], {})
        ended = replace(old, log=log, ending=Ending.PLAYED_OUT)
        stored = await db.write(store.change, old, ended)
        assert stored.table.daily_award.streak == 1
        assert (await db.look_up(games.load, old.id))[0] == stored.table
    finally:
        await db.close()


@pytest.fixture
def simcord_bot():
    """On an empty database, which it leaves for the old one once the server has been set up."""
    return create_bot(Settings(eights_database="empty.db", eights_shard_count=1))


@pytest.fixture
async def reopen(simcord_env, tmp_path):
    """Gives the server of a sample, with its people, and its channels by the ids of their games."""
    env = simcord_env

    def with_id(wanted, create, name):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(env.backend, "snowflake", lambda: wanted)
            return create(name)

    async def reopened(sample):
        path = restored(sample, tmp_path)
        with closing(sqlite3.connect(path)) as connection:
            [(guild_id,)] = connection.execute("SELECT guild_id FROM servers WHERE guild_id > 0")
            channel_ids = dict(connection.execute("SELECT id, channel_id FROM games ORDER BY id"))
            user_ids = dict(connection.execute("SELECT name, user_id FROM seats WHERE user_id"))
            in_use = {*channel_ids.values()}
            with suppress(sqlite3.OperationalError):  # format 1 has no tournaments
                in_use |= {n for (n,) in connection.execute("SELECT channel_id FROM tournaments")}
        guild = env.create_guild(id=guild_id)
        made = {n: with_id(n, guild.create_text_channel, "cards") for n in in_use}
        settings = Settings(eights_database=path, eights_shard_count=1)
        club = Club(env, made[channel_ids[min(channel_ids)]], settings)
        club.channel_of = {game: made[n] for game, n in channel_ids.items()}
        club.people = [
            club.member(name, user=with_id(user_id, env.create_user, name))
            for name, user_id in sorted(user_ids.items())
        ]
        await club.restart(after=60)
        await club.wait(1)
        return club

    yield reopened
    await env.bot.close()


async def play_on(club, game_id, *people):
    """They play in the game's channel until none of them has anything to press."""
    players = [person.at(club.channel_of[game_id]) for person in people]
    for player in players:
        await player.press_id(f"hand:{game_id}", await player.slash("help"))
    while due := [p for p in players if p.hand.my_turn or "Next deal" in p.hand.labels]:
        player = due[0]
        await (player.move() if player.hand.my_turn else player.press("Next deal"))


async def test_everything_unfinished_in_format_2_is_played_to_its_end(reopen):
    club = await reopen("format-2-unfinished.sql")
    ann, bob, cat, dan = club.people
    solo, daily, match, lobby, first_round = club.channel_of
    await play_on(club, first_round, *club.people)
    await club.wait(BREAK_SECONDS + 1)
    club.channel_of[final := club.game_id] = club.channel_of[first_round]
    await play_on(club, final, *club.people)
    await play_on(club, match, ann, bob)
    await play_on(club, solo, ann)
    await play_on(club, daily, bob)
    await dan.at(club.channel_of[lobby]).press("Start", club.board_in(club.channel_of[lobby]))
    await play_on(club, lobby, dan)
    [(draft,)] = club.sql("SELECT id FROM drafts")
    assert "Mau-Mau" in await cat.press_id(f"use_solo:{draft}", await cat.slash("help"))
    await cat.play_out()
    assert club.sql("SELECT ending, count(*) FROM games GROUP BY 1") == [("played out", 7)]
    assert club.sql("SELECT count(*) FROM titles") == [(1,)]


async def test_format_3_opens_whole_and_goes_on(reopen):
    club = await reopen("format-3.sql")
    ann, bob, cat, mod = club.people
    _, party, daily, slow, challenge = club.channel_of
    assert club.sql("SELECT zone FROM servers") == [("America/Los_Angeles",)]
    assert club.sql("SELECT stage FROM tournaments") == [("scheduled",)]
    assert "30" in await ann.slash("stats")
    assert " of " in (await cat.slash("daily")).labels[0]  # in words, as chosen
    await mod.press_id(f"join:{challenge}", await mod.slash("help"))
    await play_on(club, slow, ann, bob)
    await play_on(club, party, ann)
    endings = dict(club.sql("SELECT id, ending FROM games"))
    assert [endings[n] for n in (party, daily, slow)] == ["played out", None, "played out"]
    assert mod.hand.cards


@pytest.mark.parametrize("sample", ["format-3-unfinished.sql", "format-4.sql"])
async def test_slow_games_a_challenge_a_rematch_and_a_game_night_are_played_to_their_ends(
    reopen, sample, monkeypatch
):
    clients, club = Clients(monkeypatch.setattr), await reopen(sample)
    ann, bob, cat, dan, eve, fay = club.people
    rematch, slow, challenge, in_a_dm = (
        game_id for (game_id,) in club.sql("SELECT id FROM games WHERE ending IS NULL ORDER BY id")
    )
    assert re.search("1–0|0–1", (await ann.slash("stats", player=bob.actor)).text)
    await ann.press("Start", club.board)
    await play_on(club, rematch, ann, bob)
    await play_on(club, slow, ann, bob)
    there = dan.at(club.channel_of[challenge])
    await there.press_id(f"join:{challenge}", await there.slash("help"))
    await play_on(club, challenge, cat, dan)
    for friend in (eve, fay):
        clients.in_a_group_dm(friend, installer=friend)
    await play_on(club, in_a_dm, eve, fay)

    [(night, start)] = club.sql("SELECT id, starts_at FROM tournaments")
    await club.wait(start - 60 - club.env.now().timestamp())
    for player in club.people[:4]:
        await player.press_id(f"check_in:{night}", await player.slash("help"))
    for pause in (61, BREAK_SECONDS + 1):
        await club.wait(pause)
        club.channel_of[club.game_id] = club.channel
        await play_on(club, club.game_id, *club.people[:4])
    assert club.sql("SELECT DISTINCT ending FROM games") == [("played out",)]
    assert club.sql("SELECT count(*) FROM titles") == [(1,)]


async def upgraded(tmp_path, *statements):
    """A format 3 sample, with more of a record as that release would have written it."""
    path = restored("format-3.sql", tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        [(guild_id,)] = old.execute("SELECT guild_id FROM servers WHERE guild_id")
        old.executemany("INSERT INTO players VALUES (?, ?, '', 0)", [(guild_id, 1), (guild_id, 2)])
        for statement in statements:
            old.execute(statement, {"guild": guild_id})
    return await Database.open(path), guild_id


def result(user, nth, against, won, *, game=None, season=1):
    """In March 2025, for 30 points."""
    return f"""INSERT INTO results VALUES (:guild, {user}, {nth}, {game or 100 * user + nth}, 1,
        {season}, {nth}, '{against}', {won}, {30 * won}, 0, 0, NULL, NULL, NULL, NULL,
        20160, 0, 0)"""


async def test_format_3_gets_the_feats_and_the_scores_that_its_record_proves(tmp_path):
    db, guild_id = await upgraded(
        tmp_path,
        *(result(1, nth, "expert", won) for nth, won in enumerate((1, 0, 1, 0, 1), 1)),
        *(result(1, nth, "master", won) for nth, won in enumerate((1, 0, 0, 1, 0, 1), 6)),
        *(result(n, 20 + game, "people", n - 1, game=game) for game in (1, 2, 3) for n in (1, 2)),
        "INSERT INTO tries (guild_id, user_id, day, game_id, streak) VALUES (:guild, 2, 9, 9, 7)",
    )
    try:
        assert await db.look_up(feats.earned, (guild_id, 1)) == {Feat.EXPERT}
        assert await db.look_up(feats.earned, (guild_id, 2)) == {Feat.HAT_TRICK, Feat.DAYS_7}
        assert await db.look_up(meetings.rivalry, guild_id, 1, 2) == ((0, 3), 3)
    finally:
        await db.close()


async def test_a_month_that_a_season_restarted_in_format_3_stands_as_it_ended(tmp_path):
    db, guild_id = await upgraded(
        tmp_path,
        "UPDATE servers SET season = 2",
        *(result(user, 1, "normal", 1, season=user) for user in (1, 2)),
        *(
            f"INSERT INTO totals VALUES (:guild, {n}, {n}, '{key}', 30, 1, 0, 0, NULL, NULL, NULL)"
            for n in (1, 2)
            for key in ("all", "2025-03", "2025-03-10")
        ),
    )
    try:
        march = Ranking(guild_id, Measure.POINTS, Period.MONTH, day=20160)
        assert [row.user_id for row in (await db.look_up(rankings.page, march)).rows] == [2]
        assert await db.look_up(feats.earned, (guild_id, 2)) == {Feat.MONTH}
        kept = await db.look_up(Connection.run, "SELECT * FROM totals")
        await db.write(totals.rebuild, guild_id)
        assert await db.look_up(Connection.run, "SELECT * FROM totals") == kept
    finally:
        await db.close()


async def test_every_unfinished_game_of_format_1_can_be_finished(reopen):
    club = await reopen("format-1.sql")
    ann, bob = club.people
    await ann.press_id("hand:2", await ann.slash("help"))
    assert "Play again" in (await ann.play_out()).labels

    for player in (ann, bob):
        await player.press_id("next_deal:3:1", club.board_in(club.channel_of[3]))
    assert "Deal 2" in bob.hand
    assert "Seed" in await bob.press(
        "Check the shuffle", await bob.press_id("review:3:1", bob.hand)
    )

    there = ann.at(club.channel_of[4])
    await there.press_id("hand:4", club.board_in(club.channel_of[4]))
    assert "Rematch" in (await there.play_out()).labels

    lobby = club.board_in(club.channel_of[5])
    await ann.at(club.channel_of[5]).press_id("join:5", lobby)
    assert (await bob.at(club.channel_of[5]).press_id("start:5", lobby)).cards


def test_a_migration_copies_the_database_aside_first(format_1):
    later = (*files.MIGRATIONS, "ALTER TABLE servers ADD COLUMN jokers INTEGER")
    files.prepare(format_1, later)
    assert files.check_contents(format_1, later, thorough=True) == len(later)
    [kept] = format_1.parent.glob("eights.db.*.v1.bak")
    assert files.check_contents(kept, thorough=True) == 1


def test_a_migration_that_fails_changes_nothing(format_1):
    files.prepare(format_1)
    with pytest.raises(files.Unusable):
        files.prepare(format_1, (*files.MIGRATIONS, "DROP TABLE totals; DROP TABLE nonesuch"))
    assert files.check_contents(format_1) == len(files.MIGRATIONS)
    with closing(sqlite3.connect(format_1)) as connection:
        assert connection.execute("SELECT count(*) FROM totals").fetchone()[0] > 0
