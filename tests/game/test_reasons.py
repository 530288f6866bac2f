"""Every reason that the coach gives is checked by making both moves on the real deal.

The checks count cards and ask the engine, and share no code with the search for reasons.
"""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from engine import JOKER, Move, Power, Rules, Suit
from engine.ai import Level, choose, reasons
from engine.ai.coach import MARGIN, advise, review
from engine.ai.explain import reason_for
from engine.ai.features import describe
from engine.ai.levels import without_call
from engine.ai.master import shipped_network
from engine.moves import CALL, DRAW, PASS
from tests.support.rules import NAMED_SETS, random_deal, random_rules
from tests.support.stacking import cards, played, position, relaid


class Branch:
    """What comes of a move, but for any card that it draws."""

    def __init__(self, deal, move):
        self.move, self.seat, self.wild = move, deal.turn, deal.view(deal.turn).wild
        if move.card and CALL in deal.legal_moves():
            deal = deal.after(CALL)
        self.deal = deal.after(move)
        self.goes_on = bool(self.deal.laid)
        if self.deal.before_turn and not self.goes_on:
            free_to_keep = replace(deal.rules, must_play=False)
            self.deal = relaid(self.deal, rules=free_to_keep).after(PASS)
        self.hand = list(deal.hands[self.seat])
        if move.card:
            self.hand.remove(move.card)
        hidden = Counter(sum((h for n, h in enumerate(deal.hands) if n != self.seat), deal.stock))
        # Twins count once, but a deck has two jokers.
        self.unseen = [*hidden, *[JOKER] * (hidden[JOKER] > 1)]
        self.effect = None if self.goes_on else self.deal.history[-1].effect

    def held(self, suit):
        return sum(card.suit is suit and card.rank is not self.wild for card in self.hand)

    def seen(self, suit):
        return sum(card.suit is suit for card in self.hand)

    def answers(self):
        return sum(map(self.deal.view(self.deal.turn).fits, self.unseen))


def most_cards_in_this_turn(deal, move):
    deal = deal.after(move)
    if not deal.laid:
        return int(move.card is not None)
    return 1 + most_cards_in_this_turn(deal, deal.legal_moves()[0])


def can_go_out(deal, seat):
    if deal.over or deal.turn != seat:
        return deal.winner == seat
    moves = [move for move in deal.legal_moves() if move.card or move == CALL]
    return any(can_go_out(deal.after(move), seat) for move in moves)


