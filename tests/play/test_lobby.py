import discord
import pytest
import simcord

from tests.support.deals import win_shared


async def test_hands_wait_in_the_lobby_and_fill_by_themselves(club, ann, bob):
    await club.table(ann, bob, start=False)
    assert club.board.labels == [
        "Join",
        "Leave",
        "Start",
        "Add computer",
        "Rules",
    ]
    assert "Ann · host\nBob" in club.board
    waiting = bob.hand
    assert not waiting.cards
    await ann.press("Start", club.board)
    assert bob.hand.id == waiting.id
    assert len(bob.hand.cards) == len(ann.hand.cards) == 7
    assert club.board.labels == ["My hand", "Join"]


async def test_joining_twice_gives_the_same_seat(club, ann, bob):
    await club.table(ann, bob, bob, ann, start=False)
    assert "2 of 16 seats" in club.board
    assert len(bob.private) == 1


async def test_what_a_lobby_refuses(club, ann, bob, cat):
    await ann.slash("eights")
    lobby = club.board
    assert "needs two players" in await ann.press("Start", lobby)
    await bob.press("Join", lobby)
    before = club.dump()
    for label in ("Start", "Add computer"):
        for player in (bob, cat):
            answer = await player.press(label, lobby)
            assert answer.private
            assert answer.text == "Only the host can do that, unless they stay idle."
    assert "Only the host" in await bob.choose(club.board, "Remove", "Bob")
    assert "not playing" in await cat.press("Leave", lobby)
    assert club.dump() == before

    await ann.press("Start", lobby)
    before = club.dump()
    assert "cards are dealt" in await ann.press("Start", lobby)
    assert "Leave this game?" in await bob.press("Leave", lobby)
    assert "not playing" in await cat.press("Leave", lobby)
    assert "not playing" in await cat.press("My hand", club.board)
    assert club.dump() == before


async def test_a_full_table(club, ann, bob):
    await club.table(ann, computers=["Easy"] * 15, start=False)
    assert "full at 16" in await bob.press("Join", club.board)
    await ann.choose(club.board, "Remove", "Pixel (Easy)")
    await bob.press("Join", club.board)
    assert "Sprocket (Easy)\nBob" in club.board
    assert "Pixel" not in club.board


async def test_the_host_removes_a_person(club, ann, bob, cat):
    await club.table(ann, bob, cat, start=False)
    await ann.choose(club.board, "Remove", "Bob")
    assert "Bob" not in club.board
    assert "no seat" in bob.hand


async def test_hosting_passes_on_and_is_checked_at_each_press(club, ann, bob):
    await club.table(ann, bob, start=False)
    levels = await ann.press("Add computer", club.board)
    editor = await ann.press("Rules", club.board)
    await ann.press("Type a target", await ann.press("Length", editor))
    form = ann.result
    await ann.press("Leave", club.board)
    assert "Bob · host" in club.board
    assert "Only the host" in await ann.press("Master", levels)
    ann.result = form
    assert "Only the host" in await ann.fill(target="100")
    assert "Only the host" in await ann.press("Use these rules", editor)
    assert "Only the host" in await ann.choose(club.board, "a turn", "15 seconds a turn")
    await bob.play("Leave", "Leave")
    assert "everyone left" in club.board


async def test_a_lobby_closes_after_an_idle_hour(club, ann, bob):
    await ann.slash("eights")
    await club.wait(3590)
    await bob.press("Join", club.board)
    await club.wait(3590)
    assert "Join" in club.board.labels
    await club.wait(20)
    assert "Closed" in club.board
    await bob.slash("eights")
    assert "Bob · host" in club.board


async def test_eights_again_moves_the_board_to_the_bottom(club, ann, bob):
    await ann.slash("eights")
    old = club.board
    assert "at the bottom" in await bob.slash("eights")
    [new] = club.messages()
    assert new.id > old.id
    assert new.text == old.text


async def test_a_hand_size_that_the_deck_cannot_deal(club, ann):
    await club.table(ann, computers=["Easy"] * 3, start=False, rules="hand=10")
    await ann.press("Easy", await ann.press("Add computer", club.board))
    assert "choose a hand size of 8 or less" in await ann.press("Start", club.board)
    editor = await ann.edit(await ann.press("Rules", club.board), "House rules", "Must play")
    assert "5 hands of 10 cards" in (editor := await ann.press("Use these rules", editor))
    assert "Must play" in editor
    assert "5 hands of 9 cards" in await ann.edit(editor, "Hand size", "9 cards each")
    await ann.choose(club.board, "a turn", "30 seconds a turn")
    assert "30 seconds a turn" in club.board
    assert "Start" in club.board.labels


async def test_rematch_opens_a_lobby_with_the_same_rules_and_computers(club, ann, bob, mod):
    await club.table(ann, bob, computers=["Master"], rules="queens_skip")
    await mod.slash("end")
    ended = club.board
    await bob.press("Rematch", ended)
    await ann.press("Join the rematch")
    assert "Bob · host\nBolt (Master)\nAnn\n" in club.board
    assert "Skip: Q" in club.board
    assert len(club.messages()) == 2


@pytest.mark.parametrize("kind", ["thread", "forum post", "voice"])
async def test_a_table_works_in_other_kinds_of_channel(club, ann, bob, stack, kind):
    if kind == "voice":
        channel = club.guild.create_voice_channel("voice")
    else:
        parent = club.channel if kind == "thread" else club.guild.create_forum_channel("forum")
        thread = club.env.backend.create_thread(parent.id, "game", ann.id)
        channel = simcord.ChannelHandle(club.env, club.guild, thread)
    await win_shared(club, stack, ann.at(channel), bob.at(channel))
    assert "Ann wins" in club.board_in(channel)


async def test_the_thread_option_keeps_the_table_out_of_the_chat(club, ann, bob):
    waiting = await ann.slash("eights", thread=True)
    [thread] = club.channel.threads
    assert f"<#{thread.id}>" in waiting
    await bob.at(thread).press("Join", club.board_in(thread))
    await ann.at(thread).press("Start", club.board_in(thread))
    assert len(ann.at(thread).hand.cards) == 7
    assert not any(shown.parts for shown in club.messages(viewer=ann.id))
    voice = club.guild.create_voice_channel("voice")
    assert "cannot have threads" in await ann.at(voice).slash("eights", thread=True)


@pytest.mark.parametrize(
    ("denied", "thread", "named"),
    [
        ("send_messages", False, "Send Messages"),
        ("create_public_threads", True, "Create Public Threads"),
        ("send_messages_in_threads", True, "Send Messages in Threads"),
    ],
)
async def test_a_missing_permission_is_named_and_solo_still_works(club, ann, denied, thread, named):
    await club.wait(0)
    overwrites = {club.guild.me: discord.PermissionOverwrite(**{denied: False})}
    ann = ann.at(club.guild.create_text_channel("strict", overwrites=overwrites))
    assert f"give the bot {named};" in await ann.slash("eights", thread=thread)
    assert club.sql("SELECT * FROM games") == []
    assert (await ann.slash("solo")).my_turn


async def test_lobbies_opened_with_no_time_between_them_each_come_above_their_hand(club, ann):
    """The simulated clock stands still, as in the demo, so that each board waits for the pacer."""
    for _ in range(8):
        there = ann.at(club.guild.create_text_channel("cards"))
        await there.actor.slash(there.channel, "eights")
        assert club.board_in(there.channel).id < there.hand.id
