"""The named sets, chosen and played from the screens alone."""

import re
from random import Random

import pytest

from bot.screens.kit.faces import Faces
from bot.screens.kit.language import CODES, language_of
from bot.screens.rules.guide import how_to_play
from engine import Rules, RuleSet
from tests.support.deals import win_solo
from tests.support.pseudo import PSEUDO
from tests.support.rules import random_rules
from tests.support.screen import Screen

NEW_SETS = ["party", "pesten", "huit", "black-jack"]


def allowed_in_words(hand):
    """The cards that the hand's text says may be played, read without the buttons' colours."""
    prompt = re.match(r"(.*?)\.( |$)", hand.text.split("\n")[1])[1]
    if "any card" in prompt:
        return hand.cards
    if re.match("Nothing|Any|Only|No card", prompt):
        return []
    words = re.split(r"[ ,]+", prompt.rpartition(" with ")[2])
    return [card for card in hand.cards if {card, card[:-1], card[-1]} & {*words}]


@pytest.mark.parametrize("name", NEW_SETS)
async def test_a_stranger_to_a_set_finishes_it_by_the_words_on_the_hand(club, ann, name):
    hand = await ann.slash("solo", rules=name, level="master", opponents=2)
    assert club.stored_rules() == RuleSet(name).rules
    while hand.my_turn:
        if "Name a suit" in hand:
            label = hand.labels[0]
        elif allowed := allowed_in_words(hand):
            assert allowed == hand.playable
            calls = len(hand.cards) == 2 and "You have called" not in hand
            label = "Last card!" if calls else allowed[0]
        else:
            assert not hand.playable
            label = "Pass" if "so pass" in hand else "Draw"
        hand = await ann.press(label)
        assert "🚫" not in hand
        assert "You did not press" not in hand
    won = "You win" in hand
    assert club.results() == [("Ann", won, 250 * won)]
    assert "## Review" in await ann.press("Review")


@pytest.mark.parametrize("name", ["classic", "action", "mau-mau", "switch"])
async def test_a_deal_of_each_set_is_played_recorded_and_reviewed(club, ann, name):
    await ann.slash("solo", rules=name, level="master", opponents=2)
    assert club.stored_rules() == RuleSet(name).rules
    await ann.press("Back", await ann.press("More"))
    while ann.hand.my_turn:
        assert "🚫" not in await ann.move()
    won = "You win" in ann.hand
    assert club.results() == [("Ann", won, 250 * won)]
    assert "## Review" in await ann.press("Review")


async def test_a_whole_countdown_match_with_a_restart(club, ann):
    hand = await ann.slash("solo", rules="countdown", level="easy")
    assert "Counts: You 8 · Bolt 8" in hand
    while "Next deal" in (await ann.play_out()).labels:
        assert club.results() == []
        counts = [
            total for (total,) in club.sql("SELECT total FROM seats ORDER BY deal, seat")[-2:]
        ]
        if sum(counts) == 13:
            await club.restart()
        hand = await ann.press("Next deal")
        assert f"Counts: You {counts[0]} · Bolt {counts[1]}" in hand or not hand.my_turn
        if "a wild" in hand.text.split("\n")[1] and hand.my_turn:
            assert f"a wild {'A' if counts[0] == 1 else counts[0]}." in hand
    won = "You win the match" in ann.hand
    assert club.results() == [("Ann", won, 30 * won)]
    assert "## Review" in await ann.press("Review")


@pytest.mark.parametrize("calls", [True, False])
async def test_the_call_and_its_penalty(club, ann, bob, stack, calls):
    stack("8H 8S 8D 8C 9C KC JS", "7H 7S 10H QH AH KH 9H", top="9S", stock="AS AD", rules="mau-mau")
    await club.table(ann, bob, game="Mau-Mau")
    assert "Your special cards · Wild: J♠ · Skip: 8♠ 8♥ 8♦ 8♣\n" in await ann.press("More")
    assert "Last card!" not in (await ann.play("Back", "8♠", "8♥", "8♦")).labels
    assert "Last card!" in (await ann.press("8♣")).labels
    before = club.dump()
    assert "when you hold two cards" in await ann.press("Last card!")
    assert club.dump() == before
    await ann.press("9♣")
    await bob.press("Draw")
    await (bob.press("Pass") if bob.hand.my_turn else club.wait(0))
    board = club.board
    assert "Two left? Call first" in ann.hand
    if calls:
        await ann.press("Last card!")
        assert club.board.parts == board.parts
    hand = await ann.press("K♣")
    assert len(hand.cards) == (1 if calls else 3)
    assert ("You did not press Last card! first, so you took 2 penalty cards" in hand) != calls
    assert ("Ann is on one card!" in bob.hand) == calls
    assert ("Ann did not call the last card" in bob.hand) != calls


