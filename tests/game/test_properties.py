"""What holds in every deal, under random rules and at every size of table."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import IllegalMove, Move, Rules
from engine.ai import Level, choose
from engine.moves import CALL, DRAW, EVERY_MOVE
from engine.rules import SEATS
from tests.support.rules import NAMED_SETS, random_deal, random_rules, rule_sets
from tests.support.stacking import played, position, relaid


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

    def rearranged(per_seat):
        return tuple(own if n == seat else hands[n][: len(own)] for n, own in enumerate(per_seat))

    return relaid(
        deal,
        hands=hands,
        stock=tuple(hidden),
        seed=rng.randbytes(32),
        received=rearranged(deal.received),
        penalty_cards=rearranged(deal.penalty_cards),
        before_turn=deal.before_turn and with_hidden_cards_rearranged(deal.before_turn, seat, rng),
    )


def check_only_legal_moves_are_taken(deal):
    legal = deal.legal_moves()
    for move in EVERY_MOVE:
        try:
            deal.after(move)
        except IllegalMove:
            assert move not in legal
        else:
            assert move in legal


def check_what_a_move_shows(deal, move):
    seat, later = deal.turn, deal.after(move)
    assert later.view(seat).step > deal.view(seat).step
    if later.history == deal.history:
        assert move in (DRAW, CALL) or (deal.rules.multi and move.card)
        other = (seat + 1) % len(deal.hands)
        assert later.view(other) == deal.view(other)
        return
    turn, view = later.history[-1], later.view(seat)
    before = deal.before_turn or deal
    assert (turn.top, turn.suit, turn.owed) == (before.top, before.suit, before.debt)
    assert (turn.drew, turn.penalty) == (len(view.received), len(view.penalty_cards))
    gained = Counter(before.hands[seat] + view.received + view.penalty_cards)
    assert Counter(view.hand) == gained - Counter(turn.cards)
    assert turn.reshuffled == (later.reshuffle != before.reshuffle)


def check_a_deal(rules, seats, rng):
    opening = random_deal(rules, seats, rng)
    deck = Counter(rules.deck(seats))
    log = []
    for deal, move in playout(opening, rng):
        assert Counter(sum(deal.hands, deal.stock + deal.discard)) == deck
        legal = deal.legal_moves()
        assert len(set(legal)) == len(legal)
        assert bool(legal) != deal.over
        if not (deal.over or (view := deal.view(deal.turn)).deciding):
            assert {move.card for move in legal if move.card} == set(filter(view.fits, view.hand))
        if deal.over or rng.random() < 0.05:
            check_only_legal_moves_are_taken(deal)
            for seat in {deal.turn, rng.randrange(seats), None}:
                assert with_hidden_cards_rearranged(deal, seat, rng).view(seat) == deal.view(seat)
        if move:
            check_what_a_move_shows(deal, move)
            log.append(str(move))
    assert played(opening, " ".join(log)) == deal


@pytest.mark.parametrize("rules", NAMED_SETS, ids=lambda rules: rules.notation)
def test_every_named_set_at_small_and_large_tables(rules):
    for seats in filter(rules.can_deal, (2, 3, 4, 5, 6, 10, 16)):
        check_a_deal(rules, seats, Random(f"{rules.notation} {seats}"))


@settings(derandomize=True, deadline=None, database=None, max_examples=80)
@given(st.data(), st.just(2) | st.sampled_from(SEATS), st.integers())
def test_any_rules(data, seats, seed):
    rules = data.draw(rule_sets(seats))
    assert Rules.parse(rules.notation) == rules
    check_a_deal(rules, seats, Random(seed))


def test_a_kept_card_looks_like_one_that_did_not_fit():
    kept = played(position("3C", "AS", top="7H", stock="9H 2C"), "draw pass")
    misfit = played(position("3C", "AS", top="7H", stock="9C 2C"), "draw")
    assert kept.view(1) == misfit.view(1)
    assert kept.view(0) != misfit.view(0)


def test_notation_round_trips():
    assert tuple(Move.parse(str(move)) for move in EVERY_MOVE) == EVERY_MOVE


@pytest.mark.parametrize("level", Level)
def test_every_level_plays_any_rules_legally(level):
    rng = Random(level.name)
    tables = [(rules, seats) for rules in NAMED_SETS for seats in (2, 3, 6)]
    tables += [(random_rules(rng, seats), seats) for seats in (*SEATS, *[2] * 15)]
    for rules, seats in tables:
        deal = random_deal(rules, seats, rng)
        while not deal.over:
            deal = deal.after(choose(deal.view(deal.turn), level, rng))
        assert deal.winner is not None
        assert level is Level.EASY or not any(turn.penalty for turn in deal.history)
