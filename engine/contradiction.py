"""The error for rules that cannot hold together, and the checks of the powers that raise it."""

from enum import Enum

from engine.cards import JOKER, Card, Cards, Rank
from engine.powers import Holder, Power, Powers


class Cause(Enum):
    """Each value is the message for logs and the command line. Screens word their own."""

    NO_WILD = "one rank must be wild"
    ONE_WILD_RANK = "the wild is one whole rank"
    SHARED_RANK = "a rank cannot have two powers"
    SHARED_CARD = "a card cannot have two powers"
    MISSING_RANK = "the short deck has no such rank"
    MISSING_CARD = "the short deck has no such card"
    NO_JOKERS = "the deck has no jokers"
    JOKER_POWER = "a joker can have only a draw power"
    TARGET_AND_DEALS = "a match has a target or a number of deals, not both"
    COUNTDOWN_COMBINED = "countdown combines only with a draw rule and must_play"


class Contradiction(ValueError):
    """`holder` is the rank or card at fault, where there is one, and `powers` are all it has.

    The powers are in the order of `Power`, so the wild comes first.
    """

    def __init__(
        self, cause: Cause, holder: Holder | None = None, powers: tuple[Power, ...] = ()
    ) -> None:
        super().__init__(cause, holder, powers)
        self.cause = cause
        self.holder = holder
        self.powers = powers

    @property
    def rank(self) -> Rank | None:
        """The rank at fault, or that of the card at fault."""
        return self.holder.rank if isinstance(self.holder, Card) else self.holder

    def __str__(self) -> str:
        if self.holder is None:
            return self.cause.value
        words = ", ".join(
            f"{power.value}={self.rank if power is Power.WILD else self.holder}"
            for power in self.powers
        )
        return f"{self.cause.value} ({words})"


def check_powers(powers: Powers, deck: Cards) -> None:
    wilds = powers.holders(Power.WILD)
    if len(wilds) > 1 or any(isinstance(wild, Card) for wild in wilds):
        raise Contradiction(Cause.ONE_WILD_RANK)
    for holder in powers.holders(*Power):
        given = tuple(power for power in Power if (power, holder) in powers.given)
        if isinstance(holder, Rank):
            _check_rank(holder, given, deck)
        else:
            _check_card(holder, (Power.WILD, *given) if holder.rank in wilds else given, deck)


def _check_rank(rank: Rank, powers: tuple[Power, ...], deck: Cards) -> None:
    if len(powers) > 1:
        raise Contradiction(Cause.SHARED_RANK, rank, powers)
    if all(card.rank is not rank for card in deck):
        raise Contradiction(Cause.MISSING_RANK, rank, powers)


def _check_card(card: Card, powers: tuple[Power, ...], deck: Cards) -> None:
    if card == JOKER and not all(power.draws for power in powers):
        raise Contradiction(Cause.JOKER_POWER, card, powers)
    if len(powers) > 1:
        raise Contradiction(Cause.SHARED_CARD, card, powers)
    if card not in deck:
        raise Contradiction(Cause.NO_JOKERS if card == JOKER else Cause.MISSING_CARD, card, powers)