async def test_the_call_is_offered_whenever_one_turn_could_get_down_to_one_card(ann, stack):
    stack("9H 9S 9C 9D KS", "3S 4S 5S 6S 7S", top="6H")
    assert "Last card!" in (await ann.solo("multi,call,hand=5")).labels


async def test_nobody_else_can_tell_that_several_cards_are_going_down(club, ann, bob, stack):
    stack("9H 9S 9C 3D 4D 5D KS", "3S 4S 5S 6S 7S 10S QS", top="6H")
    await club.table(ann, bob, game="Black Jack")
    await club.wait(5)
    before = club.board.parts, bob.hand.parts
    hand = await ann.play("9♥", "9♠")
    assert "Add 9♣, or press Done" in hand
    assert "You have put down 9♥ 9♠." in hand
    assert (hand.playable, hand.rows[-1]) == (["9♣"], ["Done", "More"])
    assert "You can add only another ordinary 9" in await ann.press("K♠")
    await club.wait(5)
    assert (club.board.parts, (await bob.play("More", "Back")).parts) == before
    assert "You played 9♥ 9♠." in await ann.press("Done")
    for shown in (club.board, bob.hand):
        assert "Ann played 9♥ 9♠." in shown


async def test_the_hand_says_what_answers_a_debt_and_the_story_its_course(club, ann, bob, stack):
    stack("JS JH 2D 3D 4D 5D 6D", "JC 3S 4S 5S 6S 7S 2C", top="9S")
    await club.table(ann, bob, game="Black Jack")
    assert "Draw two: 2♦ · Draw five: J♠ · Cancel a debt: J♥\n" in await ann.press("More")
    await ann.play("Back", "J♠")
    assert "+5 to you!\nAnswer J♠ with J♣, or draw." in bob.hand
    assert "does not answer the debt" in await bob.press("2♣")
    assert "+10 to Ann!" in await bob.press("J♣")
    await ann.play("J♥")
    assert "Ann played J♥. That cancels the debt of 10 cards." in bob.hand


@pytest.mark.parametrize(
    ("stacking", "said"),
    [
        ("any", "You have no 2 or Joker to answer Joker → ♣: draw."),
        ("rank", "You have no Joker to answer"),
        ("none", "No card can answer Joker"),
    ],
)
async def test_a_joker_names_a_suit_and_a_debt(club, ann, bob, stack, stacking, said):
    stack("JK 7H 7D 3D 4D 5D 6D", "3S 4S 5S 6S 7S 9S 10S", top="9H", rules="pesten")
    await club.table(ann, bob, rules=f"pesten,stack={stacking}")
    assert "Wild: Joker · Draw five: Joker · Go again: 7♥ 7♦" in await ann.press("More")
    assert (await ann.press("Back")).button("Joker")["emoji"]["name"] == "joker"
    assert "You played 7♦. You go again." in await ann.play("7♥", "7♦")
    await ann.play("Joker", "Clubs")
    assert (
        "Ann played 7♥. Ann goes again. Ann played 7♦. Ann goes again. Ann played Joker → Clubs."
    ) in bob.hand
    assert "+5 to you!" in bob.hand
    assert said in bob.hand


@pytest.mark.parametrize(("top", "prompt"), [("2H", "♥, 2, 8 or Joker"), ("JK", "Play any card")])
async def test_an_upturned_card_is_said_to_have_no_effect(club, ann, bob, stack, top, prompt):
    stack("3H 4H 5H 6H 7H 9H 10H", "3S 4S 5S 6S 7S 9S 10S", top=top, rules="party")
    await club.table(ann, bob, game="Party")
    assert prompt in ann.hand
    assert all("it has no effect" in shown for shown in (ann.hand, bob.hand, club.board))
    assert "no effect" not in await ann.press("3♥")


async def test_the_review_calls_the_end_of_several_cards_done(ann, stack):
    stack("9H 9S 9C", "3S 4S 5S", top="6H")
    await ann.solo("multi,hand=3")
    assert "💡 Play 9" in await ann.play("9♥", "Hint")
    await ann.play("9♠", "Done")
    await ann.play_out()
    review = await ann.press("Review")
    assert "You have put down 9♥ 9♠. You held 9♣." in review
    assert "Your move: Done" in review


