"""Nobody pays for a fault of the bot's, the host's or Discord's, and no screen misleads."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import timedelta

import discord
import pytest

from bot.delivery import hands
from db.connection import Connection
from tests.support.club import DAY
from tests.support.deals import HEARTS, MISFITS, run_hearts, stack_a_win, win_shared, win_solo


def invite_back(club, player):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(club.env.backend, "reserve_id", lambda same: same)  # SimCord reuses no id
        channel = club.env.create_guild(id=club.guild.id).create_text_channel("cards")
    return club.member(player.name, channel, player.user)


def set_unavailable(club, unavailable):
    """SimCord has no outages, so this does what discord.py does on hearing of one."""
    guild = club.bot.get_guild(club.guild.id)
    guild.unavailable = unavailable
    with club.env._bot_scope():
        club.bot.dispatch("guild_unavailable" if unavailable else "guild_available", guild)


async def fill_the_disk_on_insert(club, table):
    club.sql("CREATE TABLE ballast (weight)")
    club.sql(
        f"""CREATE TRIGGER heavy AFTER INSERT ON {table}
            BEGIN INSERT INTO ballast VALUES (zeroblob(1e6)); END"""
    )
    await club.bot.db.write(Connection.run, "PRAGMA max_page_count = 1")


@contextmanager
def hands_cannot_be_drawn():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hands, "hand_screen", lambda *_: 1 / 0)
        yield


# Time in which a player could not move


async def test_a_turn_gets_its_time_back_after_a_locked_database(club, ann, bob, stack, complaints):
    stack_a_win(stack)
    await club.table(ann, bob)
    await club.wait(30)
    with club.locked():
        assert "full or locked" in await ann.press("3♥")
        await club.wait(20)
    await club.wait(59)
    assert await club.turns() == 0
    await club.wait(15)
    assert await club.turns() == 1
    assert "ERROR" not in complaints.take()


async def test_a_locked_database_stops_every_tables_clock(club, ann, bob, cat, complaints):
    await cat.slash("solo")
    await club.table(ann, bob)
    await club.wait(45)
    with club.locked():
        await cat.press("Draw")
        await club.wait(10)
    await club.wait(30)
    assert await club.turns() == 0
    assert "ERROR" not in complaints.take()


async def test_a_turn_starts_again_after_the_machine_has_slept(club, ann, bob, monkeypatch):
    await club.table(ann, bob)
    await club.wait(50)
    utcnow = discord.utils.utcnow  # asleep, the wall clock goes on and the monotonic one does not
    monkeypatch.setattr(discord.utils, "utcnow", lambda: utcnow() + timedelta(minutes=5))
    await club.wait(69)
    assert await club.turns() == 0
    await club.wait(2)
    assert await club.turns() == 1


async def test_a_turn_starts_again_after_the_process_was_stopped(club, ann, bob):
    await club.table(ann, bob)
    await club.wait(25)
    club.env.backend.advance_clock(300)  # both clocks go on, and no timer fires meanwhile
    await club.wait(59)
    assert await club.turns() == 0
    await club.wait(2)
    assert await club.turns() == 1


async def test_a_turn_starts_again_when_a_press_could_not_be_answered(club, ann, bob, complaints):
    await club.table(ann, bob)
    await club.wait(55)
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await ann.actor.slash(club.channel, "hand")
    await club.wait(59)
    assert await club.turns() == 0
    assert "code 10062" in complaints.take()


async def test_a_turn_starts_again_when_the_hand_cannot_be_drawn(club, ann, bob, complaints):
    await club.table(ann, bob)
    await club.wait(55)
    with hands_cannot_be_drawn():
        await ann.slash("hand")
    await club.wait(30)
    assert await club.turns() == 0
    assert "ZeroDivisionError" in complaints.take()


async def test_a_turn_waits_for_a_server_that_is_unavailable(club, ann, bob):
    await club.table(ann, bob)
    set_unavailable(club, True)
    await club.wait(3600)
    set_unavailable(club, False)
    await club.wait(59)
    assert await club.turns() == 0
    await club.wait(2)
    assert await club.turns() == 1


async def test_an_outage_costs_no_solo_game(club, ann):
    hand = await ann.slash("solo")
    set_unavailable(club, True)
    await club.wait(DAY - 60)
    set_unavailable(club, False)
    await club.wait(3700)
    assert (await ann.slash("hand")).cards == hand.cards
    await club.restart(after=8 * DAY)
    assert club.sql("SELECT count(*) FROM games WHERE ending IS NULL") == [(0,)]
    assert club.results() == []


@pytest.mark.parametrize("code", [50013, 50001])
async def test_a_refused_reminder_ends_nothing_and_is_not_repeated(club, ann, bob, stack, code):
    stack_a_win(stack)
    await club.table(ann, bob, target="500")
    club.env.inject_error("POST", "/channels/*", status=403, code=code, times=None)
    sent = len(club.env.http_requests)
    await club.wait(21)
    await bob.play("Leave", "Stay")
    await ann.slash("hand")
    assert "Ann's turn" in club.board
    later = club.env.http_requests[sent:]
    assert sum(r.method == "POST" and r.path.startswith("/channels") for r in later) == 1
    assert "+50 points" in await run_hearts(ann, bob)


async def test_a_reminder_that_cannot_be_deleted_ends_nothing(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    await club.wait(21)
    club.env.inject_error("DELETE", "/channels/*", status=403, code=50013, times=None)
    assert "+50 points" in await run_hearts(ann, bob)


async def test_a_board_that_cannot_be_moved_down_is_edited_in_place(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    club.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    await bob.slash("eights")
    await run_hearts(ann, bob)
    assert "Ann wins" in club.board


# Deleting on the word of a stale record


async def test_a_server_that_invited_the_bot_back_during_a_lock_keeps_its_data(
    club, ann, stack, complaints
):
    await win_solo(ann, stack)
    club.env.backend.remove_guild(club.guild.id)
    await club.wait(DAY)
    with club.locked():
        back = invite_back(club, ann)
        await club.wait(1)
    complaints.take()
    _ = club.env.errors
    await club.wait(30 * DAY)
    assert "Ann · 30" in await back.slash("leaderboard")


async def test_nothing_is_deleted_while_the_shard_is_cut_off(club, ann, stack):
    await win_solo(ann, stack)
    with club.env._bot_scope():
        await club.bot.get_shard(0).disconnect()
    club.sql("UPDATE servers SET removed_at = 0")
    await club.wait(DAY)
    assert club.results() == [("Ann", 1, 30)]


# Questions and their buttons


async def test_leaving_asked_in_the_lobby_and_confirmed_after_start_asks_again(club, ann, bob):
    await club.table(ann, bob, start=False)
    free = await bob.press("Leave")
    assert "costs nothing" in free
    await ann.press("Start", club.board)
    again = await bob.press("Leave", free)
    assert "it is a loss" in again
    assert "(left)" not in club.board
    await bob.press("Leave", again)
    assert "Bob (left)" in club.board


async def test_a_question_goes_from_the_hand_when_it_is_no_longer_true(club, ann, bob):
    await club.table(ann, bob, start=False)
    await bob.press("Leave")
    await ann.press("Start", club.board)
    assert len(bob.hand.cards) == 7


async def test_the_last_person_is_told_that_the_table_closes(club, ann, bob):
    await club.table(ann, bob)
    early = await ann.press("Leave")
    await bob.play("Leave", "Leave")
    last = await ann.press("Leave", early)
    assert "The table closes. This deal counts as a loss." in last
    assert "computer plays" not in last
    assert club.results() == []
    await ann.press("Leave", last)
    assert club.results() == [("Ann", 0, 0), ("Bob", 0, 0)]


async def test_giving_up_a_solo_match_says_that_it_ends(club, ann):
    await ann.solo("to=100")
    assert "The match ends" in await ann.press("Leave")
    assert "The match ends" in await ann.slash("solo", level="easy")


async def test_finish_match_asks_first(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob, target="500")
    question = await ann.press("Finish match", club.board)
    assert "Next deal" in club.board.labels
    assert question.private
    await ann.press("Finish match", question)
    assert "no winner" in club.board


async def test_end_warns_a_seated_moderator_of_the_loss(club, ann, mod):
    await club.table(ann, mod)
    question = await mod.slash("end")
    assert "counts as a loss" in question
    assert club.results() == []
    club.env.backend.edit_member(club.guild.id, mod.id, {"role_ids": []})
    await club.wait(16 * 60)
    assert "Manage Messages" in await mod.press("End the game", question)


# Refusals that say that nothing changed


async def test_resign_and_deal_happens_whole_or_not_at_all(club, ann, complaints):
    await ann.slash("solo")
    offer = await ann.slash("solo", level="easy")
    await fill_the_disk_on_insert(club, "games")
    assert "full or locked" in await ann.press("Resign and deal", offer)
    assert "disk is full" in complaints.take()
    assert club.results() == []
    assert (await ann.slash("hand")).my_turn


async def test_a_fault_after_the_move_is_stored_does_not_deny_the_move(
    club, ann, stack, complaints
):
    stack_a_win(stack)
    await ann.slash("solo")
    with hands_cannot_be_drawn():
        answer = await ann.press("3♥")
    assert "ZeroDivisionError" in complaints.take()
    assert "as it was" not in answer
    assert "3♥" not in (await ann.slash("hand")).cards


# Absence


async def let_the_stand_in_play(turns, ann, bob):
    """From `stack_a_win`, with Ann to move. Bob draws after each of the stand-in's turns."""
    await ann.play("Leave", "Leave")
    for _ in range(turns - 1):
        await bob.press("Draw")
    await ann.press("Rejoin")
    await bob.press("Draw")


