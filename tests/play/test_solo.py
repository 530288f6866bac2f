import re

import pytest

from engine.table import play
from tests.support.club import DAY, Player
from tests.support.deals import HEARTS, MISFITS, SCORE, lose_solo, stack_a_win, win_solo
from tests.support.screen import RED

POINTS = {"easy": 10, "normal": 30, "expert": 100, "master": 250}


@pytest.mark.parametrize("level", POINTS)
async def test_whole_deals_from_the_screen_alone(club, ann, level):
    expected = []
    for opponents in (1, 2, 3):
        hand = await ann.slash("solo", level=level, opponents=opponents)
        assert hand.private
        assert len(hand.cards) == (7 if opponents == 1 else 5)
        end = await ann.play_out()
        assert end.id == hand.id
        won = "You win" in end
        offers = [label for label in end.labels if label.startswith("Try")]
        assert end.labels == ["Play again", "Review", *offers]
        assert len(offers) == (won and level != "master")
        assert won == ((await club.deal()).winner == 0)
        expected.append(("Ann", won, POINTS[level] * won))
    assert club.results() == expected


@pytest.mark.parametrize("level", POINTS)
async def test_a_win_earns_the_levels_points(ann, stack, level):
    end = await win_solo(ann, stack, level=level)
    assert "You win!\nWon without drawing a card" in end and f"Winner's score: {SCORE}" in end
    assert f"+{POINTS[level]} points · Rank #1" in end
    assert f"Winner's score: {SCORE}" in end
    assert len(end.cards_named()) == 14  # the loser's thirteen, and the last card played
    assert f"Ann · {POINTS[level]}" in await ann.slash("leaderboard")


async def test_a_loss_takes_no_points_away(club, ann, stack):
    await win_solo(ann, stack)
    end = await lose_solo(ann, stack, level="expert")
    assert "Bolt wins!" in end
    assert "Recorded as a loss" in end and "Rank" not in end
    assert club.results() == [("Ann", 1, 30), ("Ann", 0, 0)]
    assert "Ann · 30" in await ann.slash("leaderboard")


async def test_nobody_else_is_sent_a_card_and_no_id_holds_one(club, ann, bob):
    await ann.slash("solo")
    await bob.slash("hand")
    while ann.hand.my_turn:
        for shown in club.messages(viewer=bob.id):
            assert not shown.cards_named()
        for button in ann.hand.buttons:
            assert re.fullmatch(r"[a-z_]+(:\d+)+", button["custom_id"])
        await ann.move()


async def test_cards_are_sorted_and_the_playable_ones_green(ann, stack):
    stack("KC 3H 8S 7C QH 4D 10S", MISFITS, top="7H")
    hand = await ann.slash("solo")
    assert hand.cards == ["8♠", "10♠", "3♥", "Q♥", "4♦", "7♣", "K♣"]
    assert hand.playable == ["8♠", "3♥", "Q♥", "7♣"]
    assert "7 or a wild 8" in hand
    assert not any(button.get("disabled") for button in hand.buttons)


async def test_an_eight_waits_for_its_suit(club, ann, stack):
    stack("KC 3H 8S 7C QH 4D 10S", "AS AH AD JS JH JD QS", top="7H", stock="2D")
    await ann.slash("solo")
    before = club.dump()
    chooser = await ann.press("8♠")
    assert chooser.labels == ["Spades (1)", "Hearts (2)", "Diamonds (1)", "Clubs (2)", "Back"]
    assert "8♠" in (await ann.press("Back")).cards
    assert club.dump() == before
    hand = await ann.play("8♠", "Clubs")
    assert "Your turn on 8♠ → ♣\n" in hand
    assert hand.playable == ["7♣", "K♣"]
    assert "The named suit is Clubs" in await ann.press("10♠")


async def test_a_drawn_card_may_be_played_or_kept(ann, stack):
    stack("KC 3H 8S 7C QH 4D 10S", MISFITS, top="7H", stock="9H 2C 2D 2S")
    await ann.slash("solo")
    hand = await ann.press("Draw")
    assert "You drew 9♥" in hand
    assert hand.playable == ["9♥"]
    assert "only the card that you drew" in await ann.press("3♥")
    assert "You drew 9♥. You kept 9♥." in await ann.press("Pass")
    assert "You drew 2♦. It did not fit." in await ann.press("Draw")
    assert "You drew" not in await ann.press("3♥")


