"""Restarts, outages, and the things that Discord and its users do to a table."""

import asyncio
import gc

import pytest

from bot.tables.tables import LoadedTable
from db.connection import Connection
from tests.support.club import DAY
from tests.support.deals import MISFITS, run_hearts, stack_a_win, win_shared, win_solo

HALF_HOUR = 30 * 60


def fail_everything(club, status=500):
    for path in ("/channels/*", "/webhooks/*"):
        club.env.inject_error("*", path, status=status, times=None)


async def test_a_lobby_a_deal_and_a_match_resume_from_their_old_buttons(club, ann, bob, stack):
    await club.table(ann, start=False, target="500")
    await club.restart(after=DAY)
    await bob.press("Join", club.board)
    stack_a_win(stack)
    await ann.press("Start", club.board)
    before = await club.deal()
    await club.restart(after=DAY)
    assert await club.deal() == before
    await ann.press("My hand", club.board)
    await bob.slash("hand")
    await run_hearts(ann, bob)
    await club.restart(after=DAY)
    await ann.press("Next deal")
    assert "Deal 2" in await bob.press("Next deal")
    assert "Bob 95" in club.board
    assert (
        len([shown for shown in club.messages() if shown not in club.reminders and "Deal" in shown])
        == 1
    )


async def test_a_restart_gives_the_turn_a_full_clock_and_no_second_reminder(club, ann, bob):
    await club.table(ann, bob)
    await club.wait(50)
    [reminder] = club.reminders
    await club.restart(after=600)
    await club.wait(54)
    assert await club.turns() == 0
    assert [shown.id for shown in club.reminders] == [reminder.id]
    await club.wait(7)
    assert await club.turns() == 1
    [at_once] = club.reminders  # Bob's token went with the old process
    assert at_once.stored.ping_user_ids == [bob.id]


@pytest.mark.parametrize("shards", [2])
async def test_a_shards_outage_stops_only_its_own_clocks(club, ann, bob):
    tables = []
    for shard in (0, 1):
        channel = club.env.create_guild(shard_id=shard).create_text_channel("cards")
        players = [club.member(name, channel) for name in ("Ann", "Bob")]
        await club.table(*players)
        tables.append(channel)
    await players[0].at(channel.guild.create_text_channel("quiet")).slash("solo")
    await club.wait(50)
    with club.env._bot_scope():
        await club.bot.get_shard(1).disconnect()
    await club.wait(15)
    assert "### Bob's turn" in club.board_in(tables[0])
    await club.wait(2 * DAY)
    with club.env._bot_scope():
        await club.bot.get_shard(1).connect()
    await club.wait(54)
    assert "### Ann's turn" in club.board_in(tables[1])
    assert club.sql("SELECT ending IS NULL FROM games ORDER BY id") == [(0,), (1,), (1,)]
    await club.wait(7)
    assert "### Bob's turn" in club.board_in(tables[1])


async def test_a_sound_game_is_not_set_aside_when_its_reader_has_been_closed(club, ann):
    await ann.slash("solo")
    await club.restart()
    read = club.bot.db._lookups.run

    async def closed_after_the_first_row(sql, values=()):
        if "FROM deals" in sql:
            raise ValueError("no active connection")  # as aiosqlite says it
        return await read(sql, values)

    club.bot.db._lookups.run = closed_after_the_first_row
    assert "🚫" not in await ann.press("Draw")
    assert club.sql("SELECT ending FROM games") == [(None,)]


@pytest.mark.parametrize("damage", ["moves = 'draw draw 8S>X'", "moves = 'pass'", "seed = x'00'"])
async def test_a_game_that_cannot_be_replayed_is_set_aside(club, ann, bob, cat, complaints, damage):
    await club.table(ann, bob)
    damaged = club.game_id
    await cat.slash("solo")
    club.sql(f"UPDATE deals SET {damage} WHERE game_id = {damaged}")
    await club.restart()
    assert f"Game {damaged} cannot be replayed" in complaints.take()
    assert "could not be restored" in club.board
    assert "could not be restored" in await ann.press("Draw")
    assert "🚫" not in await cat.press("Draw")
    await ann.slash("eights")
    assert "Ann · host" in club.board
    assert club.results() == []


