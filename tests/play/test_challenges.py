"""Challenges, and the limits that keep them from being a nuisance."""

import pytest

from tests.support.club import DAY
from tests.support.deals import run_hearts, stack_a_win

HOUR = 3600


async def test_one_plain_message_mentions_the_player_and_only_they_can_answer(club, ann, bob, cat):
    assert "Waiting for Bob to accept" in await ann.slash("challenge", player=bob.actor)
    [message] = club.messages()
    assert message.pinged == {bob.id}
    assert "1 day a turn" in message
    assert message.labels == ["Accept", "Decline", "Withdraw", "Stop challenges and invitations"]
    for label in message.labels:
        owner, other = (ann, bob) if label == "Withdraw" else (bob, ann)
        for player in (other, cat):
            assert f"That button is for <@{owner.id}>" in await player.press(label, message)
    assert club.sql("SELECT ending, (SELECT count(*) FROM deals) FROM games") == [(None, 0)]
    assert club.sql("SELECT * FROM preferences") == []
    asked = await bob.press("Answer", await bob.slash("games"))
    assert "Ann challenges you" in asked
    assert len((await bob.press("Accept", asked)).cards) == 7
    assert len(ann.hand.cards) == 7


async def test_it_is_on_a_members_menu(club, ann, bob):
    await ann.actor.context_menu(club.channel, "Challenge to Crazy Eights", bob.actor)
    assert club.messages()[0].pinged == {bob.id}


async def test_what_is_refused(club, ann, bob):
    assert "yourself" in await ann.slash("challenge", player=ann.actor)
    robot = club.member("Robot", user=club.env.create_user("robot", bot=True))
    assert "A bot cannot" in await ann.slash("challenge", player=robot.actor)
    assert "one deal" in await ann.slash("challenge", player=bob.actor, rules="countdown")
    assert club.messages() == []


@pytest.mark.parametrize(
    ("how", "said"), [("Decline", "Bob declined"), ("Withdraw", "Ann withdrew"), (None, "lapsed")]
)
async def test_none_follows_an_open_one_or_for_a_day_one_that_was_declined(
    club, ann, bob, how, said
):
    await ann.slash("challenge", player=bob.actor)
    assert "still open" in await ann.slash("challenge", player=bob.actor)
    assert "has challenged you already" in await bob.slash("challenge", player=ann.actor)
    if how:
        await (bob if how == "Decline" else ann).press(how, club.plain[0])
    else:
        await club.wait(3 * DAY - 10)
        assert club.plain[0].labels
        await club.wait(20)
    [message] = club.messages()
    assert said in message and not message.labels
    assert (f"<@{ann.id}>" in message and message.pinged == {ann.id}) == (how != "Withdraw")
    if how == "Decline":
        await club.restart(after=DAY - 60)
        assert "has to wait until" in await ann.slash("challenge", player=bob.actor)
        await club.wait(120)
    assert "Waiting for Bob" in await ann.slash("challenge", player=bob.actor)


async def test_anyone_can_turn_them_off_and_on_again(club, ann, bob, cat):
    await ann.slash("challenge", player=bob.actor)
    assert "Decline the challenge?" in await bob.slash("leave")
    assert "You have declined" in await bob.press("Stop challenges and invitations", club.plain[0])
    assert "Bob declined" in club.plain[0]
    assert "turned challenges off" in await cat.slash("challenge", player=bob.actor)
    await bob.press("Allow challenges and invitations", await bob.slash("games"))
    assert "Waiting for Bob" in await cat.slash("challenge", player=bob.actor)


async def test_a_live_one_lapses_after_an_hour(club, ann, bob):
    await ann.slash("challenge", player=bob.actor, pace="live")
    await club.wait(HOUR + 1)
    assert "lapsed" in club.plain[0]


async def test_a_live_one_is_played_beside_the_channels_table_and_has_a_rematch(
    club, ann, bob, cat, stack
):
    await cat.slash("eights")
    stack_a_win(stack)
    await ann.slash("challenge", player=bob.actor, pace="live")
    await bob.press("Accept", club.plain[0])
    assert club.plain == []
    assert "Ann's turn" in club.board and club.board.labels == ["My hand"]
    assert "+50 points" in await run_hearts(ann, bob)
    await bob.press("Rematch")
    assert club.plain[-1].pinged == {ann.id}
    assert "Ann leads Bob 1–0" in club.plain[-1]
    assert (await ann.press("Join the rematch")).cards