@pytest.mark.parametrize(("missed", "recorded"), [(3, [("Ann", 1, 50)]), (4, []), (6, [])])
async def test_a_win_counts_only_with_half_of_the_turns(club, ann, bob, stack, missed, recorded):
    stack_a_win(stack)
    await club.table(ann, bob, target="50")
    await let_the_stand_in_play(missed, ann, bob)
    await club.restart()
    while "Rematch" not in club.board.labels:
        await (await next_to_move(ann, bob)).move()
    assert club.results() == [*recorded, ("Bob", 0, 0)]
    assert len(club.sql("SELECT * FROM match_wins")) == len(recorded)


async def next_to_move(*players):
    return [player for player in players if (await player.slash("hand")).my_turn].pop()


async def test_a_match_counts_only_with_half_of_its_turns(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob, target="150")
    await ann.play("Leave", "Leave")
    await bob.play_out()
    stack("3H 4H 5H 6H 7H 9H 10H", MISFITS, top="2H", stock="QC QD KS KC KD 2S 2C")
    await bob.press("Next deal")
    await bob.play(*HEARTS.split())
    stack_a_win(stack)
    await ann.press("Rejoin")
    await club.wait(31)
    await run_hearts(ann, bob)
    assert "Ann finishes first" in club.board
    assert club.results()[-2:] == [("Ann", 1, 50), ("Bob", 0, 0)]
    assert club.sql("SELECT * FROM match_wins") == []