async def test_rules_teaches_any_set_before_it_is_dealt(club, ann):
    guide = await ann.slash("rules", rules="black-jack")
    for words in ("not the casino", "J♠ or J♣ means draw five", "J♥ or J♦ cancels", "press Done"):
        assert words in guide
    guide = await ann.choose(guide, "Learn another", "Pesten")
    for words in ("7 means go again", "Jokers are wild", "any draw card", "joker is worth 50"):
        assert words in guide
    assert "cancels" not in guide
    assert len(ann.private) == 1
    assert club.sql("SELECT * FROM games") == []
    await ann.slash("solo", rules="party")
    assert "Joker means draw four" in await ann.slash("rules")
    assert "10 means go again" in await ann.slash("rules", rules="huit")


def test_the_guide_fits_whatever_the_rules():
    crowded = "wild=9,skip=K+10+Q,again=J+7,draw1=KH,draw2=2,draw3=3,draw4=4,draw5=JK,cancel=5"
    for rules in (
        Rules.parse(f"{crowded},reverse=A,jokers,multi,call,hand=6,to=500"),
        *(random_rules(Random(seed)) for seed in range(30)),
    ):
        for lang in (PSEUDO, *map(language_of, CODES)):
            guide = how_to_play(lang, Faces(), rules, 2, None, "0" * 64)
            Screen(guide.view.to_components()).check_limits()


async def test_best_result_is_for_classic_only(club, ann, stack):
    assert "+30 points" in await win_solo(ann, stack, rules="action")
    assert "Best solo score" not in await ann.slash("stats")
    await win_solo(ann, stack, rules="classic")
    assert "Best solo score" in await ann.slash("stats")


@pytest.mark.parametrize(
    ("name", "taught", "absent"),
    [
        ("classic", ["8 is wild", "Draw on purpose", "50 for each 8"], ["skips", "Last card"]),
        (
            "mau-mau",
            ["deck is short", "J is wild", "8 skips", "7 means draw two", "Last card!"],
            ["8 is"],
        ),
        (
            "switch",
            ["A is wild", "J reverses", "50 for each A"],
            ["deck is short", "ace is worth 1"],
        ),
        ("countdown", ["count starts at 8", "your own wild", "Master +750"], ["scores", "8 is"]),
    ],
)
async def test_rules_teaches_the_set_in_force_and_no_other(ann, name, taught, absent):
    await ann.slash("solo", rules=name)
    guide = await ann.slash("rules")
    assert [text for text in taught if text not in guide] == []
    assert [text for text in absent if text in guide] == []


async def test_under_must_play_the_guide_offers_no_draw_by_choice(ann):
    await ann.solo("must_play")
    guide = await ann.slash("rules")
    assert "Draw only when nothing fits" in guide
    assert "even if you could play" not in guide
    assert "on purpose" not in guide


async def test_one_choice_sets_a_lobbys_or_a_servers_game(club, ann, bob, mod):
    settings = await mod.choose(await mod.slash("settings"), "Choose the game", "Switch")
    assert "Default rules: Switch" in settings
    await ann.slash("eights")
    assert "Switch · 1 minute" in club.board
    assert "Only the host" in await bob.choose(club.board, "Choose the game", "Action")
    await ann.choose(club.board, "Choose the game", "Mau-Mau")
    editor = await ann.edit(await ann.press("Rules", club.board), "Drawing", "Draw until playable")
    await ann.press("Use these rules", editor)
    assert club.stored_rules() == Rules.parse("mau-mau,until")


async def test_every_set_is_offered_with_its_line(club, ann):
    await ann.slash("eights")
    options = {o["value"]: o for o in club.board.menu("Choose the game")["options"]}
    assert all(options[rule_set.value]["description"] for rule_set in RuleSet)
    for command in ("solo", "tournament", "rules"):
        choices = club.bot.tree.get_command(command).get_parameter("rules").choices
        offered = {choice.value: choice.name for choice in choices}
        for name in (rule_set.value for rule_set in RuleSet):
            assert offered[name].startswith(f"{options[name]['label']}: ")


async def test_a_match_of_three_deals_ends_after_them(club, ann):
    menus = await ann.edit(await ann.slash("solo", rules="custom"), "Length", "Match of 3 deals")
    await ann.press("Use these rules", menus)
    while "Next deal" in (await ann.play_out()).labels:
        await ann.press("Next deal")
    assert len(club.results()) == 3
    assert "the match" in ann.hand


@pytest.mark.parametrize(("rules", "each", "most"), [("classic", 50, 200), ("countdown", 150, 600)])
async def test_the_rules_say_the_most_that_a_win_over_people_pays(ann, rules, each, most):
    await ann.slash("solo", rules=rules)
    assert f"Each person +{each}, up to +{most}" in await ann.slash("rules")
