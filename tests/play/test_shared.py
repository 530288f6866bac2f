"""Whole games at a shared table, watched at every step for secrets and for Discord's limits."""

import re

import pytest

from tests.support.deals import HEARTS, MISFITS, run_hearts, stack_a_win, win_shared

ALL_RULES = "must_play,queens_skip,twos_draw,aces_reverse"


async def check_every_screen(club, players):
    deal = await club.deal()
    public = {deal.top} | {card for turn in deal.history for card in (turn.top, turn.card)}
    for shown in club.messages():
        shown.check_limits()
        assert shown.cards_named() <= public
    for seat, player in enumerate(players):
        hand = player.hand
        hand.check_limits()
        known = sum(deal.hands, ()) if deal.over else deal.hands[seat]
        assert hand.cards_named() <= public | set(known)


async def play_to_the_end(club, players):
    while "Rematch" not in club.board.labels:
        await check_every_screen(club, players)
        if "Next deal" in club.board.labels:
            for player in players:
                await player.press("Next deal")
        else:
            [in_turn] = [player for player in players if player.hand.my_turn]
            assert re.search(rf"(?m)^(### )?{in_turn.name[:6]}\S*'s turn on", club.board.text)
            await in_turn.move()
    await check_every_screen(club, players)


async def test_two_people(club, ann, bob):
    await club.table(ann, bob)
    await play_to_the_end(club, [ann, bob])
    won = (await club.deal()).winner == 0
    assert club.results() == [("Ann", won, 50 * won), ("Bob", not won, 50 * (not won))]
    assert len(club.messages()) == 1


@pytest.mark.parametrize("draw", ["one", "pass", "until"])
async def test_three_people_two_computers_and_all_house_rules(club, ann, bob, cat, draw):
    await club.table(ann, bob, cat, computers=["Expert", "Master"], rules=f"{ALL_RULES},{draw}")
    await play_to_the_end(club, [ann, bob, cat])
    assert len(club.results()) == 3


async def test_sixteen_seats_with_the_longest_names(club):
    players = [club.member(f"Seat{seat:02}" + "*_" * 13) for seat in range(16)]
    await club.table(*players, rules=ALL_RULES, target="50")
    await play_to_the_end(club, players)
    assert "the match" in club.board


async def test_a_match_to_200(club, ann, bob, cat):
    await club.table(ann, bob, cat, target="200")
    await play_to_the_end(club, [ann, bob, cat])
    totals = dict(club.sql("SELECT name, total FROM seats ORDER BY deal"))
    assert max(totals.values()) >= 200
    winner = min(totals, key=totals.get)
    assert f"{winner} wins the match" in club.board
    dealers = [dealer for (dealer,) in club.sql("SELECT dealer FROM deals ORDER BY number")]
    assert dealers == [(2 + number) % 3 for number in range(len(dealers))]
    assert club.sql("SELECT name FROM match_wins JOIN players USING (user_id)") == [(winner,)]


async def test_a_deal_is_one_press_a_move_one_board_and_one_result(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob)  # which presses once for each card and each draw
    requests = [(r.method, r.path) for r in club.env.http_requests]
    assert requests.count(("POST", f"/channels/{club.channel.id}/messages")) == 2
    assert len(club.messages()) == 1
    assert len(ann.private) == len(bob.private) == 1
    assert "Ann wins" in bob.hand


async def test_others_learn_of_a_draw_only_when_the_turn_ends(club, ann, bob, stack, mod):
    seen = []
    for drawn in ("KH", "KC"):
        stack(MISFITS, "3H 4H 5H 6H 7H 9H 10H", top="2H", stock=drawn)
        await club.table(ann, bob)
        sent = len(club.env.http_requests)
        if "Pass" in (await ann.press("Draw")).labels:
            assert len(club.env.http_requests) == sent + 1  # her own answer
            await ann.press("Pass")
        seen.append(
            [
                [s for s in shown.text.split("\n") if "<t:" not in s]
                for shown in (club.board, bob.hand)
            ]
        )
        assert "Ann drew" in club.board
        await mod.slash("end")
    assert seen[0] == seen[1]


async def test_the_log_says_what_each_special_card_did_to_whom(club, ann, bob, cat, stack):
    stack("QH 2H 2S 9C 9D", "2D 3C 4C 5C 6C", "AH 2C 3D 4D 5D", top="KH")
    await club.table(ann, bob, cat, rules=ALL_RULES)
    await ann.press("Q♥")
    assert "Ann played Q♥. Bob is skipped" in club.board
    assert "Ann played Q♥. You are skipped" in bob.hand
    await cat.press("A♥")
    assert "Cat played A♥. Reverse!" in club.board
    assert "## Cat turns it around\nBob's turn on A♥\nYou are next" in ann.hand


