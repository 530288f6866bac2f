"""The named sets, chosen and played from the screens alone."""

import pytest

from engine import Rules, RuleSet
from tests.support.deals import win_solo


@pytest.mark.parametrize("name", ["classic", "action", "mau-mau", "switch"])
async def test_a_deal_of_each_set_is_played_recorded_and_reviewed(club, ann, name):
    await ann.slash("solo", rules=name, level="master", opponents=2)
    assert club.stored_rules() == RuleSet(name).rules
    await ann.press("Back", await ann.press("More"))
    while ann.hand.my_turn:
        assert "🚫" not in await ann.move()
    won = "You win" in ann.hand
    assert club.results() == [("Ann", won, 250 * won)]
    assert "Seed" in await ann.press("Review")


async def test_a_whole_countdown_match_with_a_restart(club, ann):
    hand = await ann.slash("solo", rules="countdown", level="easy")
    assert "Your count is 8, so your wild is 8" in hand
    assert "count 8" in hand
    while "Next deal" in (await ann.play_out()).labels:
        assert club.results() == []
        counts = [
            total for (total,) in club.sql("SELECT total FROM seats ORDER BY deal, seat")[-2:]
        ]
        if sum(counts) == 13:
            await club.restart()
        hand = await ann.press("Next deal")
        if hand.my_turn:
            assert f"your wild is {'A' if counts[0] == 1 else counts[0]}" in hand
    won = "You win the match" in ann.hand
    assert club.results() == [("Ann", won, 30 * won)]
    assert "Seed" in await ann.press("Review")


@pytest.mark.parametrize("calls", [True, False])
async def test_the_call_and_its_penalty(club, ann, bob, stack, calls):
    stack("8H 8S 8D 8C 9C KC JS", "7H 7S 10H QH AH KH 9H", top="9S", stock="AS AD", rules="mau-mau")
    await club.table(ann, bob, game="Mau-Mau")
    assert "Wild: J · Skip: 8 · Draw two: 7" in ann.hand
    before = club.dump()
    for player in (ann, bob):
        assert "when you hold two cards" in await player.press("Last card!")
    assert club.dump() == before
    await ann.play("8♠", "8♥", "8♦", "8♣", "9♣")
    await bob.press("Draw")
    await (bob.press("Pass") if bob.hand.my_turn else club.wait(0))
    board = club.board
    if calls:
        await ann.press("Last card!")
        assert club.board.parts == board.parts
    hand = await ann.press("K♣")
    assert len(hand.cards) == (1 if calls else 3)
    assert ("You did not press Last card! first, so you took 2 penalty cards" in hand) != calls
    assert ("Ann played K♣. “Last card!”" in bob.hand) == calls


async def test_best_result_is_for_classic_only(club, ann, stack):
    assert "+30 points" in await win_solo(ann, stack, rules="action")
    assert "Best result" not in await ann.slash("stats")
    await win_solo(ann, stack, rules="classic")
    assert "Best result" in await ann.slash("stats")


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
    assert "Only the table's host" in await bob.choose(club.board, "Choose the game", "Action")
    await ann.choose(club.board, "Choose the game", "Mau-Mau")
    editor = await ann.edit(await ann.press("Rules", club.board), "Drawing", "Draw until playable")
    await ann.press("Use these rules", editor)
    assert club.stored_rules() == Rules.parse("mau-mau,until")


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
