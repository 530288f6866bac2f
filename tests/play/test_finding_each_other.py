"""The Play panel, being told about tables, invitations, and rematches from old messages."""

import pytest

from tests.support.club import DAY
from tests.support.deals import run_hearts, stack_a_win, win_shared, win_solo

HOUR = 3600


@pytest.fixture
async def panel(club, mod):
    settings = await mod.choose(await mod.slash("settings"), "Play panel", club.channel)
    assert "where you can pin it" in settings
    return club.board


def told(club):
    return [shown.pinged for shown in club.plain if "Stop telling me" in shown.labels]


async def test_the_panel_works_for_ever(club, ann, bob, panel):
    await club.restart(after=400 * DAY)
    assert "Normal · Classic" in await ann.press("Solo", panel)
    assert "Daily deal" in await ann.press("Daily", panel)
    assert "You have a seat" in await ann.press("Open a table", panel)
    assert "You have a seat" in await bob.press("Open a table", panel)
    assert len((await ann.press("My games", panel)).labels) == 4
    assert club.messages()[0].text == panel.text


@pytest.mark.parametrize("may_write", [True, False])
async def test_the_bot_says_hello_in_the_system_channel_if_it_may(club, may_write):
    guild = club.bot.get_guild(club.guild.id)
    guild._system_channel_id = club.channel.id
    if not may_write:
        club.env.inject_error("POST", "/channels/*", status=403, code=50013)
    with club.env._bot_scope():
        club.bot.dispatch("guild_join", guild)
    await club.wait(1)
    assert ["Set up this channel" in shown.labels for shown in club.messages()] == [
        True
    ] * may_write


async def test_from_the_hello_a_card_is_two_presses_away_and_the_daily_post_one(
    club, ann, mod, stack
):
    guild = club.bot.get_guild(club.guild.id)
    guild._system_channel_id = club.channel.id
    with club.env._bot_scope():
        club.bot.dispatch("guild_join", guild)
    await club.wait(1)
    hello = club.board
    stack_a_win(stack)
    await ann.press("3♥", await ann.press("Solo", hello))
    assert await club.turns() == 2
    assert "Manage Server" in await ann.press("Set up this channel", hello)
    assert "/settings timezone:" in await mod.press("Set up this channel", hello)
    assert club.sql("SELECT daily_channel_id FROM servers") == [(club.channel.id,)]


async def test_those_who_asked_are_told_at_most_once_an_hour_and_can_stop(
    club, ann, bob, cat, mod, panel
):
    for player in (ann, bob, cat):
        await player.press("Tell me about tables", panel)
    await ann.slash("eights")
    await ann.press("Leave", club.board)
    await club.wait(30)
    await ann.slash("eights")
    await club.wait(58)
    assert told(club) == []
    await club.wait(2)
    assert told(club) == [{bob.id, cat.id}]
    message = club.plain[-1]
    assert "You have a seat" in await cat.press("Join", message)
    await bob.press("Stop telling me", message)
    await mod.slash("end")
    await mod.slash("tournament")
    await club.wait(61)
    assert told(club)[1:] == [{ann.id}]
    await club.wait(HOUR + 10)
    await mod.slash("eights", invite=bob.actor)
    await club.wait(61)
    assert len(told(club)) == 2
    await mod.slash("eights", thread=True)
    await club.wait(61)
    [thread] = club.channel.threads
    assert club.messages(thread)[-1].pinged == {ann.id, cat.id}


async def test_25_are_told_at_a_time_in_turn(club, mod, panel):
    crowd = [club.member(f"P{number}") for number in range(27)]
    for player in crowd:
        await player.press("Tell me about tables", panel)
    for _ in range(2):
        await mod.slash("tournament")
        await club.wait(HOUR + 10)
    first, second = told(club)
    assert len(first) == len(second) == 25
    assert first | second == {player.id for player in crowd}


async def test_the_wish_lapses_after_30_days_without_a_game(club, ann, bob, mod, panel, stack):
    for player in (ann, bob):
        await player.press("Tell me about tables", panel)
    await club.restart(after=20 * DAY)
    await win_solo(ann, stack)
    await club.restart(after=11 * DAY)
    await mod.slash("eights")
    await club.wait(61)
    assert told(club) == [{ann.id}]
    await ann.press("Delete my data", await ann.slash("forget-me"))
    assert str(ann.id) not in club.dump()


@pytest.mark.parametrize("quiet_for", [30, 59 * 60])
async def test_the_host_is_mentioned_once_when_the_first_guest_waits(
    club, ann, bob, cat, quiet_for
):
    await ann.slash("eights")
    await club.wait(quiet_for)
    await bob.press("Join", club.board)
    assert len(club.plain) == (quiet_for > 120)
    await club.wait(100)
    await cat.press("Join", club.board)
    [mention] = club.plain
    assert mention.pinged == {ann.id}
    assert (await ann.press("Start", mention)).cards
    assert not [shown for shown in club.plain if "has joined" in shown]


async def test_an_invitation_outlasts_its_lobby_and_is_not_repeated(club, ann, bob, cat):
    await ann.slash("eights", invite=bob.actor)
    [invitation] = club.plain
    await club.restart()
    assert "invited to this table already" in await ann.slash("eights", invite=bob.actor)
    await club.wait(HOUR + 60)
    assert "idle for too long" in club.board
    assert "You have a seat" in await bob.press("Join", invitation)
    assert "You have a seat" in await cat.press("Join", invitation)
    assert "Bob · host\nCat" in club.board


async def test_rematch_on_an_older_board_goes_on_from_the_latest_game(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob)
    oldest = club.board
    await ann.press("Rematch", oldest)
    assert "Ann has asked for a rematch" in bob.hand
    await bob.press("Join the rematch")
    stack_a_win(stack)
    await ann.press("Start", club.board)
    await run_hearts(ann, bob)
    await bob.press("Rematch", oldest)
    assert "Wins tonight: Ann 2" in club.board


async def test_a_button_that_cannot_be_read_offers_the_current_game(club, ann):
    hand = await ann.slash("solo")
    refusal = await ann.press_id("play:7:1:4:2", hand)
    assert "does not work any more" in refusal
    assert (await ann.press("My game", refusal)).cards == hand.cards
