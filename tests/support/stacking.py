"""Deals written in card notation."""

from collections import Counter

from engine import Card, Deal, Move, Rules
from engine.rules import deck_for


def cards(notation):
    return tuple(map(Card.parse, notation.split()))


def rest_of_deck(seats, used):
    left = Counter(deck_for(seats))
    left.subtract(used)
    assert min(left.values()) >= 0, "the deck has not that many of a card"
    return tuple(left.elements())


def relaid(deal, **changes):
    """The deal with its cards moved by hand."""
    return deal._replace(**changes)


def position(*hands, top, stock=None, under="", **rules):
    """Seat 0 to move. Without a `stock`, all the other cards are in it."""
    held = tuple(tuple(sorted(cards(hand))) for hand in hands)
    discard = cards(f"{under} {top}")
    others = rest_of_deck(len(hands), sum(held, discard)) if stock is None else cards(stock)
    deal = Deal.start(Rules(**rules), len(hands), bytes(32), dealer=len(hands) - 1)
    return relaid(deal, hands=held, stock=others, discard=discard, suit=discard[-1].suit)


def stacked_deck(hands, top, stock):
    """The order that deals these hands from seat 0, then `top`, then `stock` before the rest."""
    dealt = [card for round_ in zip(*map(cards, hands), strict=True) for card in round_]
    order = (*dealt, *cards(f"{top} {stock}"))
    return order + rest_of_deck(len(hands), order)


def played(deal, moves):
    for move in moves.split():
        deal = deal.after(Move.parse(move))
    return deal


def legal(deal):
    return set(map(str, deal.legal_moves()))
