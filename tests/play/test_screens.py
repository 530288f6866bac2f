"""How the screens are laid out."""

import pytest

from db import servers
from tests.support.deals import run_hearts, stack_a_loss, stack_a_win, win_shared, win_solo
from tests.support.screen import RED, walk


async def test_a_hand_reads_from_what_to_do_down_to_one_row_of_buttons(ann, stack):
    stack("3H QH 7C 8S 4D JD KS", "7D 9H 2C 5C 6S 10S AD", top="5D")
    await ann.slash("solo")
    hand = await ann.press("4♦")
    assert hand.text.split("\n") == [
        "### Your turn on 7♦",
        "Play ♦, 7 or a wild 8.",
        "Bolt played 7♦.",
        "-# Bolt: 6 cards · Normal · Classic",
    ]
    assert hand.rows == [["8♠", "K♠", "3♥", "Q♥"], ["J♦", "7♣"], ["Draw", "More"]]
    assert (hand.buttons[1]["label"], hand.buttons[1]["emoji"]["name"]) == ("K", "spades")
    assert (await ann.press("More")).rows == [
        ["Words instead of pictures"],
        ["Back", "Hint", "Rules", "Leave"],
    ]


async def test_a_big_table_shows_who_is_next_and_every_turn(club, ann, bob, stack):
    hands = ["3H 4H 5H", "3C 4C 5C", *["AS JS KS", "AD JD KD"] * 2]
    stack(*hands, top="2H")
    await club.table(ann, bob, computers=["Easy"] * 4, rules="hand=3")
    await ann.press("3♥")
    assert "Cards: Ann 2 · Bob 3 · Bolt 3 · Gizmo 3 · Pixel 3 · Rivet 3" in club.board
    assert "5 players before you" in ann.hand
    assert (
        "Next: Bolt." in bob.hand
        and "Cards: Bolt 3 · Gizmo 3 · Pixel 3 · Rivet 3 · Ann 2" in bob.hand
    )
    await bob.press("Draw")
    assert all(f"{name} " in ann.hand.text.split("\n")[2] for name in ("Bob", "Bolt", "Rivet"))


async def test_a_result_lists_people_by_place(club, ann, bob, cat, stack):
    stack(
        "KS QS JS KD QD",
        "3H 4H 5H 6H 7H",
        "AS AC AD 9S 9C",
        top="10H",
        stock="KC QC JC JD 10S 2C 2D 2S 9D",
    )
    await club.table(ann, bob, cat)
    for card in ("3♥", "4♥", "5♥", "6♥", "7♥"):
        for player in (cat, ann):
            if player.hand.my_turn:
                await player.press("Draw")
        await bob.press(card)
    assert "`1` Bob: went out\n`2` Cat: 9 cards\n`3` Ann: 10 cards" in club.board


async def test_a_match_sorts_its_totals_and_shows_no_score(club, ann, bob, stack):
    stack_a_loss(stack)
    await club.table(ann, bob, target="500")
    assert "Bob: 7 cards" in ann.hand and "otal" not in ann.hand
    await ann.press("Draw")
    await run_hearts(bob, ann)
    assert "`1` Bob: went out · total 0\n`2` Ann: 14 cards" in club.board
    assert "The lowest total wins" in club.board and "score" not in club.board


async def test_a_card_that_was_named_is_not_later_told_as_a_count(ann, stack):
    stack("3S 4S 5S 6S 7S 9S 10S", "2H 3H 4H 5H 6H 7H 9H", top="KH", stock="QC JH")
    await ann.slash("solo")
    assert "You drew Q♣" in await ann.press("Draw")
    hand = await ann.press("Draw")
    assert "You drew J♥" in hand and "You drew 1 card" not in hand