async def test_refusals_appear_inside_the_hand_and_change_nothing(club, ann, stack):
    stack("KC 3H 8S 7C QH 4D 10S", MISFITS, top="7H", stock="2C")
    old = await ann.slash("solo")
    now = (await ann.press("3♥")).button("Draw")["custom_id"]
    before = club.dump()
    assert "matches neither suit nor rank" in await ann.press("K♣")
    assert "nothing was played" in await ann.press("Q♥", old)
    assert "cannot pass without drawing" in await ann.press_id(now.replace("draw", "pass"), old)
    assert len(ann.private) == 1
    assert club.dump() == before


@pytest.mark.parametrize(
    "custom_id",
    [
        "",
        "play",
        "nonsense:1",
        "play:TURN",
        "play:TURN:-1",
        "play:TURN:99",
        "play:TURN:0:0",
        "name_suit:TURN:0:4",
        "draw:١:1:0",
        f"draw:{10**30}:1:0",
        "draw:TURN; DROP TABLE games",
        "swap:GAME:1:0:easy:1:one",
        "quick:GAME",
        "start:GAME",
        "remove:GAME",
        "remove:GAME:0",
        "table_clock:GAME:0",
    ],
)
async def test_a_malformed_id_changes_nothing(club, ann, custom_id):
    hand = await ann.slash("solo")
    before = club.dump()
    turn = hand.button("Draw")["custom_id"].removeprefix("draw:")
    answer = await ann.press_id(
        custom_id.replace("GAME", str(club.game_id)).replace("TURN", turn), hand
    )
    assert re.search("does not work any more|cards are dealt", answer.text)
    assert club.dump() == before


async def test_someone_elses_press_changes_nothing_and_shows_no_card(club, ann, bob):
    hand = await ann.slash("solo")
    own = await bob.slash("help")
    before = club.dump()
    game = club.game_id
    others = [f"hand:{game}", f"again:{game}", f"review:{game}:1"]
    for custom_id in [b["custom_id"] for b in hand.buttons] + others:
        answer = await bob.press_id(custom_id, own)
        assert answer.text.startswith("You are not playing")
        assert not answer.cards_named()
    assert "has started" in await bob.press_id(f"join:{game}", own)
    assert club.dump() == before


async def test_a_fault_is_logged_and_leaves_the_game_as_it_was(club, ann, stack, complaints):
    stack_a_win(stack)
    hand = await ann.slash("solo")
    before = club.dump()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(play, "choose", lambda *_: 1 / 0)
        assert "your game is as it was" in await ann.press("3♥")
    assert f"ERROR Fault in 'play' of game {club.game_id}" in complaints.take()
    assert club.dump() == before
    assert "3♥" not in (await ann.press("3♥", hand)).cards


async def test_solo_reopens_the_game_and_removes_the_old_copy(club, ann):
    first = await ann.slash("solo", level="expert")
    for command, options in (("solo", {}), ("hand", {}), ("solo", {"level": "expert"})):
        again = await ann.slash(command, **options)
        assert again.cards == first.cards
        assert [shown.id for shown in ann.private] == [again.id]
    elsewhere = ann.at(club.guild.create_text_channel("other"))
    assert (await elsewhere.slash("hand")).cards == first.cards
    assert not ann.private


async def test_asking_for_another_game_offers_to_resume_or_resign(club, ann):
    first = await ann.slash("solo")
    offer = await ann.slash("solo", level="easy", opponents=2)
    assert offer.button("Resign and deal")["style"] == RED
    assert (await ann.press("Resume", offer)).cards == first.cards
    assert club.results() == []
    for _ in range(2):
        assert "2 × Easy" in await ann.press("Resign and deal", offer)
    assert club.results() == [("Ann", 0, 0)]
    assert club.sql("SELECT count(*) FROM games") == [(2,)]


async def test_leaving_asks_first_and_is_a_loss(club, ann):
    await ann.slash("solo")
    question = await ann.slash("leave")
    assert "This deal counts as a loss.\n-# Solo against Normal" in question
    assert question.button("Leave")["style"] == RED
    assert (await ann.press("Stay")).my_turn
    await club.wait(3600)
    assert "out of date" in await ann.press("Leave", question)
    assert club.results() == []
    assert "You resigned" in await ann.play("Leave", "Leave")
    assert club.results() == [("Ann", 0, 0)]
    assert "You have no game" in await ann.slash("leave")


async def test_play_again_deals_the_same_game_in_the_same_message(club, ann, stack):
    end = await win_solo(ann, stack, level="expert")
    hand = await ann.press("Play again")
    assert hand.id == end.id
    assert "Expert · Classic" in hand
    assert (await ann.press("Play again", end)).cards == hand.cards
    assert club.sql("SELECT count(*) FROM games") == [(2,)]


