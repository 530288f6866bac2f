"""The house rules, and the sizes of table, deck and hand that go with them."""

from dataclasses import dataclass, replace
from enum import Enum

from engine.cards import DECK, Cards

SEATS = range(2, 17)
HAND_SIZES = range(3, 11)
TARGETS = range(50, 1001)
USUAL_TARGET = 200
SMALLEST_STOCK = 10
STALEMATE_TURNS = 1000

# The house rules that are simply on or off, by their field in `Rules`.
SWITCHES = ("must_play", "queens_skip", "twos_draw", "aces_reverse")


class DrawRule(Enum):
    ONE_THEN_PLAY = "one"
    ONE_THEN_PASS = "pass"
    UNTIL_PLAYABLE = "until"


def deck_for(seats: int) -> Cards:
    return DECK * 2 if seats >= 6 else DECK


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the standard game. A `target` makes it a match."""

    draw: DrawRule = DrawRule.ONE_THEN_PLAY
    must_play: bool = False
    queens_skip: bool = False
    twos_draw: bool = False
    aces_reverse: bool = False
    hand_size: int | None = None
    target: int | None = None

    def __post_init__(self) -> None:
        for name, allowed in (("hand_size", HAND_SIZES), ("target", TARGETS)):
            value = getattr(self, name)
            if value is not None and value not in allowed:
                raise ValueError(f"{name} must be {allowed[0]} to {allowed[-1]}, not {value!r}")

    def cards_each(self, seats: int) -> int:
        return self.hand_size or (7 if seats == 2 else 5)

    def can_deal(self, seats: int) -> bool:
        """Whether a stock worth drawing from is left after the hands and the upturned card."""
        return len(deck_for(seats)) - seats * self.cards_each(seats) - 1 >= SMALLEST_STOCK

    def is_practice(self, seats: int) -> bool:
        return self.cards_each(seats) != STANDARD.cards_each(seats)

    def is_standard(self, seats: int) -> bool:
        """Whether each deal is played by the standard rules, in a match or not."""
        return (
            not self.is_practice(seats) and replace(self, hand_size=None, target=None) == STANDARD
        )

    @property
    def notation(self) -> str:
        """Like `until,queens_skip,hand=4,to=200`; the standard game is `one`."""
        words = [self.draw.value, *(name for name in SWITCHES if getattr(self, name))]
        if self.hand_size:
            words.append(f"hand={self.hand_size}")
        if self.target:
            words.append(f"to={self.target}")
        return ",".join(words)

    @staticmethod
    def parse(notation: str) -> "Rules":
        rules = STANDARD
        for word in notation.split(","):
            match word.strip().partition("="):
                case ("hand", "=", size):
                    rules = replace(rules, hand_size=int(size))
                case ("to", "=", target):
                    rules = replace(rules, target=int(target))
                case (name, "", "") if name in SWITCHES:
                    rules = replace(rules, **{name: True})  # type: ignore[arg-type]
                case (name, "", "") if name in {rule.value for rule in DrawRule}:
                    rules = replace(rules, draw=DrawRule(name))
                case _:
                    raise ValueError(f"{word!r} is not a rule")
        return rules


STANDARD = Rules()
