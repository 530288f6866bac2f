"""Games whose turns last days, and the list of a person's games."""

import gc

import pytest

from tests.support.club import DAY
from tests.support.deals import HEARTS, stack_a_slow_win

HOUR = 3600


async def accepted(club, host, guest, **options):
    await host.slash("challenge", player=guest.actor, **options)
    await guest.press("Accept", club.plain[-1])


def slow_message(club):
    [shown] = [shown for shown in club.plain if "Top card" in shown or "Rematch" in shown.labels]
    return shown


async def test_two_people_finish_over_weeks_with_restarts_a_missed_turn_and_a_live_table(
    club, ann, bob, cat, stack
):
    stack_a_slow_win(stack)
    await accepted(club, ann, bob, pace="three-days")
    await club.table(cat, computers=["Easy"])
    assert "Cat's turn" in club.board
    for number, card in enumerate(HEARTS.split()):
        await club.wait(180)
        assert slow_message(club).pinged == {ann.id}
        await club.restart(after=DAY)
        await ann.press(card, await ann.press("My hand", slow_message(club)))
        if card == "10♥":
            break
        assert slow_message(club).pinged == {bob.id}
        assert slow_message(club).text.startswith(f"Ann played {card}") and slow_message(
            club
        ).labels == ["My hand"]
        await club.restart(after=3 * DAY - 60 if number == 2 else DAY)
        if number == 2:
            await club.wait(18 * HOUR + 60)  # a quarter of the turn, from its late last call
        else:
            await bob.press("Draw", await bob.press("My hand", slow_message(club)))
    assert "Ann wins" in slow_message(club)
    assert slow_message(club).pinged == {bob.id}
    assert club.results() == [("Ann", 1, 50), ("Bob", 0, 0)]
    assert club.sql("SELECT stand_in_moves FROM deals ORDER BY game_id")[0] == ("5",)


async def test_with_reminders_off_the_turn_is_posted_without_a_mention(club, ann, bob, stack):
    stack_a_slow_win(stack)
    await accepted(club, ann, bob)
    await bob.play("More", "Turn my reminders off")
    first = slow_message(club)
    await club.wait(300)
    await ann.press("3♥")
    assert slow_message(club).id != first.id
    assert "Bob's turn" in slow_message(club)
    assert not slow_message(club).pinged


@pytest.mark.parametrize(
    ("outage", "left"), [(60, HOUR - 60), (600, 12 * HOUR), (9 * DAY, 12 * HOUR)]
)
async def test_a_restart_keeps_the_deadline_and_an_outage_leaves_twelve_hours(
    club, ann, bob, stack, outage, left
):
    stack_a_slow_win(stack)
    await accepted(club, ann, bob)
    await club.wait(DAY - HOUR)
    await club.restart(after=outage)
    await club.wait(left - 10)
    assert await club.turns() == 0
    await club.wait(20)
    assert await club.turns() == 1


async def test_with_everyone_away_it_closes_unrecorded_and_waits_on_disk_meanwhile(club, ann, bob):
    await accepted(club, ann, bob)
    await club.wait(HOUR)
    gc.collect()
    assert club.in_memory() == []
    await club.wait(3 * DAY)
    assert "(away)" in slow_message(club) and slow_message(club).pinged == {bob.id}
    await club.wait(2 * DAY)
    assert "idle for too long" in slow_message(club)
    assert club.results() == []


async def test_three_games_at_once_from_the_list(club, ann, bob, cat, stack):
    dan, elsewhere = club.member("Dan"), ann.at(club.guild.create_text_channel("chat"))
    for opponent in (bob, cat, dan):
        stack_a_slow_win(stack)
        await accepted(club, ann, opponent)
    await ann.press("3♥", await ann.press_beside("Bob", await ann.slash("games")))
    listed = await elsewhere.slash("games")
    assert listed.labels == ["Play turn", "Play turn", "My hand", "Stop challenges and invitations"]
    assert listed.text.index("Cat") < listed.text.index("Dan") < listed.text.index("Bob's turn")
    hand = await elsewhere.press("3♥", await elsewhere.press_beside("Cat", listed))
    played, hand = hand, await elsewhere.press("Next game", hand)
    assert hand.id != played.id  # or a second tap would land on the next game's Draw
    assert "Dan" in hand and hand.my_turn
    assert "Next game" not in (await elsewhere.press("3♥", hand)).labels
    assert (await cat.slash("hand")).my_turn


async def test_hand_and_leave_never_guess(club, ann, bob):
    await ann.slash("solo")
    await ann.slash("tournament")
    assert "Your games" in await ann.slash("hand")
    which = await ann.slash("leave")
    assert "Leave which game?" in which
    assert club.sql("SELECT ending FROM games") == [(None,)]
    assert "Leave this game?" in await ann.press_beside("Solo", which)


