"""What the runner promises any game, shown with one whose actions are SQL statements."""

import asyncio
import time
from unittest.mock import Mock

import pytest

from bot.tables import loaded
from bot.tables.loaded import Due, Loaded, Services, act_together
from bot.tables.problems import ActionFailed
from bot.tables.runner import Runner
from bot.tables.uptime import DATABASE, Uptime
from db.connection import Connection, Unavailable
from db.play import games
from db.play.posts import Posts
from engine.table.clock import Instant
from tests.fake_discord.process import until

ADD_A_SERVER = "INSERT INTO servers (guild_id) VALUES (1)"
SERVER = 700


class Game(Loaded):
    rows = "games"
    over = can_rest = False
    next_due = due_at = None

    def __init__(self, runner, row_id):
        super().__init__(runner, row_id, SERVER, Posts())
        self.accepted, self.faults = [], 0

    def step(self, action):
        return action, None

    async def save(self, writer, change):
        for statement in change:
            await writer.run(statement)
        return change

    def accept(self, action, saved):
        self.accepted.append(action)
        self.next_due = None

    def due(self):
        return self.next_due

    def refresh(self):
        self.reschedule()

    def release_messages(self):
        return True

    def after_fault(self):
        self.faults += 1


class Games(Runner):
    async def _load(self, row_id):
        return Game(self, row_id)


@pytest.fixture
def uptime():
    return Mock(Uptime)


@pytest.fixture
async def runner(db, uptime):
    services = Services(db, lambda: Instant(time.time(), time.monotonic()), None, uptime)
    runner = Games(services, "games")
    yield runner
    await services.tasks.close()
    await runner.close()


@pytest.fixture
async def game(runner, db, ledger):
    return await runner.get(await db.write(games.create, ledger.table("Ann")))


def stored(db, sql):
    return db.look_up(Connection.value, sql)


@pytest.mark.parametrize("together", [False, True])
async def test_a_fault_stores_nothing_and_is_told_to_the_game(game, db, together):
    action = [ADD_A_SERVER, "SELECT nonesuch"]
    with pytest.raises(ActionFailed):
        await (act_together(game.services, [(game, action)]) if together else game.act(action))
    assert (game.accepted, game.faults) == ([], 1)
    assert await stored(db, "SELECT 1 FROM servers WHERE guild_id = 1") is None


async def test_what_is_due_is_tried_again_when_the_database_refuses_it(
    game, db, uptime, monkeypatch, caplog
):
    monkeypatch.setattr(loaded, "_RETRY_SECONDS", 0.05)
    await db.write_one(Connection.run, "PRAGMA query_only = ON")
    game.next_due = Due(0, [ADD_A_SERVER], is_timeout=True)
    game.reschedule()
    await until(lambda: f"Game {game.id} waits for the database: attempt to write" in caplog.text)
    uptime.went_down.assert_called_with(DATABASE)
    await db.write_one(Connection.run, "PRAGMA query_only = OFF")
    await until(lambda: game.accepted == [[ADD_A_SERVER]])
    uptime.ask_for_sign_of_life.assert_awaited_with(SERVER)
    assert "Fault in" not in caplog.text


@pytest.mark.parametrize("is_timeout", [False, True])
async def test_catching_up_is_timeout_nobody(game, is_timeout):
    game.next_due = Due(0, [ADD_A_SERVER], is_timeout)
    await game.catch_up()
    assert bool(game.accepted) != is_timeout


async def test_messages_are_stored_or_else_kept_in_memory(game, db, caplog):
    await game.remember(board_id=5)
    await db.write_one(Connection.run, "PRAGMA query_only = ON")
    await game.remember(board_id=6)
    assert (await stored(db, "SELECT board_id FROM games"), game.posts.board_id) == (5, 6)
    assert f"The messages of game {game.id} are not saved: attempt to write" in caplog.text


async def test_a_game_at_rest_stores_its_due_time_and_has_one_copy_while_it_is_in_use(
    runner, db, ledger, monkeypatch
):
    monkeypatch.setattr(loaded, "_UNPRESSED_SECONDS", 0)
    game = await runner.get(await db.write(games.create, ledger.table("Ann")))
    game.can_rest, game.due_at = True, 4e9
    game.reschedule()
    await until(lambda: not runner._held)
    assert await stored(db, "SELECT due_at FROM games") == 4e9
    assert await runner.get(game.id) is game


async def test_games_that_are_due_wait_while_their_server_cannot_play(runner, db, ledger, uptime):
    game_id = await db.write(games.create, ledger.table("Ann"))
    await db.write(Connection.run, "UPDATE games SET due_at = 0")
    for playable, in_memory in (((), []), ((SERVER,), [game_id])):
        uptime.can_play_in = playable.__contains__
        await runner._run()
        assert [game.id for game in runner.in_memory()] == in_memory


async def test_an_unavailable_database_only_puts_loading_off(runner, db, monkeypatch, caplog):
    monkeypatch.setattr(db, "report", Mock(side_effect=Unavailable("locked")))
    await runner._run()
    assert "The games that are due wait for the database: locked" in caplog.text


async def test_a_tournament_is_locked_before_its_tables(runner, game):
    tournament = Game(runner, game.id + 1)
    tournament.rows = "tournaments"
    async with tournament.lock:
        both = asyncio.create_task(act_together(runner.services, [(game, []), (tournament, [])]))
        await asyncio.sleep(0)
        assert not game.lock.locked()
    await both
    assert game.accepted == tournament.accepted == [[]]