async def test_a_full_disk_refuses_the_move_and_memory_does_not_run_ahead(
    club, ann, stack, complaints
):
    stack_a_win(stack)
    await ann.slash("solo")
    await ann.play("3♥", "4♥", "5♥", "6♥", "7♥", "9♥")
    # Recording the result now needs more pages than the file may have.
    club.sql("CREATE TABLE ballast (weight)")
    club.sql(
        """CREATE TRIGGER heavy AFTER INSERT ON results
           BEGIN INSERT INTO ballast VALUES (zeroblob(1e6)); END"""
    )
    await club.bot.db.write(Connection.run, "PRAGMA max_page_count = 1")
    before = club.dump()
    refused = await ann.press("10♥")
    assert "database is full or locked" in refused
    assert refused.cards == ["10♥"]
    assert "disk is full" in complaints.take()
    assert club.dump() == before
    club.sql("DROP TRIGGER heavy")
    assert "You win" in await ann.press("10♥")
    assert club.results() == [("Ann", 1, 30)]


async def test_nobody_is_timed_out_while_the_database_is_locked(club, ann, bob, complaints):
    await club.table(ann, bob)
    await club.wait(50)
    with club.locked():
        await club.wait(11)
    assert "waits for the database" in complaints.take()
    await club.wait(59)
    assert await club.turns() == 0
    await club.wait(11)
    assert await club.turns() == 1