async def test_someone_who_has_left_does_not_keep_a_table_open(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    await bob.play("Leave", "Leave")
    for _ in range(3):
        await club.wait(11 * 60)
        await bob.press_id(f"hand:{club.game_id}", club.board)
    assert "idle for too long" in club.board


# Restoring a backup


async def test_an_old_button_finds_no_other_game_after_a_restore(club, ann, stack, tmp_path):
    path, backup = club.settings.eights_database, tmp_path / "backup.db"
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(backup)) as copy:
        source.backup(copy)
    lost = await ann.slash("solo")
    await club.restart(after=60, meanwhile=lambda: shutil.copy(backup, path))
    new = await ann.slash("solo")
    assert "over and gone" in await ann.press("Draw", lost)
    assert (await ann.slash("hand")).cards == new.cards


# Stopping


async def test_a_board_that_missed_its_games_end_shows_it_after_a_restart(
    club, ann, bob, stack, complaints
):
    stack_a_win(stack)
    await club.table(ann, bob)
    for card in HEARTS.split()[:-1]:
        await ann.press(card)
        await bob.press("Draw")
    await club.wait(21)
    club.env.inject_error("*", "/channels/*", status=500, times=None)
    await ann.press("10♥")
    await club.restart(meanwhile=club.env.backend.faults.clear)
    assert "ERROR" not in complaints.take()
    assert "Ann wins" in club.board
    assert not club.reminders
    sent = len(club.env.http_requests)
    await club.restart()
    assert not [r for r in club.env.http_requests[sent:] if r.path.startswith("/channels")]
