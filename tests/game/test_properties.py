"""What holds in every deal, under every combination of rules and at every size of table."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine import Deal, IllegalMove, Move, Rules
from engine.ai import Level, choose
from engine.moves import DRAW, LAST_PLAY, PASS, PLAYS
from engine.rules import HAND_SIZES, SEATS, deck_for
from tests.support.rules import EVERY_COMBINATION
from tests.support.stacking import played, position, relaid

EVERY_MOVE = sorted({DRAW, PASS, *LAST_PLAY.values(), *sum(PLAYS.values(), ())}, key=str)


def playout(deal, rng):
    """Every position of a random deal, with the move made. Draws by choice cause reshuffles."""
    while not deal.over:
        moves = deal.legal_moves()
        move = rng.choice(moves) if rng.random() < 0.3 else moves[0]
        yield deal, move
        deal = deal.after(move)
    yield deal, None


def with_hidden_cards_rearranged(deal, seat, rng):
    hidden = [
        *deal.stock,
        *(card for n, hand in enumerate(deal.hands) if n != seat for card in hand),
    ]
    rng.shuffle(hidden)
    hands = tuple(
        hand if n == seat else tuple(sorted(hidden.pop() for _ in hand))
        for n, hand in enumerate(deal.hands)
    )
    return relaid(
        deal,
        hands=hands,
        stock=tuple(hidden),
        seed=rng.randbytes(32),
        received=tuple(
            own if n == seat else hands[n][: len(own)] for n, own in enumerate(deal.received)
        ),
        before_draw=deal.before_draw and with_hidden_cards_rearranged(deal.before_draw, seat, rng),
    )


def check_a_deal(rules, seats, rng):
    start = (rules, seats, rng.randbytes(32), rng.randrange(seats))
    deck = Counter(deck_for(seats))
    log = []
    for deal, move in playout(Deal.start(*start), rng):
        assert Counter(sum(deal.hands, deal.stock + deal.discard)) == deck
        legal = deal.legal_moves()
        assert len(set(legal)) == len(legal)
        assert bool(legal) != deal.over
        if deal.over or rng.random() < 0.1:
            for candidate in EVERY_MOVE:
                try:
                    deal.after(candidate)
                except IllegalMove:
                    assert candidate not in legal
                else:
                    assert candidate in legal
            for seat in {deal.turn, rng.randrange(seats), None}:
                assert with_hidden_cards_rearranged(deal, seat, rng).view(seat) == deal.view(seat)
        if move == DRAW and (drawn := deal.after(DRAW)).history == deal.history:
            other = (deal.turn + 1) % seats
            assert drawn.view(other) == deal.view(other)
        log += [str(move)] if move else []
    assert played(Deal.start(*start), " ".join(log)) == deal


@pytest.mark.parametrize("rules", EVERY_COMBINATION, ids=lambda rules: rules.notation)
def test_every_size_of_table(rules):
    assert Rules.parse(rules.notation) == rules
    for seats in SEATS:
        check_a_deal(rules, seats, Random(f"{rules} {seats}"))


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(*map(st.sampled_from, (EVERY_COMBINATION, HAND_SIZES, SEATS)), st.integers())
def test_any_hand_size(rules, hand_size, seats, seed):
    rules = replace(rules, hand_size=hand_size)
    assume(rules.can_deal(seats))
    check_a_deal(rules, seats, Random(seed))


def test_a_kept_card_looks_like_one_that_did_not_fit():
    kept = played(position("3C", "AS", top="7H", stock="9H 2C"), "draw pass")
    misfit = played(position("3C", "AS", top="7H", stock="9C 2C"), "draw")
    assert kept.view(1) == misfit.view(1)
    assert kept.view(0) != misfit.view(0)


def test_notation_round_trips():
    assert [Move.parse(str(move)) for move in EVERY_MOVE] == EVERY_MOVE


@pytest.mark.parametrize("level", Level)
def test_every_level_plays_every_combination_legally(level):
    rng = Random(level.name)
    for number, rules in enumerate(EVERY_COMBINATION):
        for seats in (2, SEATS[number % len(SEATS)]):
            deal = Deal.start(rules, seats, rng.randbytes(32), 0)
            while not deal.over:
                deal = deal.after(choose(deal.view(deal.turn), level, rng))
            assert deal.winner is not None