async def test_a_long_list_has_pages_and_a_person_at_most_twenty_games(club, ann):
    for _ in range(20):
        await club.table(ann, start=False, clock=DAY)
    await club.table(ann, start=False)
    refused = await ann.choose(club.board, "a turn", "1 day a turn")
    assert "You have 20 slow games" in refused
    assert "You have 20 slow games" in await ann.slash("challenge", player=club.member("Bob").actor)
    listed = await ann.slash("games")
    listed.check_limits()
    assert "Page 3 of 3" in await ann.press("Next", await ann.press("Next", listed))


async def test_the_twenty_games_hold_for_joining_too(club, ann, bob):
    for _ in range(20):
        await club.table(ann, start=False, clock=DAY)
    await club.table(bob, start=False, clock=DAY)
    assert "You have 20 slow games" in await ann.press("Join", club.board)


async def test_the_twenty_games_hold_for_coming_back_too(club, ann, bob):
    await club.table(bob, ann, clock=DAY)
    left = await ann.play("Leave", "Leave")
    for _ in range(20):
        await club.table(ann, start=False, clock=DAY)
    assert "You have 20 slow games" in await ann.press("Rejoin", left)


# Slow lobbies


async def test_a_slow_lobby_frees_the_channel_and_keeps_to_one_deal_and_six_seats(club, ann, bob):
    await club.table(ann, computers=["Easy"] * 4, start=False, clock=DAY)
    slow = club.board
    assert "5 of 6 seats" in slow
    assert "one deal" in await ann.choose(slow, "Choose the game", "Countdown")
    await bob.press("Join", slow)
    assert "full at 6" in await club.member("Cat").press("Join", slow)
    await club.table(bob, start=False, target="100")
    assert club.board.id != slow.id
    assert "one deal" in await bob.choose(club.board, "a turn", "1 day a turn")
    slow = next(shown for shown in club.messages() if shown.id == slow.id)
    assert "has a live table already" in await ann.choose(slow, "a turn", "30 seconds a turn")


async def test_a_slow_lobby_stays_three_days_and_its_host_one(club, ann, bob):
    await club.table(ann, bob, start=False, clock=DAY)
    await club.restart(after=DAY - HOUR)
    assert (await bob.press("Start", club.board)).labels == []
    await club.restart(after=2 * HOUR)
    await bob.press("Add computer", club.board)
    assert "Bob · host" in club.board
    await club.wait(3 * DAY - 60)
    assert "Start" in club.board.labels
    await club.wait(120)
    assert "idle for too long" in club.board


async def test_a_rematch_is_offered_to_the_same_people_and_keeps_the_score(
    club, ann, bob, cat, stack
):
    stack_a_slow_win(stack)
    await club.table(ann, bob, clock=DAY)
    for card in HEARTS.split():
        await ann.press(card)
        if bob.hand.my_turn:
            await bob.press("Draw")
    await club.restart(after=2 * DAY)
    result = slow_message(club)
    assert "not playing" in await cat.press("Rematch", result)
    await bob.press("Rematch", result)
    assert club.plain[-1].pinged == {ann.id}
    await ann.press("Rematch", result)
    assert "Ann leads Bob 1–0" in club.board
    assert "2 of 6 seats" in club.board


async def test_it_follows_the_setting_for_threads_and_end_asks_which(club, ann, bob, mod):
    await mod.press("Use threads", await mod.slash("settings"))
    await ann.slash("challenge", player=bob.actor)
    [thread] = club.channel.threads
    assert "challenges you" in club.messages(thread)[0]
    assert any(r.path.endswith(f"/thread-members/{ann.id}") for r in club.env.http_requests)
    await bob.at(thread).press("Accept", club.messages(thread)[0])
    which = await mod.slash("end")
    assert "End which game?" in which
    await mod.press("End", which)
    assert "A moderator ended" in club.messages(thread)[-1]
    assert club.results() == []


async def test_forgetting_and_a_lost_channel_cover_slow_games_and_challenges(club, ann, bob, cat):
    await accepted(club, ann, bob)
    await cat.slash("challenge", player=bob.actor)
    await bob.slash("challenge", player=club.member("Dan").actor)
    await bob.press("Delete my data", await bob.slash("forget-me"))
    assert str(bob.id) not in club.dump()
    assert not [shown for shown in club.plain if "Bob" in shown or str(bob.id) in shown]
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(1)
    assert club.sql("SELECT ending FROM games WHERE ending IS NULL") == []
