"""What a release wrote must open in every later one. Never edit the files in released/."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import simcord

from bot.client import create_bot
from bot.settings import Settings
from db import files, games, rankings
from db.database import Database
from db.table import Phase
from engine import Deal, Rules
from engine.shuffle import seed_hash
from tests.support.club import Club
from tests.support.stacking import played

RELEASED = Path(__file__).with_name("released")
REPLAYS = json.loads((RELEASED / "replays.json").read_text())


@pytest.fixture
def format_1(tmp_path):
    path = tmp_path / "eights.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((RELEASED / "format-1.sql").read_text("utf-8"))
    return path


@pytest.mark.parametrize("replay", REPLAYS, ids=lambda replay: replay["rules"])
def test_stored_moves_give_the_same_deal(replay):
    seed = bytes.fromhex(replay["seed"])
    deal = Deal.start(Rules.parse(replay["rules"]), replay["seats"], seed, replay["dealer"])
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
        tables = [(await games.load(db.lookups, game_id))[0] for game_id in range(1, 6)]
        assert [table.phase for table in tables] == [
            Phase.CLOSED,
            Phase.PLAYING,
            Phase.BETWEEN_DEALS,
            Phase.PLAYING,
            Phase.LOBBY,
        ]
        assert tables[3].rules == Rules.parse("until,queens_skip,twos_draw")
        record = await rankings.record(db.reports, tables[0].guild_id, tables[0].seats[0].user_id)
        assert sum(played for played, _ in record.deals.values()) == 2
    finally:
        await db.close()


async def test_an_unfinished_game_of_format_1_can_be_finished(format_1):
    with closing(sqlite3.connect(format_1)) as connection:
        [(guild_id, user_id)] = connection.execute(
            "SELECT guild_id, owner_id FROM games WHERE id = 2"
        )
    settings = Settings(eights_database=format_1, eights_shard_count=1)
    async with simcord.run(create_bot(settings)) as env:
        try:
            user = env.create_user("ann")
            assert user.id == user_id
            club = Club(env, env.create_guild(id=guild_id).create_text_channel("cards"), settings)
            ann = club.member("Ann", user=user)
            await club.wait(1)
            assert (await ann.slash("hand")).my_turn
            assert "Play again" in (await ann.play_out()).labels
        finally:
            await env.bot.close()


def test_a_migration_copies_the_database_aside_first(format_1):
    later = (*files.MIGRATIONS, "ALTER TABLE servers ADD COLUMN jokers INTEGER")
    files.prepare(format_1, later)
    assert files.check_contents(format_1, later, thorough=True) == len(later)
    assert files.check_contents(format_1.with_name("eights.db.v1.bak"), thorough=True) == 1


def test_a_migration_that_fails_changes_nothing(format_1):
    files.prepare(format_1)
    with pytest.raises(files.Unusable):
        files.prepare(format_1, (*files.MIGRATIONS, "DROP TABLE totals; DROP TABLE nonesuch"))
    assert files.check_contents(format_1) == len(files.MIGRATIONS)
    with closing(sqlite3.connect(format_1)) as connection:
        assert connection.execute("SELECT count(*) FROM totals").fetchone()[0] > 0
