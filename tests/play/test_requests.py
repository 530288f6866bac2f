"""One gate for all that one person asks of another."""

import pytest

from tests.support.club import DAY

HOUR = 3600
SWITCH_OFF, SWITCH_ON = "Stop challenges and invitations", "Allow challenges and invitations"


def mentions_of(club, target):
    """Every post so far that was allowed to notify that person or role."""
    allowed = [post["allowed_mentions"] for post in club.posts()]
    return sum(target.id in (*each.get("users", ()), *each.get("roles", ())) for each in allowed)


async def invite_and_leave(club, sender, target):
    await sender.slash("eights", invite=getattr(target, "actor", target))
    await sender.press("Leave", club.board)


async def challenge_and_withdraw(club, sender, target):
    await sender.press("Withdraw", await sender.slash("challenge", player=target.actor))


async def challenge_and_vanish(club, sender, target):
    await sender.slash("challenge", player=target.actor)
    await sender.press("Delete my data", await sender.slash("forget-me"))


async def invite_to_a_tournament(club, sender, target):
    await sender.slash("tournament", invite=target.actor)
    await sender.press("Leave", await sender.press("Leave", club.board))


WAYS = [invite_and_leave, challenge_and_withdraw, challenge_and_vanish, invite_to_a_tournament]


@pytest.mark.parametrize("pester", WAYS)
async def test_three_requests_mention_and_the_rest_leave_no_trace(club, ann, bob, pester):
    for _ in range(6):
        await pester(club, ann, bob)
    assert mentions_of(club, bob) == 3
    assert len(club.plain) == 3
    await club.restart(after=DAY)
    await pester(club, ann, bob)
    assert mentions_of(club, bob) == 4


async def test_offers_of_a_slow_rematch_are_requests_too(club, ann, bob, mod):
    await club.table(ann, bob, clock=DAY)
    await mod.press("End", await mod.slash("end"))
    result, before = club.plain[-1], mentions_of(club, bob)
    for _ in range(5):
        await ann.press("Rematch", result)
        await ann.press("Leave", club.board)
    assert mentions_of(club, bob) == before + 3
    assert sum("offers you a rematch" in shown for shown in club.plain) == 3


async def test_the_count_is_for_all_senders_and_kinds_and_accepting_starts_it_again(
    club, ann, bob, cat, mod
):
    for sender, pester in zip((ann, cat, mod), WAYS, strict=False):
        await pester(club, sender, bob)
    assert "without notifying Bob" in await cat.slash("challenge", player=bob.actor)
    assert club.plain[-1].text.startswith("Bob, Cat challenges you")
    challenge = club.plain[-1]
    assert "without notifying Bob" in await ann.slash("eights", invite=bob.actor)
    assert mentions_of(club, bob) == 3
    await bob.press("Accept", challenge)
    await mod.slash("challenge", player=bob.actor)
    assert club.plain[-1].pinged == {bob.id}


async def test_each_server_has_its_own_count(club, ann, bob):
    for _ in range(3):
        await invite_and_leave(club, ann, bob)
    there = club.env.create_guild("Other").create_text_channel("cards")
    anna, rob = (club.member(player.name, there, player.user) for player in (ann, bob))
    await anna.slash("eights", invite=rob.actor)
    assert club.messages(there)[-1].pinged == {bob.id}


async def test_a_role_has_the_same_limit_and_nothing_resets_it(club, ann, bob):
    role = club.guild.create_role("Players", mentionable=True)
    for _ in range(5):
        await ann.slash("eights", invite=role)
        await bob.press("Join", next(m for m in reversed(club.plain) if "invites you" in m))
        for player in (bob, ann):
            await player.press("Leave", club.board)
    assert mentions_of(club, role) == 3


async def test_the_switch_is_on_an_invitation_and_in_the_list_both_ways(club, ann, bob):
    await ann.slash("eights", invite=bob.actor)
    await bob.press(SWITCH_OFF, club.plain[-1])
    await ann.press("Leave", club.board)
    assert "without notifying Bob" in await ann.slash("eights", invite=bob.actor)
    assert "You have a seat" in await bob.press("Join", club.plain[-1])
    assert "turned challenges off" in await ann.slash("challenge", player=bob.actor)
    assert mentions_of(club, bob) == 1
    await bob.press(SWITCH_ON, await bob.slash("games"))
    assert SWITCH_OFF in (await bob.slash("games")).labels


async def test_friends_can_play_any_number_of_challenges_in_a_day(club, ann, bob):
    await ann.slash("challenge", player=bob.actor, pace="live")
    for _ in range(11):
        assert club.plain[-1].pinged == {bob.id}
        await bob.press("Accept", club.plain[-1])
        for player in (bob, ann):
            await player.play("Leave", "Leave")
        await ann.press("Rematch", club.board)


async def test_a_slow_lobbys_host_invites_to_that_lobby(club, ann, bob):
    await club.table(ann, start=False, clock=DAY)
    await ann.slash("eights", invite=bob.actor)
    invitation = club.plain[-1]
    assert "1 day a turn" in invitation
    await bob.press("Join", invitation)
    assert "2 of 6 seats" in club.board
    await club.wait(4 * DAY)
    assert "That game is over" in await bob.press("Join", invitation)
    assert club.sql("SELECT count(*) FROM games") == [(1,)]


@pytest.mark.parametrize("command", ["eights", "tournament"])
async def test_nobody_invites_themselves_or_a_bot(club, ann, command):
    robot = club.member("Robot", user=club.env.create_user("robot", bot=True))
    assert "no invitation yourself" in await ann.slash(command, invite=ann.actor)
    assert "A bot cannot" in await ann.slash(command, invite=robot.actor)
    assert club.messages() == []