def check_against(deal, reason, move, instead_of):
    assert instead_of != move
    seat, view = deal.turn, deal.view(deal.turn)
    ours, other = Branch(deal, move), Branch(deal, instead_of)
    follower = ours.deal.turn
    if ours.goes_on or other.goes_on:
        certain = reasons.GoesOut | reasons.PlaysSeveral | reasons.KeepsPower
        assert isinstance(reason, certain)
    match reason:
        case reasons.GoesOut(count):
            assert count == len(view.hand)
            assert can_go_out(ours.deal, seat)
        case reasons.PlaysSeveral(count):
            assert most_cards_in_this_turn(deal, move) == count > 1
            assert most_cards_in_this_turn(deal, other.move) < count
        case reasons.GoesAgain():
            assert ours.effect is Power.AGAIN
            assert follower == seat != other.deal.turn
        case reasons.CancelsDebt(count):
            assert (count, ours.deal.debt, other.move) == (deal.debt, 0, DRAW)
            assert count > 0
        case reasons.Attacks(effect, target, count):
            assert effect is ours.effect is not other.effect
            assert target == (seat + deal.direction) % len(deal.hands)
            assert count == len(deal.hands[target])
            assert (follower == target) == (effect.draws > 0)
        case reasons.KeepsPower(card, power):
            assert card == other.move.card
            kept, spent = (branch.hand.count(card) for branch in (ours, other))
            assert kept > spent
            idle = power is Power.WILD or (power is Power.CANCEL and not deal.debt)
            assert other.goes_on or other.effect is (None if idle else power)
            assert (power is Power.WILD or card == JOKER) == (other.move.named is not None)
        case reasons.DrewOnSuit(drawer, suit):
            assert drawer == follower != seat
            assert suit is ours.deal.suit is not other.deal.suit
            lately = [turn for turn in deal.history if turn.seat == drawer][-3:]
            assert any(turn.drew and turn.suit is suit and not turn.owed for turn in lately)
        case reasons.NamedSuit(namer, suit):
            assert namer == other.deal.turn != seat
            assert suit is other.deal.suit is not ours.deal.suit
            assert suit in [turn.named for turn in deal.history if turn.seat == namer][-3:]
        case reasons.ReadAsStuck(stuck):
            assert stuck == follower == other.deal.turn != seat
            assert ours.answers() < other.answers() or any(
                turn.drew or not turn.cards for turn in deal.history if turn.seat == stuck
            )
        case reasons.DrewOnTop(drawer):
            theirs = [turn for turn in deal.history if turn.seat == drawer][-1]
            assert drawer == follower
            assert (theirs.drew > 0, theirs.card, theirs.owed) == (True, None, 0)
            assert theirs.top == ours.deal.top
            assert other.move.card
        case reasons.LongerSuit(suit, held, other_suit, other_held):
            assert (suit, other_suit) == (ours.deal.suit, other.deal.suit)
            assert ours.seen(suit) == held > other_held == other.seen(other_suit)
        case reasons.LongestSuit(suit):
            assert suit is move.named
            assert all(ours.seen(suit) > ours.seen(each) for each in Suit if each is not suit)
        case reasons.KeepsLink(card, partner):
            assert card == other.move.card
            assert {card, partner} <= set(ours.hand)
            assert card.rank is partner.rank is not view.wild
            assert card.suit is not partner.suit
        case reasons.HarderToFollow(stuck, top, other_top):
            assert stuck == follower == other.deal.turn != seat
            assert [top, other_top] == [
                each.deal.top if each.deal.named is None else each.deal.named
                for each in (ours, other)
            ]
            assert ours.answers() < other.answers()
        case reasons.BuildsSuit(suit):
            assert (move.card, bool(other.move.card), deal.debt) == (None, True, 0)
            held = ours.held(suit)
            assert ours.seen(suit) == max(map(ours.seen, Suit)) > 1
            assert min(len(h) for n, h in enumerate(deal.hands) if n != seat) > 2
            more = any(card.suit is suit and card.rank is not view.wild for card in ours.unseen)
            assert other.held(suit) < held or (move == DRAW and more)
        case _:
            pytest.fail(f"{reason} has no check")


def advice_given():
    """Each hint and review item of seat 0, with its position, over seeded deals."""
    rng = Random(0)
    hints, slips = [], []
    for_rare_reasons = [Rules.parse("call,draw5=2+3,cancel=J+Q+K")] * 24
    for rules in NAMED_SETS * 14 + [random_rules(rng, 6) for _ in range(40)] + for_rare_reasons:
        deal = random_deal(rules, rng.choice((2, 2, 2, 3, 6)) if rules.can_deal(5) else 2, rng)
        level, faced = rng.choice([Level.EASY, Level.EXPERT]), []
        while not deal.over:
            move = choose(deal.view(deal.turn), level, rng)
            if deal.turn == 0:
                faced.append((deal, move))
            deal = deal.after(move)
        hints += [(deal, advise(deal.view(0))) for deal, _ in faced]
        for slip in review((deal.view(0), move, True) for deal, move in faced).slips:
            slips.append((faced[slip.place][0], slip))
    return hints, slips


def test_hints_and_reviews_of_whole_deals():
    """It is one test, so that only one worker plays the deals."""
    hints, slips = advice_given()
    sortings = [
        (deal, s) for deal, advice in hints for s in (advice.choices, *advice.suits.values())
    ]
    every_reason_is_true_of_its_position(sortings, slips)
    a_hint_sorts_every_choice_once_and_never_forgets_the_call(hints)
    only_what_is_five_points_behind_is_clearly_worse(sortings)
    a_hint_is_experts_move_unless_masters_is_better_by_the_margin(hints)


