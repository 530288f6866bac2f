"""The score between two people, and the record of a chat."""

import random
from collections import Counter

import discord
import pytest

from tests.support.club import DAY
from tests.support.deals import BLANKS, HEARTS, stack_a_loss, stack_a_win, win_shared, win_solo

HOUR = 3600


@pytest.fixture
async def in_a_chat(club, clients, monkeypatch):
    """Moves people into a group DM, where each has installed the app."""
    monkeypatch.setattr(discord.AppInfo, "user_integration_config", object())
    await club.restart()

    def move(*players):
        for player in players:
            clients.in_a_group_dm(player, installer=player)

    return move


async def slow_game(club, stack, host, guest, winner):
    """The loser has nothing to play, so they are never called."""
    (stack_a_win if winner is host else stack_a_loss)(stack)
    await host.slash("challenge", player=guest.actor)
    await guest.press("Accept", club.plain[-1])
    await winner.press("My hand", club.plain[-1])
    await winner.play(*HEARTS.split())
    return winner.hand


@pytest.mark.parametrize("place", ["server", "chat"])
async def test_a_month_between_two_people_agrees_with_a_count_and_lasts(
    club, ann, bob, stack, in_a_chat, place
):
    if place == "chat":
        in_a_chat(ann, bob)
    count, luck = Counter(), random.Random(3)
    for _ in range(6):
        host, guest = luck.sample([ann, bob], 2)
        winner = luck.choice([ann, bob])
        result = await slow_game(club, stack, host, guest, winner)
        count[winner] += 1
        assert f"{count[winner]}–{count.total() - count[winner]}" in result.text.splitlines()[0]
        await club.restart(after=5 * DAY)
    await club.restart(after=60 * DAY)
    await club.wait(HOUR)
    assert count[ann] and count[bob]
    assert f"{count[ann]}–{count[bob]}" in await ann.slash("stats", player=bob.actor)
    assert f"{count[bob]}–{count[ann]}" in await bob.slash("stats")


async def test_the_score_is_the_headline_of_the_result_and_of_the_next_challenge(
    club, ann, bob, stack
):
    await win_shared(club, stack, bob, ann)
    for _ in range(3):
        await slow_game(club, stack, ann, bob, ann)
    assert "Ann wins, and leads Bob 3–1" in club.plain[-1]
    assert "That is 3 in a row." in club.plain[-1]
    assert club.plain[-1].text.startswith("Ann played 10♥")
    assert "Ann wins, and leads you 3–1" in await bob.press("My hand", club.plain[-1])
    await bob.slash("challenge", player=ann.actor)
    assert "Ann leads Bob 3–1" in club.plain[-1].text.splitlines()[0]


async def test_a_chats_record_shows_there_and_nowhere_else(club, ann, bob, stack, in_a_chat):
    in_a_chat(ann, bob)
    await win_solo(bob, stack)
    await slow_game(club, stack, ann, bob, ann)
    board = await bob.slash("leaderboard")
    assert "Ann" in board and "1–0" in board and "points" not in board
    assert "Normal" not in await ann.slash("stats", player=bob.actor)
    elsewhere = ann.at(club.guild.create_text_channel("another-chat"))
    assert "1–0" not in await elsewhere.slash("leaderboard")
    assert "1–0" not in await elsewhere.slash("stats")


async def test_a_chats_record_goes_after_a_year_without_a_game(club, ann, bob, stack, in_a_chat):
    in_a_chat(ann, bob)
    await slow_game(club, stack, ann, bob, ann)
    await club.restart(after=364 * DAY)
    await club.wait(HOUR)
    assert len(club.sql("SELECT * FROM meetings")) == 2
    await club.restart(after=2 * DAY)
    await club.wait(HOUR)
    for table in ("meetings", "results", "players", "totals"):
        assert club.sql(f"SELECT * FROM {table} WHERE guild_id < 0") == []


async def test_forgetting_takes_the_score_from_both_sides(club, ann, bob, stack, in_a_chat):
    in_a_chat(ann, bob)
    result = await slow_game(club, stack, ann, bob, ann)
    assert "Delete my data" not in result.labels
    await ann.press("Delete my data", await ann.play("More", "Delete my data"))
    assert club.sql("SELECT * FROM meetings") == []
    assert "Ann" not in await bob.slash("stats")


