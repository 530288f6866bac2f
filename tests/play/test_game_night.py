"""Gathering people at a table, and keeping them there for an evening."""

import discord
import pytest
import simcord

from tests.support.deals import run_hearts, stack_a_win


async def play_until_rematch(club, players):
    while "Rematch" not in club.board.labels:
        for player in players:
            if "Next deal" in player.hand.labels:
                await player.press("Next deal")
            elif player.hand.my_turn:
                await player.move()


async def test_a_latecomer_gets_into_a_match_across_a_restart(club, ann, bob, cat, stack):
    stack_a_win(stack)
    await club.table(ann, bob, target="500")
    assert "at the next deal, on the highest total (now 0)" in await cat.press("Join", club.board)
    assert "Waiting for a seat: Cat" in club.board
    await club.restart()
    for player in (ann, bob, cat):
        await player.slash("hand")
    waiting = cat.hand
    await run_hearts(ann, bob)
    assert not cat.hand.cards_named()
    await club.wait(31)
    assert (cat.hand.id, len(cat.hand.cards)) == (waiting.id, 5)
    assert "Totals: You 95" in cat.hand
    assert "Leave this game?" in await cat.press("Stop waiting", waiting)
    assert "no finished deal" in await cat.slash("review")
    assert "## Review" in await ann.slash("review")


async def test_a_latecomer_to_a_single_deal_is_expected_at_the_rematch(club, ann, bob, cat, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    assert "at the rematch" in await cat.press("Join", club.board)
    assert "no seat" in await cat.press("Stop waiting")
    assert "Cat" not in club.board
    await cat.press("Join", club.board)
    await run_hearts(ann, bob)
    await ann.press("Rematch")
    assert "Bob · not confirmed yet\nCat · not confirmed yet" in club.board
    await cat.press("Join the rematch")
    await ann.press("Start", club.board)
    assert len(cat.hand.cards) == 7
    assert not bob.hand.cards


async def test_forget_me_covers_someone_who_never_had_a_seat(club, ann, bob, cat, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    await cat.press("Join", club.board)
    await run_hearts(ann, bob)
    await ann.press("Rematch")
    await cat.press("Delete my data", await cat.slash("forget-me"))
    assert "Cat" not in club.dump()
    assert "## Review" in await ann.slash("review")


async def test_four_people_play_three_short_matches_in_a_row(club, ann, bob, cat, mod):
    players = [ann, bob, cat, mod]
    await club.table(*players, start=False, rules="deals=3", clock="15")
    for game in range(3):
        if game:
            for player in players:
                await player.press("Rematch" if player is ann else "Join the rematch")
        assert "4 of 16 seats" in club.board
        assert "Match of 3 deals · About 9 minutes · 15 seconds a turn" in club.board
        await ann.press("Start", club.board)
        await play_until_rematch(club, players)
    champions = club.sql(
        "SELECT name, count(*) FROM match_wins JOIN players USING (user_id) GROUP BY 1"
    )
    [tally] = [line for line in club.board.text.split("\n") if "Wins tonight" in line]
    assert sum(wins for _, wins in champions) == 3
    assert sorted(tally.partition(": ")[2].split(" · ")) == [f"{n} {w}" for n, w in champions]


async def test_the_next_player_is_told_so(club, ann, bob, cat):
    await club.table(ann, bob, cat)
    assert "You are next" in bob.hand
    assert "You are next" not in cat.hand


async def test_a_crowded_lobby_suggests_a_tournament(club, ann, bob):
    await club.table(ann, computers=["Easy"] * 7, start=False)
    assert "/tournament" not in club.board
    await bob.press("Join", club.board)
    assert "/tournament" in club.board


async def test_a_latecomer_who_presses_next_deal_is_told_that_they_wait(club, ann, bob, cat, stack):
    stack_a_win(stack)
    await club.table(ann, bob, target="500")
    await cat.press("Join", club.board)
    await run_hearts(ann, bob)
    assert "waiting for a seat" in await cat.press("Next deal", club.board)


async def test_a_vanished_host_is_replaced_after_two_minutes(club, ann, bob):
    await club.table(ann, bob, start=False)
    await club.wait(110)
    await bob.slash("eights")
    assert (await bob.press("Start", club.board)).labels == []
    await club.wait(10)
    await bob.press("Add computer", club.board)
    assert "Bob · host" in club.board
    assert "Only the host" in await ann.press("Start", club.board)
    await club.wait(120)
    assert (await ann.press("Start", club.board)).cards
    assert "Host: Ann" in club.board


async def test_an_invitation_mentions_a_member_or_an_open_role_once(club, ann, bob):
    role = club.guild.create_role("Players", mentionable=True)
    await ann.slash("eights", invite=bob.actor)
    await ann.slash("eights", invite=role)
    assert "invited to this table already" in await ann.slash("eights", invite=bob.actor)
    to_bob, to_role = (shown for shown in club.messages() if shown.content)
    assert to_bob.content == f"<@{bob.id}>, Ann invites you to Crazy Eights.\n-# 1 minute a turn"
    assert (to_bob.stored.ping_user_ids, to_role.stored.ping_role_ids) == ([bob.id], [role.id])
    assert "You have a seat" in await bob.press("Join", to_bob)


async def test_other_roles_and_everyone_are_refused_before_a_table_opens(club, ann):
    closed = club.guild.create_role("Admins")
    assert "not open to be mentioned" in await ann.slash("eights", invite=closed)
    assert "cannot go to everyone" in await ann.slash("eights", invite=club.guild.default_role)
    assert club.messages() == []


async def test_a_thread_is_named_after_its_table_and_pointed_to(club, ann, bob, mod):
    await ann.slash("eights", thread=True)
    [thread] = club.channel.threads
    assert thread.name == "Ann's table · Classic"
    await club.table(ann.at(thread), bob.at(thread), game="Switch")
    assert club.channel.threads[0].name == "Ann's table · Switch"
    for player, command in ((ann, "hand"), (bob, "leave"), (mod, "end")):
        assert f"<#{thread.id}>" in await player.slash(command)
    assert "You have no game" in await mod.slash("hand")


@pytest.mark.parametrize("command", ["eights", "tournament"])
async def test_a_private_thread_without_the_bot_says_how_to_add_it(club, ann, command):
    denied = {club.guild.me: discord.PermissionOverwrite(manage_threads=False)}
    parent = club.guild.create_text_channel("strict", overwrites=denied)
    thread = club.env.backend.create_thread(parent.id, "secret", ann.id, type=12)
    there = ann.at(simcord.ChannelHandle(club.env, club.guild, thread))
    assert "Mention it here to add it" in await there.slash(command)
    assert club.sql("SELECT * FROM games") == club.sql("SELECT * FROM tournaments") == []
    club.env.backend.add_thread_member(thread.id, club.bot.user.id)
    await there.slash(command)
    assert "Join" in club.board_in(there.channel).labels