def every_reason_is_true_of_its_position(sortings, slips):
    claims = [(deal, s.advised, worse) for deal, s in sortings for worse in s.worse]
    for deal, slip in slips:
        if slip.played.reason == reasons.LastCard():
            assert slip.better.move == CALL and deal.after(slip.played.move).history[-1].penalty
        elif slip.played.move != CALL:
            claims.append((deal, slip.better.choices.advised, slip.played))
    for deal, advised, worse in claims:
        if worse.reason:
            assert not (deal.debt and advised == DRAW)
            check_against(deal, worse.reason, advised, worse.move)
    seen = Counter(type(worse.reason) for _, _, worse in claims)
    assert {*get_args(reasons.Reason)} - {*seen} <= {reasons.LastCard, reasons.CancelsDebt}, seen


def a_hint_sorts_every_choice_once_and_never_forgets_the_call(hints):
    for deal, advice in hints:
        legal, choices = [move for move in deal.legal_moves() if move != CALL], advice.choices
        listed = [choices.advised, *choices.as_good, *(worse.move for worse in choices.worse)]
        assert Counter(m.card or m for m in listed) == Counter({m.card or m for m in legal})
        assert advice.suits.keys() == {move.card for move in legal if move.named is not None}
        if advice.move.card and CALL in deal.legal_moves():
            assert deal.after(advice.move).laid


def only_what_is_five_points_behind_is_clearly_worse(sortings):
    gaps = [s.chance - worse.chance for _, s in sortings if s.chance for worse in s.worse]
    assert 0.05 <= min(gaps) < 0.051


def a_hint_is_experts_move_unless_masters_is_better_by_the_margin(hints):
    departures = 0
    for deal, advice in hints:
        view = without_call(deal.view(0))
        experts, advised = choose(view, Level.EXPERT, None), advice.choices.advised
        if advised != experts:
            ours, theirs = shipped_network().chances(describe(view, [advised, experts]))
            assert advised == choose(view, Level.MASTER, None) and ours - theirs > MARGIN - 1e-4
            departures += 1
    assert departures > 50


def why(deal, move, other):
    return reason_for(deal.view(deal.turn), Move.parse(move), Move.parse(other))


def test_the_wild_to_keep_is_the_players_own():
    deal = position("5S 8H 2C", "KS QS JS", top="9H", rules="countdown", counts=(5, 8))
    assert why(deal, "8H", "5S>C") == reasons.KeepsPower(*cards("5S"), Power.WILD)


def test_a_draw_on_a_suit_is_forgotten_once_they_play_that_suit():
    deal = position("3H 4H 5H 5C 6C", "KS QS", top="9H", stock="2D JH 2S")
    drew = played(deal, "3H draw")
    assert why(played(drew, "5H draw pass"), "draw", "5C") == reasons.DrewOnSuit(1, Suit.HEARTS)
    followed = played(drew, "4H draw JH 5H")._replace(turn=0)
    assert not isinstance(why(followed, "draw", "5C"), reasons.DrewOnSuit)


def test_a_count_of_a_suit_includes_its_wild():
    deal = position("3S 5S 6S 8S 3H 9C QC", "KD QD JD", top="5C")
    assert why(deal, "5S", "9C") == reasons.LongerSuit(Suit.SPADES, 3, Suit.CLUBS, 1)


def test_no_reason_is_invented_between_two_alike_cards():
    assert why(position("3H 4H 9C", "AS 2S", top="7H"), "3H", "4H") is None


def test_cancelling_a_debt_is_a_reason_and_keeping_the_card_is_none_for_taking_it():
    deal = position("JS 3C 4C", "JH 4D 5D", top="2S", rules="black-jack")
    owing = played(deal, "JS")
    assert why(owing, "JH", "draw") == reasons.CancelsDebt(5)
    check_against(owing, reasons.CancelsDebt(5), Move.parse("JH"), DRAW)
    assert why(owing, "draw", "JH") is None
