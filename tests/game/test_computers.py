from random import Random

import pytest

from engine import Rules
from engine.ai import Level, choose
from engine.ai.expert import expert
from engine.ai.levels import decide
from engine.ai.master import HOARD_BELOW, candidates, master
from engine.ai.simple import beginner, easy, normal, textbook
from engine.arena import Contest, Verdict
from engine.moves import Move
from tests.support.stacking import played, position


def choices(deal, level):
    rng = Random(0)
    return {str(choose(deal.view(deal.turn), level, rng)) for _ in range(80)}


def test_easy_plays_any_playable_card_and_never_draws_by_choice():
    deal = position("3H 7C 8S 4D", "AS", top="7H")
    assert choices(deal, Level.EASY) == {"3H", "7C", "8S>S", "8S>H", "8S>D", "8S>C"}


def test_normal_plays_its_dearest_card_and_eights_last():
    assert choices(position("3H KH 8S", "AS", top="7H"), Level.NORMAL) == {"KH"}
    assert len(choices(position("3C 8S", "AS", top="7H"), Level.NORMAL)) == 4


def test_expert_names_its_longest_suit():
    assert choices(position("8S 3C 4C 5D", "AS 2S", top="7H"), Level.EXPERT) == {"8S>C"}


def test_expert_steers_to_a_suit_that_the_last_card_is_known_to_lack():
    def answer(first, stock):
        """Seat 1 draws on the first card's suit, and is left with one card."""
        deal = position(f"{first} 8S 5H 5C", "AS", top=f"9{first[-1]}", stock=stock)
        return choices(played(deal, f"{first} draw {stock}"), Level.EXPERT)

    assert answer("3C", "3D") == {"8S>C"}
    assert answer("3H", "3D") == {"8S>H"}


@pytest.mark.parametrize(("attack", "rule"), [("QH", "queens_skip"), ("2H", "twos_draw")])
def test_expert_aims_skips_and_twos_at_a_player_about_to_go_out(attack, rule):
    hand = f"{attack} 7C 3C 4C 5C"
    far, close = ("AS 3S 4S 5S 6S", "AS")
    assert choices(position(hand, far, "AD 3D 4D 5D", top="7H", **{rule: True}), Level.EXPERT) == {
        "7C"
    }
    assert choices(
        position(hand, close, "AD 3D 4D 5D", top="7H", **{rule: True}), Level.EXPERT
    ) == {attack}


@pytest.mark.parametrize("level", Level)
def test_every_level_takes_a_win_in_reach(level):
    assert choices(position("8S", "AS", top="7H"), level) == {"8S"}
    chain = position("QH QC 7C", "AS 2S", top="7H", queens_skip=True)
    assert choices(chain, level) == {"QH"}


@pytest.mark.parametrize("level", Level)
def test_every_level_chains_the_skips_of_its_own_rules(level):
    assert choices(position("8H 8C JD", "AS KS", top="10H", rules="wild=J,skip=8"), level) == {"8H"}


def test_normal_and_expert_save_the_wild_of_the_rules_in_force():
    for level in (Level.NORMAL, Level.EXPERT):
        assert choices(position("8H JH 3C", "AS", top="7H", rules="wild=J"), level) == {"8H"}
        countdown = position("8H 5H 3C", "AS", top="7H", rules="countdown", counts=(5, 8))
        assert choices(countdown, level) == {"8H"}


@pytest.mark.parametrize("level", Level)
def test_every_level_runs_out_by_playing_again_and_with_several_of_a_rank(level):
    deal = position("7H 7C 3H 3S 3D", "AS", "AD", top="7D", rules="again=7,multi")
    assert choices(deal, level) == {"7C"}


@pytest.mark.parametrize("level", Level)
def test_every_level_goes_out_with_a_pair_and_no_call(level):
    assert choices(position("5H 5S", "AS", top="7H", rules="black-jack"), level) == {"5H"}


