"""The house rules, their notation, and the sizes of table, deck and hand that go with them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import Any

from engine.cards import DECK, SHORT_DECK, Card, Cards, Rank, value_of
from engine.contradiction import Cause, Contradiction
from engine.powers import Power

SEATS = range(2, 17)
HAND_SIZES = range(3, 11)
TARGETS = range(50, 1001)
MATCH_DEALS = range(2, 10)
COUNTDOWNS = range(3, 9)
USUAL_TARGET = 200
FULL_COUNTDOWN = 8
SMALLEST_STOCK = 10
STALEMATE_TURNS = 1000

# The switches that give a power to a fixed rank.
_POWER_SWITCHES = {
    "queens_skip": (Power.SKIP, Rank.QUEEN),
    "twos_draw": (Power.DRAW_TWO, Rank.TWO),
    "aces_reverse": (Power.REVERSE, Rank.ACE),
}
_STANDARD_WILD = (Power.WILD, Rank.EIGHT)

# The rules that are simply on or off. Each name is a field of `Rules` and a word of the notation.
_FLAGS = ("must_play", *_POWER_SWITCHES, "short", "call")

# The rules that take a number: the word in the notation, then the field and what it allows.
_NUMBERS = {
    "hand": ("hand_size", HAND_SIZES),
    "to": ("target", TARGETS),
    "deals": ("deals", MATCH_DEALS),
    "countdown": ("countdown", COUNTDOWNS),
}


class DrawRule(Enum):
    ONE_THEN_PLAY = "one"
    ONE_THEN_PASS = "pass"
    UNTIL_PLAYABLE = "until"


class RuleSet(Enum):
    """The games that have a name. Each value is that name in the notation."""

    CLASSIC = "classic"
    ACTION = "action"
    MAU_MAU = "mau-mau"
    SWITCH = "switch"
    COUNTDOWN = "countdown"

    @property
    def rules(self) -> "Rules":
        return Rules.parse(self.value)

    @staticmethod
    def of(rules: "Rules") -> "RuleSet | None":
        """The set that these rules equal exactly, if any."""
        return _SET_WITH_RULES.get(rules)


_DEFINITIONS = {
    RuleSet.CLASSIC: "one",
    RuleSet.ACTION: "skip=Q,draw2=2,reverse=A",
    RuleSet.MAU_MAU: "short,wild=J,skip=8,draw2=7,call",
    RuleSet.SWITCH: "wild=A,skip=8,draw2=2,reverse=J,call",
    RuleSet.COUNTDOWN: f"countdown={FULL_COUNTDOWN}",
}


def deck_for(seats: int, *, short: bool = False) -> Cards:
    """The cards before the shuffle. A big table plays with two decks."""
    if short:
        return SHORT_DECK * 2 if seats >= 5 else SHORT_DECK
    return DECK * 2 if seats >= 6 else DECK


@dataclass(frozen=True)
class Rules:
    """The defaults are the standard game. Rules that cannot hold together raise `Contradiction`.

    Read the powers with `rank_with` and `power_of`, and change them with `with_power`.
    """

    draw: DrawRule = DrawRule.ONE_THEN_PLAY
    must_play: bool = False
    queens_skip: bool = False
    twos_draw: bool = False
    aces_reverse: bool = False
    hand_size: int | None = None
    target: int | None = None
    short: bool = False
    call: bool = False
    deals: int | None = None
    countdown: int | None = None
    # The powers that are neither the wild eight nor covered by one of the three switches above.
    # Turning such a switch on moves its power to the switch's rank.
    other_powers: tuple[tuple[Power, Rank], ...] = ()

    def __post_init__(self) -> None:
        # Each game has one spelling in the fields, so that equal games compare equal.
        for name, value in _power_fields(self._ranks).items():
            object.__setattr__(self, name, value)
        self._check_numbers()
        self._check_match()
        self._check_powers()

    def rank_with(self, power: Power) -> Rank | None:
        """None if no rank has it. That includes the wild in Countdown, where each seat has one."""
        return self._ranks.get(power)

    def power_of(self, rank: Rank) -> Power | None:
        return self._powers.get(rank)

    def with_power(self, power: Power, rank: Rank | None) -> "Rules":
        """These rules with the power moved to that rank, or to none."""
        if self.countdown and rank is not None:
            raise Contradiction(Cause.COUNTDOWN_COMBINED)
        if power is Power.WILD and rank is None and not self.countdown:
            raise Contradiction(Cause.NO_WILD)
        return replace(self, **_power_fields({**self._ranks, power: rank}))

    def value_of(self, cards: Iterable[Card]) -> int:
        """What these cards count against their holder. In Countdown that is nothing."""
        wild = self.rank_with(Power.WILD)
        return 0 if wild is None else value_of(cards, wild)

    def deck(self, seats: int) -> Cards:
        return deck_for(seats, short=self.short)

    def cards_each(self, seats: int) -> int:
        """The size of a hand; in Countdown, in the first deal."""
        return self.countdown or self.hand_size or (7 if seats == 2 else 5)

    def can_deal(self, seats: int) -> bool:
        """Whether a stock worth drawing from is left after the hands and the upturned card."""
        return len(self.deck(seats)) - seats * self.cards_each(seats) - 1 >= SMALLEST_STOCK

    @property
    def is_match(self) -> bool:
        return bool(self.target or self.deals or self.countdown)

    def is_practice(self, seats: int) -> bool:
        """Whether the hand size is changed or Countdown is shortened."""
        if self.countdown:
            return self.countdown != FULL_COUNTDOWN
        return self.cards_each(seats) != STANDARD.cards_each(seats)

    def is_standard(self, seats: int) -> bool:
        """Whether each deal is played by the Classic rules, in a match or not."""
        one_deal = replace(self, hand_size=None, target=None, deals=None)
        return one_deal == STANDARD and not self.is_practice(seats)

    @property
    def notation(self) -> str:
        """Like `until,queens_skip,wild=J,hand=4,to=200`; the standard game is `one`.

        It never uses a set's name, so a stored game does not depend on what the name means.
        """
        words = [self.draw.value, *(name for name in _FLAGS if getattr(self, name))]
        words += [f"{power.value}={rank}" for power, rank in self.other_powers]
        for word, (name, _) in _NUMBERS.items():
            if number := getattr(self, name):
                words.append(f"{word}={number}")
        return ",".join(words)

    @staticmethod
    def parse(notation: str) -> "Rules":
        """Read words with commas between, in either case. The first may be the name of a set.

        Of two words about the same rule, the later one holds.
        """
        words = [word.strip() for word in notation.split(",")]
        if words[0].lower() in _values(RuleSet):
            words[:1] = _DEFINITIONS[RuleSet(words[0].lower())].split(",")
        fields: dict[str, Any] = {}
        ranks: dict[Power, Rank] = {}
        for word in words:
            match word.lower().partition("="):
                case (name, "=", number) if name in _NUMBERS and number.isdecimal():
                    fields[_NUMBERS[name][0]] = int(number)
                case (name, "=", rank) if name in _values(Power):
                    ranks[Power(name)] = Rank.parse(rank.upper())
                case (name, "", "") if name in _POWER_SWITCHES:
                    ranks.update([_POWER_SWITCHES[name]])
                case (name, "", "") if name in _FLAGS:
                    fields[name] = True
                case (name, "", "") if name in _values(DrawRule):
                    fields["draw"] = DrawRule(name)
                case (name, "", "") if name in _values(RuleSet):
                    raise ValueError(f"{word!r} is the name of a set, and must come first")
                case _:
                    raise ValueError(f"{word!r} is not a rule")
        return Rules(**fields, **_power_fields(ranks))

    @cached_property
    def _ranks(self) -> dict[Power, Rank]:
        default = [] if self.countdown else [_STANDARD_WILD]
        switched = [pair for name, pair in _POWER_SWITCHES.items() if getattr(self, name)]
        return dict([*default, *self.other_powers, *switched])

    @cached_property
    def _powers(self) -> dict[Rank, Power]:
        return {rank: power for power, rank in self._ranks.items()}

    def _check_numbers(self) -> None:
        for name, allowed in _NUMBERS.values():
            value = getattr(self, name)
            if value is not None and value not in allowed:
                raise ValueError(f"{name} must be {allowed[0]} to {allowed[-1]}, not {value!r}")

    def _check_match(self) -> None:
        extras = (self._ranks, self.hand_size, self.target, self.deals, self.short, self.call)
        if self.countdown and any(extras):
            raise Contradiction(Cause.COUNTDOWN_COMBINED)
        if self.target and self.deals:
            raise Contradiction(Cause.TARGET_AND_DEALS)

    def _check_powers(self) -> None:
        for rank in self._powers:
            powers = tuple(power for power in Power if self.rank_with(power) is rank)
            if len(powers) > 1:
                raise Contradiction(Cause.SHARED_RANK, rank, powers)
            if self.short and all(card.rank is not rank for card in SHORT_DECK):
                raise Contradiction(Cause.MISSING_RANK, rank, powers)


def _power_fields(ranks: Mapping[Power, Rank | None]) -> dict[str, Any]:
    """The values for the fields of `Rules` that give these ranks their powers."""
    pairs = [(power, ranks[power]) for power in Power if ranks.get(power)]
    covered = (_STANDARD_WILD, *_POWER_SWITCHES.values())
    switches = {name: pair in pairs for name, pair in _POWER_SWITCHES.items()}
    return {**switches, "other_powers": tuple(pair for pair in pairs if pair not in covered)}


def _values(enum: type[Enum]) -> set[str]:
    return {member.value for member in enum}


STANDARD = Rules()
_SET_WITH_RULES = {rule_set.rules: rule_set for rule_set in RuleSet}
