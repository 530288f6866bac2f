"""Deals written in card notation."""

from collections import Counter
from dataclasses import replace
from itertools import zip_longest

from engine import Card, Deal, Move, Rules
from engine.rules import STANDARD


def cards(notation):
    return tuple(map(Card.parse, notation.split()))


def rest_of_deck(seats, used, rules=STANDARD):
    left = Counter(rules.deck(seats))
    left.subtract(used)
    assert min(left.values()) >= 0, "the deck has not that many of a card"
    return tuple(left.elements())


def relaid(deal, suit=None, **changes):
    """The deal with its cards moved by hand. A `suit` other than the top card's is named."""
    deal = deal._replace(**changes)
    return deal if suit is None else deal._replace(named=None if suit is deal.top.suit else suit)


def position(*hands, top, stock=None, under="", rules="classic", counts=None, **fields):
    """Seat 0 to move. Without a `stock`, all the other cards are in it.

    `rules` is in notation, and `fields` of `Rules` go on top of it.
    """
    rules = replace(Rules.parse(rules), **fields)
    seats = len(hands)
    held = tuple(tuple(sorted(cards(hand))) for hand in hands)
    discard = cards(f"{under} {top}")
    others = rest_of_deck(seats, sum(held, discard), rules) if stock is None else cards(stock)
    deal = Deal.start(rules, seats, bytes(32), dealer=seats - 1, counts=counts)
    return relaid(deal, hands=held, stock=others, discard=discard)


def stacked_deck(hands, top, stock, rules=STANDARD):
    """The order that deals these hands from seat 0, then `top`, then `stock` before the rest."""
    dealt = [card for round_ in zip_longest(*map(cards, hands)) for card in round_ if card]
    order = (*dealt, *cards(f"{top} {stock}"))
    return order + rest_of_deck(len(hands), order, rules)


def played(deal, moves):
    for move in moves.split():
        deal = deal.after(Move.parse(move))
    return deal


def legal(deal):
    return set(map(str, deal.legal_moves()))