@pytest.mark.parametrize("level", [Level.NORMAL, Level.EXPERT, Level.MASTER])
def test_a_call_in_mid_turn_is_not_forgotten(level):
    deal = played(position("5H 5S AC", "KS", top="7H", rules="black-jack"), "5H")
    assert choices(deal, level) == {"call"}


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("rules", "attack", "answer"), [("black-jack", "JS", "JH"), ("pesten", "JK>S", "2H")]
)
def test_every_level_answers_a_big_debt_from_a_player_about_to_go_out(level, rules, attack, answer):
    deal = position(f"{attack[:2]} 9C", f"{answer} 3H 4D 6C", top="7S", rules=rules)
    assert choices(played(deal, f"call {attack}"), level) == {answer}


def test_expert_prefers_several_cards_and_ends_them_in_its_longest_suit():
    deal = position("5H 5S 5C KH 3S 4S", "AS 2S 6S 9S", top="7H", multi=True)
    assert choices(deal, Level.EXPERT) == {"5H"}
    assert choices(played(deal, "5H"), Level.EXPERT) == {"5C"}


@pytest.mark.parametrize("level", [Level.NORMAL, Level.EXPERT])
def test_a_joker_is_saved_like_any_wild(level):
    assert choices(position("JK 3H 4C", "AS 2S 3S 4S", top="7H", jokers=True), level) == {"3H"}


@pytest.mark.parametrize(
    ("hand", "moves", "choice"),
    [
        ("8S 7S 3H KH", "", "7S"),
        ("8S 3D 4C 5C", "", "8S>C"),
        ("3D 4C", "", "draw"),
        ("3D 4C", "draw", "9H"),
    ],
)
def test_the_beginner_plays_the_first_card_that_fits_and_wilds_last(hand, moves, choice):
    deal = played(position(hand, "AS", top="7H", stock="9H 2C"), moves)
    assert str(decide(deal.view(0), beginner, Random(0))) == choice


def test_easy_forgets_about_one_call_in_four():
    view, rng = position("3H 4C", "AS", top="7H", call=True).view(0), Random(0)
    moves = [str(choose(view, Level.EASY, rng)) for _ in range(1000)]
    assert set(moves) == {"call", "3H"}
    assert 210 < moves.count("3H") < 290


def test_master_does_not_draw_by_choice_with_a_big_hand():
    big = " ".join(f"{rank}{suit}" for suit in "HC" for rank in "A2345679JQK").split()
    assert Move.parse("draw") in candidates(position(" ".join(big[:5]), "AS", top="10H").view(0))
    full = position(" ".join(big[:HOARD_BELOW]), "AS", top="10H")
    assert Move.parse("draw") not in candidates(full.view(0))


@pytest.mark.parametrize(
    ("challenger", "field", "seats", "deals", "least"),
    [
        (normal, easy, 2, 2000, 0.515),
        (textbook, normal, 2, 600, 0.52),
        (expert, normal, 2, 600, 0.60),
        (master, textbook, 2, 300, 0.68),
        (master, expert, 2, 300, 0.53),
        (master, beginner, 2, 100, 0.65),
        (master, textbook, 4, 200, 0.26),
    ],
)
def test_the_ladder_holds(challenger, field, seats, deals, least):
    """A seeded guard against a broken level. docs/computer-players.md has the real figures."""
    contest = Contest(challenger, field, Rules(), seats, seed=1)
    verdict = Verdict.of([contest.pairing(number) for number in range(deals)])
    assert verdict.win_rate >= least
    assert verdict.median_turns <= 45


@pytest.mark.parametrize(
    ("name", "games"),
    [
        *((name, 30) for name in ("action", "mau-mau", "switch", "party", "pesten", "huit")),
        ("black-jack", 60),
        ("countdown=4", 8),
    ],
)
def test_master_beats_normal_in_the_other_sets(name, games):
    """A short seeded guard, like the ladder above."""
    contest = Contest(master, normal, Rules.parse(name), seats=2, seed=1)
    assert Verdict.of([contest.pairing(number) for number in range(games)]).win_rate >= 0.65