async def test_tonights_wins_at_a_bigger_table_go_back_to_a_gap_of_six_hours(
    club, ann, bob, cat, stack
):
    await win_shared(club, stack, cat, bob)
    await club.wait(6 * HOUR + 60)
    for winner in (ann, bob, ann):
        await win_shared(club, stack, winner, cat)
        await club.wait(5 * HOUR)
    await club.table(ann, bob, cat, start=False)
    assert "Ann 2 · Bob 1" in club.board.text.replace("\u00a0", " ")
    assert "Cat 1" not in club.board.text.replace("\u00a0", " ")


async def test_a_turn_with_no_choice_calls_nobody_and_is_told(club, ann, bob, stack):
    stack_a_win(stack)
    await ann.slash("challenge", player=bob.actor)
    await bob.press("Accept", club.plain[-1])
    await club.wait(HOUR)
    hand = await ann.press("3♥", await ann.press("My hand", club.plain[-1]))
    assert hand.my_turn and "Bob had to draw." in hand
    await club.wait(HOUR)
    assert not any(bob.id in shown.pinged for shown in club.plain if "Top card" in shown)


async def test_playing_an_only_card_is_off_until_asked_for_and_outlasts_a_restart(
    club, ann, bob, stack
):
    stack("3H 4H 5H 6H 7H 9H 10H", "KH 4S AD JS JC JD QS", top="2H", stock="QC QD")
    await club.table(ann, bob, clock=DAY)
    assert "Let me play every card" in (await bob.play("More", "Play my only card for me")).labels
    await club.restart(after=60)
    hand = await ann.press("3♥", await ann.press("My hand", club.plain[-1]))
    assert hand.my_turn and "K♥" in hand
    assert club.sql("SELECT automatic_moves, stand_in_moves FROM deals") == [("1", "")]


async def test_four_in_a_group_dm_finish_though_one_stops_answering(club, ann, bob, cat, in_a_chat):
    dan = club.member("Dan")
    in_a_chat(ann, bob, cat, dan)
    await club.table(ann, bob, cat, dan, clock=DAY)
    people, ended_for_dan = [ann, bob, cat, dan], 0
    for _ in range(300):
        if (deal := await club.deal()).over:
            break
        if people[deal.turn] is dan:
            assert "They have until" in await ann.press("Play their turn", club.plain[-1])
            await club.wait(DAY + 1)
            await bob.press("Play their turn", club.plain[-1])
            ended_for_dan += 1
            assert (await club.deal()).history != deal.history
        else:
            await people[deal.turn].press("My hand", club.plain[-1])
            while people[deal.turn].hand.my_turn:
                await people[deal.turn].move()
    assert 1 <= ended_for_dan <= 2  # After two they are away, and nobody waits for them.
    assert "Rematch" in club.plain[-1].labels


async def test_whoever_quits_a_match_first_does_not_score_when_the_other_follows(
    club, ann, bob, stack
):
    stack_a_win(stack)
    await club.table(ann, bob, target=500)
    await bob.play("Leave", "Leave")
    await ann.play(*HEARTS.split())
    await club.wait(35)  # the second deal begins, which Bob has no part in
    await ann.play("Leave", "Leave")
    assert "everyone left" in club.board and "leads" not in club.board
    assert club.sql("SELECT * FROM meetings") == []


async def test_leaving_practice_says_that_it_counts_and_is_no_win(club, ann, bob, stack):
    stack("AS AC AD", "3H 4H 5H", top="2H", stock=BLANKS)
    await club.table(ann, bob, rules="hand=3")
    assert "it is a loss" in await bob.press("Leave")
    await bob.press("Leave")
    await ann.play_out()
    assert "Bob's stand-in wins!" in club.board and "Ann leads Bob 1–0" in club.board
    assert "Your stand-in wins!" in bob.hand and "Not recorded" not in ann.hand


async def test_an_open_challenge_follows_the_score(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob)
    await ann.slash("challenge", player=bob.actor)
    challenge = club.plain[-1]
    assert "Ann leads Bob 1–0" in challenge
    await club.wait(3600)  # it leaves memory
    await win_shared(club, stack, bob, ann)
    [now] = [shown for shown in club.plain if "challenges you" in shown]
    assert now.id == challenge.id and "All square at 1–1" in now
