"""Which moves the rules allow. Everything else learns that from `Deal.legal_moves()`."""

from engine.cards import DECK, SUITS, TWO, Card, Cards, Rank, Suit
from engine.moves import DRAW, LAST_PLAY, PASS, PLAYS, Move
from engine.rules import Rules

# By the active suit, then the top card's rank.
FITTING = {
    suit: {rank: frozenset(card for card in DECK if card.matches(suit, rank)) for rank in Rank}
    for suit in SUITS
}
_TWOS = frozenset(card for card in DECK if card.rank is TWO)
_DRAW = (DRAW,)


def opening_moves(
    rules: Rules, hand: Cards, stock: Cards, discard: Cards, suit: Suit, debt: int
) -> tuple[Move, ...]:
    """The ways to begin a turn: plays in the hand's order, with twins as one, then the rest."""
    fitting = _TWOS if debt else FITTING[suit][discard[-1].rank]
    plays: tuple[Move, ...] = ()
    previous = None
    for card in hand:
        if card in fitting and card != previous:
            plays += PLAYS[card] if len(hand) > 1 else (LAST_PLAY[card],)
            previous = card

    if debt:
        return plays + _DRAW
    if not stock and len(discard) == 1:
        return plays or (PASS,)
    return plays if plays and rules.must_play else plays + _DRAW


def moves_after_drawing(rules: Rules, fitting_card: Card) -> tuple[Move, ...]:
    plays = PLAYS[fitting_card]
    return plays if rules.must_play else (*plays, PASS)
