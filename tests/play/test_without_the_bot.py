"""Tables in a group DM, where the bot has nothing but the tokens of presses."""

import discord
import pytest

from tests.support.club import DAY
from tests.support.deals import HEARTS, run_hearts, stack_a_slow_win, stack_a_win
from tests.support.payloads import follow_ups_made_private


@pytest.fixture(autouse=True)
async def group_dm(club, ann, bob, clients, monkeypatch):
    """Only Ann has installed the app, so Bob uses no command."""
    monkeypatch.setattr(discord.AppInfo, "user_integration_config", object())
    await club.restart()
    for player in (ann, bob):
        clients.in_a_group_dm(player, installer=ann)
    yield
    assert [r.path for r in club.env.http_requests if r.path.startswith("/channels")] == []


async def test_a_live_game_goes_on_across_an_expired_token(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob, clock="300")
    first = club.board
    for card in HEARTS.split()[:2]:
        await club.wait(240)
        await ann.press(card)
        await club.wait(240)
        await bob.press("Draw")
    assert club.board.id != first.id
    assert "Ann's turn" in club.board and "Ann played 4♥" in club.board
    assert await club.turns() == 4
    await bob.press("My hand", first)
    assert next(m for m in club.messages() if m.id == first.id).text == club.board.text
    for card in HEARTS.split()[2:]:
        await ann.press(card)
        if bob.hand.my_turn:
            await bob.press("Draw")
    assert "Ann wins" in club.board
    assert club.results() == [("Ann", 1, 0), ("Bob", 0, 0)]
    await bob.press("Rematch", club.board)
    assert "Bob · host" in club.board


async def test_a_slow_turn_is_announced_in_answer_to_the_move_before_and_no_clock_ends_it(
    club, ann, bob, stack
):
    stack_a_slow_win(stack)
    await ann.slash("challenge", player=bob.actor)
    assert club.messages()[0].pinged == {bob.id}
    await club.restart(after=DAY)
    await bob.press("Accept", club.plain[-1])
    for card in HEARTS.split():
        assert club.plain[-1].pinged == {ann.id}
        assert "Turn ends <t:" in club.plain[-1]
        await club.restart(after=3 * DAY)
        await ann.press(card, await ann.press("My hand", club.plain[-1]))
        assert club.plain[-1].pinged == {bob.id}
        if card != "10♥":
            await club.restart(after=DAY)
            await bob.press("Draw", await bob.press("My hand", club.plain[-1]))
    assert "Ann wins" in club.plain[-1]
    assert club.sql("SELECT stand_in_moves FROM deals") == [("",)]


async def test_a_presser_learns_that_a_turn_was_not_announced_and_the_next_press_announces_it(
    club, ann, bob, stack
):
    stack_a_slow_win(stack)
    await club.table(ann, bob, clock=DAY)
    first = club.plain[-1]
    with follow_ups_made_private():
        await ann.press("3♥")
    assert ["the others have not been told" in shown for shown in ann.private] == [False, True]
    assert club.plain[-1].id == first.id
    await ann.press("More")
    assert club.plain[-1].id != first.id and club.plain[-1].pinged == {bob.id}


async def test_the_rules_promise_no_points(club, ann, bob):
    await club.table(ann, bob)
    guide = await bob.press("Rules")
    assert "No points" in guide and "Points for a win" not in guide


async def test_a_slow_game_ends_unrecorded_after_seven_idle_days(club, ann, bob):
    await club.table(ann, bob, clock=DAY)
    await club.wait(7 * DAY - 60)
    await club.restart()
    assert club.sql("SELECT ending FROM games") == [(None,)]
    await club.wait(120)
    assert "idle for seven days" in await bob.press("My hand", club.plain[-1])
    assert "idle for seven days" in club.plain[-1]
    assert club.results() == []


async def test_nothing_of_it_shows_in_another_dm(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    elsewhere = ann.at(club.guild.create_text_channel("another-dm"))
    assert "Bob" in await ann.slash("games")
    assert "no game here" in await elsewhere.slash("games")
    assert "over and gone" in await elsewhere.press_id(
        f"hand:{club.game_id}", await elsewhere.slash("help")
    )
    await run_hearts(ann, bob)
    assert "no finished deal" in await elsewhere.slash("review")
    assert "no recorded deals" in await elsewhere.slash("stats")
    assert "## Review" in await ann.slash("review")


async def test_a_guest_can_delete_their_data_from_their_hand(club, ann, bob):
    await club.table(ann, bob)
    question = await bob.play("More", "Delete my data")
    assert "Done" in await bob.press("Delete my data", question)
    assert str(bob.id) not in club.dump()
    assert "Former player" in club.board


async def test_no_table_opens_where_discord_would_make_its_board_private(club, ann, monkeypatch):
    send = discord.InteractionResponse.send_message

    async def always_private(response, **fields):
        return await send(response, **fields | {"ephemeral": True})

    monkeypatch.setattr(discord.InteractionResponse, "send_message", always_private)
    await ann.slash("eights")
    [answer] = ann.private
    assert "No table can be opened here" in answer
    assert club.sql("SELECT count(*) FROM games WHERE ending IS NULL") == [(0,)]


async def test_help_lists_only_what_works_there(club, ann, cat, clients):
    here = (await ann.slash("help")).text
    assert "/challenge" in here and "/eights" in here
    assert not any(name in here for name in ("/tournament", "/end", "/settings"))
    clients.in_a_server_without_the_bot(cat, "0")
    assert "/tournament" not in await cat.slash("help")
    assert "needs the bot" in await cat.slash("tournament")


async def test_a_daily_result_is_shared_as_a_message_of_its_own(club, ann, clients, cat):
    clients.in_a_group_dm(cat, installer=cat)
    for player in (ann, cat):
        await player.slash("daily")
        await player.play_out()
        await player.press("Share")
    assert [("Ann" in shown, "Cat" in shown) for shown in club.messages()] == [
        (True, False),
        (False, True),
    ]


async def test_an_outage_does_not_use_up_a_slow_games_seven_days(club, ann, bob, stack):
    stack_a_slow_win(stack)
    await club.table(ann, bob, clock=3 * DAY)
    await club.wait(2 * DAY)
    await club.restart(after=6 * DAY)
    await club.wait(11 * 3600)
    assert (await ann.press("My hand", club.plain[-1])).my_turn


async def test_a_turn_is_announced_once_discord_is_back(club, ann, bob, stack, complaints):
    stack_a_slow_win(stack)
    await club.table(ann, bob, clock=DAY)
    with club.failing("POST", "/webhooks/*", 503):
        await ann.press("3♥")
        await club.wait(30)
    await club.wait(120)
    assert club.plain[-1].pinged == {bob.id}
    assert "will try again" in complaints.take()
