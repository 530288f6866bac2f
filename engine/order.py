"""The order of play, and the cards that change it."""

from enum import Enum, auto
from typing import NamedTuple

from engine.cards import Card
from engine.powers import Power
from engine.rules import Rules


class Effect(Enum):
    """What a card did to the other players."""

    SKIP = auto()
    DEBT = auto()
    REVERSE = auto()


class Order(NamedTuple):
    """Where play goes at the end of a turn."""

    direction: int  # 1 to the left, -1 to the right
    neighbour: int  # who sits next in that direction, and so takes the card's effect
    turn: int  # who moves next


def effect_of(card: Card, rules: Rules, seats: int) -> Effect | None:
    """What the card does to the others, unless it is the last of a hand."""
    match rules.power_of(card.rank):
        case Power.SKIP:
            return Effect.SKIP
        case Power.DRAW_TWO:
            return Effect.DEBT
        case Power.REVERSE if seats > 2:
            return Effect.REVERSE
        case _:
            return None


def order_after(seat: int, effect: Effect | None, direction: int, seats: int) -> Order:
    """The order once `seat` has ended a turn with this effect."""
    if effect is Effect.REVERSE:
        direction = -direction
    neighbour = (seat + direction) % seats
    turn = (neighbour + direction) % seats if effect is Effect.SKIP else neighbour
    return Order(direction, neighbour, turn)