async def test_a_timeout_that_queues_behind_a_press_does_nothing(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    await club.wait(59)
    asking = club.bot.connections.answers

    async def slowly(shard):
        await asyncio.sleep(6)
        return await asking(shard)

    club.bot.connections.answers = slowly
    await club.wait(2)
    await ann.press("3♥")
    await club.wait(10)
    assert await club.turns() == 1
    assert "Time ran out" not in bob.hand


async def test_an_idle_game_leaves_memory_and_a_press_brings_it_back(club, ann, stack):
    stack_a_win(stack)
    await ann.slash("solo")
    assert club.in_memory() == [club.game_id]
    await club.wait(16 * 60)
    gc.collect()  # SimCord's record of the timer refers to itself
    assert club.in_memory() == []
    assert "You win" in await ann.play_out()
    assert club.in_memory() == []


async def test_a_finished_table_leaves_memory(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob)
    await club.wait(16 * 60)
    gc.collect()
    assert club.in_memory() == []


async def test_move_logs_go_after_30_days_and_results_stay(club, ann, stack):
    end = await win_solo(ann, stack)
    await club.restart(after=29 * DAY)
    assert "## Review" in await ann.slash("review")
    await club.wait(DAY + 3600)
    assert club.sql("SELECT * FROM deals") == club.sql("SELECT * FROM seats") == []
    assert "over and gone" in await ann.press("Review", end)
    assert "Ann · 30" in await ann.slash("leaderboard")


async def test_a_game_outlasts_its_tokens_and_an_hour(club, ann, stack):
    stack_a_win(stack)
    await club.table(ann, computers=["Easy"])
    first_board = club.board
    for card, left in (("3♥", 6), ("4♥", 5), ("5♥", 4)):
        await club.wait(25 * 60)
        assert len((await ann.press(card)).cards) == left
        assert f"Ann: {left} card" in club.board
    [board] = club.messages()
    assert board.id != first_board.id


async def test_an_expired_token_is_not_used_and_its_player_is_reminded_at_once(
    club, ann, bob, stack
):
    stack_a_win(stack)
    await club.table(ann, bob, start=False, clock="300")
    for _ in range(2):
        await club.wait(8 * 60)
        await ann.slash("hand")
    await ann.press("Start", club.board)
    sent = len(club.env.http_requests)
    await ann.press("3♥")
    assert [shown.stored.ping_user_ids for shown in club.reminders] == [[bob.id]]
    edits = [r for r in club.env.http_requests[sent:] if r.path.startswith("/webhooks")]
    assert ["Bob's turn" in str(edit.json) for edit in edits] == [True]  # the board, and no hand
    assert "not playing" not in await bob.press("Leave")


async def test_a_deleted_board_is_posted_again(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    club.env.backend.delete_message(club.channel.id, club.board.id)
    await ann.press("3♥")
    assert "Ann played 3♥" in club.board
    club.env.backend.delete_message(club.channel.id, club.board.id)
    await club.wait(21)
    assert "Bob's turn" in club.board


@pytest.mark.parametrize("offline", [False, True], ids=["online", "offline"])
@pytest.mark.parametrize("lost", ["channel", "thread", "server"])
async def test_a_table_that_loses_its_channel_closes_unrecorded(club, ann, bob, lost, offline):
    channel = club.guild.create_text_channel("doomed")
    if lost == "thread":
        await ann.at(channel).slash("eights", thread=True)
        [channel] = channel.threads
    await club.table(ann.at(channel), bob.at(channel))

    def remove():
        backend = club.env.backend
        backend.remove_guild(club.guild.id) if lost == "server" else backend.delete_channel(
            channel.id
        )

    if offline:
        await club.restart(meanwhile=remove)
    else:
        remove()
    await club.wait(1)
    assert club.sql("SELECT ending FROM games") == [("channel lost",)]
    assert club.results() == []


async def test_nobody_is_timed_out_for_a_turn_that_they_were_not_shown(
    club, ann, bob, stack, complaints
):
    stack_a_win(stack)
    await club.table(ann, bob)
    fail_everything(club)
    await ann.press("3♥")
    await club.wait(600)
    assert await club.turns() == 1
    club.env.backend.faults.clear()
    await club.wait(31)
    assert bob.hand.my_turn
    assert "Bob's turn" in club.board
    assert await club.turns() == 1
    await club.wait(61)
    assert await club.turns() == 2
    assert "ERROR" not in complaints.take()


async def test_a_table_that_cannot_be_shown_for_half_an_hour_closes_unrecorded(
    club, ann, bob, stack, complaints
):
    stack("3H 4H 5H 6H 7H 9H 10H", MISFITS, top="2H")
    await club.table(ann, bob)
    fail_everything(club)
    await ann.press("3♥")
    for _ in range(4):
        await club.wait(HALF_HOUR / 3)
    assert club.sql("SELECT ending FROM games") == [("not shown",)]
    assert club.results() == []
    assert "ERROR" not in complaints.take()


async def test_a_deleted_lobby_comes_back(club, ann):
    await ann.slash("eights")
    club.env.backend.delete_message(club.channel.id, club.board.id)
    await ann.slash("hand")
    club.env.backend.delete_message(club.channel.id, club.board.id)
    await club.wait(21 * 60)
    [lobby] = club.messages()
    assert "Start" in lobby.labels


async def test_a_table_whose_board_is_refused_closes_unrecorded(club, ann, bob, complaints):
    await club.table(ann, bob)
    await club.restart()  # which loses the board's token
    await bob.slash("hand")
    club.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await ann.move()
    await club.wait(21)
    assert "lost this table's channel" in bob.hand
    assert club.results() == []
    club.env.backend.faults.clear()
    await club.wait(60)
    assert "lost this table's channel" in club.board
    assert "ERROR" not in complaints.take()


async def test_a_player_is_told_when_discord_rejects_a_screen(club, ann, complaints):
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035, times=4)
    assert "would not show the answer" in await ann.slash("solo")
    assert "code 50035" in complaints.take()
    assert (await ann.slash("hand")).my_turn


async def test_a_move_restarts_a_solo_games_idle_time(club, ann, stack):
    stack("7H 7D 2C 3C 4C 5C 6C", "9H 9D 10D JD QD KD AD", top="5H")
    await ann.slash("solo")
    await club.wait(300)
    await ann.press("7♥")
    await club.restart()
    await club.wait(7 * DAY - 100)
    assert club.sql("SELECT ending FROM games") == [(None,)]
    await club.wait(200)
    assert club.sql("SELECT ending FROM games") == [("expired",)]


async def test_finished_games_are_freed_without_the_garbage_collector(club, ann, bob):
    def games_in_memory():
        return sum(type(thing) is LoadedTable for thing in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = games_in_memory()
        await ann.slash("solo")
        await ann.play_out()
        await club.table(ann, bob)
        assert games_in_memory() == before + 1
        while movers := [player for player in (ann, bob) if player.hand.my_turn]:
            await movers[0].move()
        await club.wait(16 * 60)
        assert games_in_memory() == before
    finally:
        gc.enable()