async def test_three_twos_are_drawn_once(club, ann, bob, cat, mod, stack):
    stack("2H 3C 4C 5C 6C", "2D 3D 4D 5D 6D", "2C 3H 4H 5H 6H", "8S 9C 9D 9H 9S", top="KH")
    await club.table(ann, bob, cat, mod, rules="twos_draw")
    await ann.press("2♥")
    assert "+2 to you!\nAnswer 2♥ with 2♦, or draw." in bob.hand
    await bob.press("2♦")
    await cat.press("2♣")
    assert "## +6 to Mod!" in club.board
    assert "+6 to you!\nYou have no 2 to answer 2♣: draw." in mod.hand
    assert "does not answer the debt" in await mod.press("8♠")
    owing = mod.hand
    assert "Draw 6" in owing.labels
    await mod.press("Draw")
    assert len((await mod.press("Draw", owing)).cards) == 11
    assert "## Mod draws 6 cards!" in club.board and "**Mod drew 6 cards.**" in ann.hand.raw_text
    assert "Draw" in ann.hand.labels
    assert ann.hand.playable == ["3♣", "4♣", "5♣", "6♣"]


@pytest.mark.parametrize("last", ["8♥", "2♥", "Q♥", "A♥"])
async def test_a_special_last_card_ends_the_deal_like_any_other(club, ann, bob, stack, last):
    stack(
        f"3H 4H 5H 6H 7H JH {last[0]}H",
        "KS KC KD AS AC AD 2S",
        top="10H",
        stock="QS QC QD 9S 9C 9D",
    )
    await club.table(ann, bob, rules=ALL_RULES)
    for card in ("3♥", "4♥", "5♥", "6♥", "7♥", "J♥"):
        await ann.press(card)
        await bob.press("Draw")
    assert "Ann: 1 card" in bob.hand
    assert "You win" in await ann.press(last)
    assert club.results() == [("Ann", 1, 50), ("Bob", 0, 0)]


async def test_a_press_out_of_turn(club, ann, bob):
    await club.table(ann, bob)
    before = club.dump()
    assert not bob.hand.playable
    assert "not your turn" in await bob.press(bob.hand.cards[0])
    assert "not your turn" in await bob.press("Draw")
    assert club.dump() == before


async def test_a_friend_at_the_table_does_not_lower_a_computers_prize(club, ann, bob, stack):
    stack(
        "3H 4H 5H 6H 7H",
        "AS AC AD JS JC",
        "JD QS QC QD KS",
        top="2H",
        stock="KC KD 2S 2C 2D 9S 9C 9D",
    )
    await club.table(ann, bob, computers=["Master"])
    for card in HEARTS.split()[:4]:
        await ann.press(card)
        await bob.press("Draw")
    assert "+250 points" in await ann.press("7♥")


async def test_alone_at_a_table_a_win_earns_by_the_toughest_computer(club, ann, stack):
    stack(
        "3H 4H 5H 6H 7H",
        "AS AC AD JS JC",
        "JD QS QC QD KS",
        top="2H",
        stock="KC KD 2S 2C 2D 9S 9C 9D",
    )
    await club.table(ann, computers=["Expert", "Easy"])
    assert "+100 points" in await ann.play(*HEARTS.split()[:5])


async def test_the_next_deal_starts_when_all_are_ready_or_after_30_seconds(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob, target="500")
    await ann.press("Next deal")
    assert "Ann: went out · total 0 · ✓" in club.board
    await club.wait(28)
    assert "Deal 1" in club.board
    await club.wait(3)
    assert "Deal 2" in club.board
    assert bob.hand.my_turn


async def test_the_host_may_finish_a_match_between_deals(club, ann, bob, stack):
    await win_shared(club, stack, ann, bob, target="500")
    assert "Only the host" in await bob.press("Finish match", club.board)
    await ann.press("Finish match", await ann.press("Finish match", club.board))
    assert "no winner" in club.board
    assert club.results() == [("Ann", 1, 50), ("Bob", 0, 0)]
    assert club.sql("SELECT * FROM match_wins") == []


async def test_end_records_only_the_moderators_own_loss(club, ann, mod):
    assert "No table is open" in await mod.slash("end")
    await club.table(ann, mod)
    await mod.press("End the game", await mod.slash("end"))
    assert "A moderator ended this game" in ann.hand
    assert club.results() == [("Mod", 0, 0)]


async def test_two_tables_and_a_solo_game_do_not_mix(club, ann, bob, stack):
    other = club.guild.create_text_channel("other")
    solo_channel = ann.at(club.guild.create_text_channel("quiet"))
    solo = await solo_channel.slash("solo")
    await club.table(ann.at(other), bob.at(other))
    there = ann.at(other).hand
    stack_a_win(stack)
    await club.table(ann, bob)
    listed = await ann.slash("hand")
    here = await ann.press_beside(f"<#{club.channel.id}>", listed)
    assert here.cards == HEARTS.split()
    await run_hearts(ann, bob)
    assert ann.at(other).hand.parts == there.parts
    assert f"Table in <#{other.id}>" in await ann.press_beside(f"<#{other.id}>", listed)
    assert (await ann.press_beside("Solo", await ann.slash("hand"))).cards == solo.cards