async def test_the_winning_press_repeated_after_a_restart_earns_once(club, ann, stack):
    stack_a_win(stack)
    await ann.slash("solo")
    last = await ann.play(*HEARTS.split()[:-1])
    await ann.press("10♥")
    await ann.press("10♥", last)
    await club.restart()
    end = await ann.press("10♥", last)
    assert "You win" in end
    assert "+30 points · Rank #1" in end
    assert club.results() == [("Ann", 1, 30)]


async def test_a_game_ends_unrecorded_after_seven_idle_days(club, ann):
    hand = await ann.slash("solo")
    await club.wait(7 * DAY - 60)
    assert club.sql("SELECT ending FROM games") == [(None,)]
    await club.wait(120)
    assert "idle for seven days" in await ann.press("Draw", hand)
    assert club.results() == []


async def test_a_look_at_the_hand_keeps_the_game(club, ann):
    await ann.slash("solo")
    await club.wait(7 * DAY - 60)
    await ann.slash("hand")
    await club.wait(DAY)
    assert (await ann.slash("hand")).my_turn


async def test_a_game_in_direct_messages_is_on_no_leaderboard(club, ann, stack):
    private = Player(club, ann.user, ann.user.dm_channel)
    end = await win_solo(private, stack)
    assert "+30 points" in end
    assert "Rank" not in end
    assert "30 points" in await private.slash("stats")
    assert "## Review" in await private.slash("review")
    for command in ("rules", "help", "hand", "leave", "forget-me"):
        assert (await private.slash(command)).private
    assert "Nobody yet" in await ann.slash("leaderboard")


async def test_a_changed_hand_size_is_practice(club, ann, stack):
    stack("3H 4H 5H", "AS AC AD", top="2H", stock="KS KC")
    assert "Practice" in await ann.solo("hand=3")
    assert "this is practice" in await ann.play("3♥", "4♥", "5♥")
    assert club.results() == []


async def test_a_solo_match_rotates_the_dealer_and_counts_a_match_won(club, ann, stack):
    stack_a_win(stack)
    await ann.solo("to=100")
    between = await ann.play(*HEARTS.split())
    assert f"total {SCORE}" in between
    stack(MISFITS, "3H 4H 5H 6H 7H 9H 10H", top="2H", stock="QC QD KS KC KD 2S 2C")
    second = await ann.press("Next deal")
    assert "Deal 2" in second
    assert "Bolt drew" in second  # the computer starts this one
    assert (await ann.press("Next deal", between)).cards == second.cards
    assert "You win the match" in await ann.play(*HEARTS.split())
    assert club.results() == [("Ann", 1, 30)] * 2
    assert "Matches won 1" in await ann.slash("stats")


async def test_a_big_hand_is_paged_and_opens_on_a_playable_card(ann, stack):
    others = [f"{rank}{suit}" for suit in "SDC" for rank in [*"A2345679JQ", "10"]]
    stack(
        " ".join(others[:7]), "AH 2H 3H 4H 5H 6H 7H", top="KH", stock=" ".join([*others[7:], "KC"])
    )
    await ann.solo("until")
    second = await ann.press("Draw")
    assert "Page 2 of 2" in second
    assert second.playable == ["K♣"]
    first = await ann.press("Next")
    assert len(set(first.cards + second.cards)) == 34
    assert (await ann.press("Next")).cards == second.cards
    assert "Your turn" in await ann.press("K♣")


async def test_an_offer_to_resign_lapses_once_the_game_is_played_on(club, ann, stack):
    stack_a_win(stack)
    await ann.slash("solo")
    offer = await ann.slash("solo", level="easy")
    await ann.press("3♥")
    assert "out of date" in await ann.press("Resign and deal", offer)
    assert club.results() == []


async def test_commands_for_servers_are_not_offered_in_direct_messages(club, ann, stack):
    [sync] = [r for r in club.env.http_requests if r.method == "PUT"]
    servers_only = {command["name"] for command in sync.json if command["contexts"] == [0]}
    assert servers_only == {
        "eights",
        "challenge",
        "Challenge to Crazy Eights",
        "end",
        "leaderboard",
        "settings",
        "tournament",
    }
    private = Player(club, ann.user, ann.user.dm_channel)
    end = await win_solo(private, stack)
    assert "Nobody yet" in await private.press_id("ranking:points:all:0:0:on:0", end)
