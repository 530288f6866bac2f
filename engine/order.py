"""The order of play, and the cards that change it."""

from typing import NamedTuple

from engine.cards import Card
from engine.powers import Power
from engine.rules import Rules


class Order(NamedTuple):
    """Where play goes at the end of a turn."""

    direction: int  # 1 to the left, -1 to the right
    neighbour: int  # who sits next in that direction, and so takes the card's effect
    turn: int  # who moves next


def effect_of(card: Card, rules: Rules, seats: int, owed: int) -> Power | None:
    """The power that takes effect when the card is played, unless it is a hand's last."""
    match power := rules.power_of(card):
        case Power.WILD:
            return None
        case Power.REVERSE if seats == 2:
            return None
        case Power.CANCEL if not owed:
            return None
    return power


def debt_after(effect: Power | None, owed: int) -> int:
    """What the next player owes after a turn with this effect, by a player who owed `owed`."""
    return owed + effect.draws if effect and effect.draws else 0


def order_after(seat: int, effect: Power | None, direction: int, seats: int) -> Order:
    """The order once `seat` has ended a turn with this effect."""
    if effect is Power.REVERSE:
        direction = -direction
    neighbour = (seat + direction) % seats
    if effect is Power.AGAIN:
        return Order(direction, neighbour, seat)
    turn = (neighbour + direction) % seats if effect is Power.SKIP else neighbour
    return Order(direction, neighbour, turn)