async def test_no_computer_is_promised_while_nobody_else_is_here(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    for card in ("3♥", "4♥"):
        await ann.press(card)
        await club.wait(61)
    assert "a computer plays your cards" in bob.hand
    question = await ann.press("Leave")
    for shown in (question, await ann.press("Leave", question), bob.hand):
        assert "game waits" in shown and "computer plays" not in shown


async def test_a_latecomer_is_promised_no_deal_after_the_last(club, ann, bob, cat, stack):
    await win_shared(club, stack, ann, bob, rules="one,deals=2")
    assert "dealt in at the next deal" in await cat.press("Join", club.board)
    await cat.press("Stop waiting")
    await club.wait(31)
    waiting = await cat.press("Join", club.board)
    assert "last deal" in waiting and "dealt in" not in waiting


async def test_the_host_starts_from_their_own_hand(club, ann, bob):
    await club.table(ann, bob, start=False)
    assert "Start" not in bob.hand.labels
    assert (await ann.press("Start")).cards


async def test_the_board_names_the_host_and_the_absent_between_deals(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob, target="500")
    await ann.play("Leave", "Leave")
    assert "Ann (left): went out · total 0" in club.board
    assert "Host: Bob" in club.board
    await ann.press("Rejoin", club.board)
    assert "(left)" not in club.board


async def test_after_start_the_pressers_hand_is_the_last_message(club, ann, bob):
    await club.table(ann, bob)
    assert club.messages(viewer=ann.id)[-1].cards
    assert len(ann.private) == 1


async def test_after_rematch_the_pressers_hand_is_a_new_message(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob)
    old, board = bob.hand, club.board
    await bob.press("Rematch", old)
    assert club.messages(viewer=bob.id)[-1].id == bob.hand.id > board.id


async def test_a_confirming_button_is_never_where_the_asking_one_was(club, ann, bob, mod, stack):
    def place(shown, label):
        rows = enumerate(reversed(shown.rows))
        return next((up, row.index(label)) for up, row in rows if label in row)

    async def check(player, asking, label):
        question = await player.press(label, asking)
        [red] = [
            n for n, b in zip(question.labels, question.buttons, strict=True) if b["style"] == RED
        ]
        assert place(question, red)[0] != place(asking, label)[0]
        return question

    await mod.slash("solo")
    more = await mod.press("More")
    for label in ("Hint", "Leave"):
        await check(mod, more, label)
    await check(mod, await mod.press("Seasons and bars", await mod.slash("settings")), "New season")
    await club.table(ann, bob, start=False, target="500")
    free = await check(bob, bob.hand, "Leave")
    stack_a_win(stack)
    await ann.press("Start", club.board)
    await check(bob, free, "Leave")
    await bob.press("Stay")
    while "Next deal" not in club.board.labels:
        await (ann if ann.hand.my_turn else bob).move()
    between = ann.hand
    for label in ("Finish match", "Leave"):
        await check(ann, between, label)


async def test_a_menu_has_a_new_id_after_each_use(club, ann, bob, mod):
    def ids(shown):
        return {part["custom_id"] for part in walk(shown.parts) if part["type"] in (3, 5)}

    await club.table(ann, computers=["Easy", "Easy"], start=False)
    for player, choice in ((ann, "Classic"), (ann, "Custom rules…"), (bob, "Action")):
        before = club.board
        await player.choose(before, "Choose the game", choice)
        assert not ids(before) & ids(club.board)
    before = await mod.press("Seasons and bars", await mod.slash("settings"))
    assert not ids(before) & ids(await mod.choose(before, "Bar", ann.actor))


async def test_a_reminder_is_plain_text_and_can_be_turned_off(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    await club.wait(21)
    [reminder] = club.reminders
    assert reminder.content == f"<@{ann.id}>, it is your turn."
    assert "not be reminded" in await ann.press("Turn my reminders off", reminder)
    await ann.press("3♥")
    await bob.press("Draw")
    await club.wait(21)
    assert not club.reminders
    await ann.play("More", "Turn my reminders on", "Back", "4♥")
    await bob.press("Draw")
    await club.wait(21)
    assert len(club.reminders) == 1


async def test_a_hand_is_redrawn_after_one_404_but_not_after_two(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    club.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015)
    await ann.press("3♥")
    assert bob.hand.my_turn
    # The board is redrawn through a token too, so only that of Ann's press fails.
    token = [r.path for r in club.env.http_requests if "/callback" in r.path][-1].split("/")[-2]
    club.env.inject_error("PATCH", f"/webhooks/*/{token}/*", status=404, code=10015, times=2)
    await bob.press("Draw")
    assert not ann.hand.my_turn
    assert len(club.reminders) == 1


async def test_a_guest_who_presses_rules_is_shown_them(club, ann, bob):
    await club.table(ann, start=False, game="Switch")
    assert "A is wild" in await bob.press("Rules", club.board)


async def test_a_win_offers_the_next_level_and_solo_remembers_the_last(club, ann, stack):
    end = await win_solo(ann, stack)
    assert "Expert · Classic" in await ann.press("Try Expert for 100 points", end)
    await ann.play("Leave", "Leave")
    assert "3 × Expert" in await ann.slash("solo", opponents=3)
    await ann.play("Leave", "Leave")
    assert "3 × Easy" in await ann.slash("solo", level="easy")
    await ann.press("Delete my data", await ann.slash("forget-me"))
    assert "Normal · Classic" in await ann.slash("solo")


async def test_a_hint_in_practice_needs_no_question(ann):
    await ann.solo("hand=4")
    assert "💡" in await ann.press("Hint")


@pytest.mark.parametrize("by_default", [False, True])
async def test_the_demo_opens_no_thread_that_nobody_can_enter(club, ann, by_default):
    club.bot.can_open_threads = False
    await club.bot.db.write(servers.change, club.guild.id, threads=by_default)
    options = {} if by_default else {"thread": True}
    assert "cannot enter a thread" in await ann.slash("eights", **options)
    assert not club.channel.threads
