"""The house rules, their notation, and the sizes of table, deck and hand that go with them."""

from collections.abc import Iterable
from dataclasses import InitVar, dataclass, replace
from enum import Enum
from functools import cached_property, lru_cache
from itertools import compress
from typing import Any

from engine.cards import DECK, JOKER, JOKERS_A_DECK, SHORT_DECK, WILD_VALUE, Card, Cards, Rank
from engine.contradiction import Cause, Contradiction, check_powers
from engine.powers import Holder, Power, Powers, parse_holder

SEATS = range(2, 17)
HAND_SIZES = range(3, 11)
TARGETS = range(50, 1001)
MATCH_DEALS = range(2, 10)
COUNTDOWNS = range(3, 9)
USUAL_TARGET = 200
FULL_COUNTDOWN = 8
SMALLEST_STOCK = 10
SMALLEST_RECORDED_HAND = 5
STALEMATE_TURNS = 1000

# The best-known house rules have names, which are words of the notation and keywords of `Rules`.
_NAMED_POWERS = {
    "queens_skip": {Power.SKIP: [Rank.QUEEN]},
    "twos_draw": {Power.DRAW_TWO: [Rank.TWO]},
    "aces_reverse": {Power.REVERSE: [Rank.ACE]},
}
_WILD_EIGHTS = Powers().moved({Power.WILD: [Rank.EIGHT]})

# The rules that are simply on or off. Each name is a field of `Rules` and a word of the notation.
_FLAGS = ("must_play", "short", "jokers", "multi", "call")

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


class StackRule(Enum):
    """Which draw cards may be added to a debt."""

    SAME_RANK = "rank"
    ANY = "any"
    NONE = "none"


class RuleSet(Enum):
    """The games that have a name. Each value is that name in the notation."""

    CLASSIC = "classic"
    ACTION = "action"
    MAU_MAU = "mau-mau"
    SWITCH = "switch"
    PARTY = "party"
    PESTEN = "pesten"
    HUIT = "huit"
    BLACK_JACK = "black-jack"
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
    RuleSet.PARTY: "jokers,skip=Q,reverse=A,draw2=2,draw4=JK,stack=any,call",
    RuleSet.PESTEN: "jokers,wild=J,skip=8,reverse=A,again=7,draw2=2,draw5=JK,stack=any,call",
    RuleSet.HUIT: "jokers,skip=7,reverse=J,again=10,draw2=A,draw5=JK,call",
    RuleSet.BLACK_JACK: "wild=A,skip=8,reverse=K,draw2=2,draw5=JS+JC,cancel=JH+JD,multi,call",
    RuleSet.COUNTDOWN: f"countdown={FULL_COUNTDOWN}",
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The defaults are the standard game. Rules that cannot hold together raise `Contradiction`.

    Read the powers with `rank_with` and `power_of`, and change them with `with_power`.
    """

    powers: Powers = _WILD_EIGHTS
    draw: DrawRule = DrawRule.ONE_THEN_PLAY
    stack: StackRule = StackRule.SAME_RANK
    must_play: bool = False
    short: bool = False
    jokers: bool = False
    multi: bool = False  # several cards of a rank in one turn
    call: bool = False
    hand_size: int | None = None
    target: int | None = None
    deals: int | None = None
    countdown: int | None = None
    # Each of these keywords only moves a power to its rank. It is not kept, and reads as False.
    queens_skip: InitVar[bool] = False
    twos_draw: InitVar[bool] = False
    aces_reverse: InitVar[bool] = False

    def __post_init__(self, queens_skip: bool, twos_draw: bool, aces_reverse: bool) -> None:
        powers = self.powers
        for move in compress(_NAMED_POWERS.values(), (queens_skip, twos_draw, aces_reverse)):
            powers = powers.moved(move)
        # Eights are wild unless another rank is. In Countdown each seat has its own wild instead.
        if self.countdown and powers == _WILD_EIGHTS:
            powers = Powers()
        elif not self.countdown and not powers.holders(Power.WILD):
            powers = powers.moved({Power.WILD: [Rank.EIGHT]})
        object.__setattr__(self, "powers", powers)
        self._check_numbers()
        self._check_match()
        check_powers(powers, self.deck(SEATS[0]))

    @cached_property
    def wild(self) -> Rank | None:
        """The wild rank. None in Countdown, where each seat has its own."""
        return self.rank_with(Power.WILD)

    def rank_with(self, power: Power) -> Rank | None:
        """The lowest whole rank that has the power, if any."""
        return next((it for it in self.powers.holders(power) if isinstance(it, Rank)), None)

    def power_of(self, holder: Holder) -> Power | None:
        return self.powers.of(holder)

    def with_power(self, power: Power, *holders: Holder | None) -> "Rules":
        """These rules with the power moved to these ranks and cards, or with None to none."""
        given = [holder for holder in holders if holder]
        if self.countdown and given:
            raise Contradiction(Cause.COUNTDOWN_COMBINED)
        if power is Power.WILD and not given and not self.countdown:
            raise Contradiction(Cause.NO_WILD)
        return replace(self, powers=self.powers.moved({power: given}))

    def value_of(self, cards: Iterable[Card]) -> int:
        """What these cards count against their holder. In Countdown that is nothing."""
        if self.countdown:
            return 0
        return sum(WILD_VALUE if card.rank is self.wild else card.face_value for card in cards)

    def decks(self, seats: int) -> int:
        """A big table plays with two."""
        return 2 if seats >= (5 if self.short else 6) else 1

    def deck(self, seats: int) -> Cards:
        """The cards before the shuffle."""
        jokers = (JOKER,) * JOKERS_A_DECK if self.jokers else ()
        return ((SHORT_DECK if self.short else DECK) + jokers) * self.decks(seats)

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
        """Whether the game is too short to be recorded: small hands, or a shortened Countdown."""
        if self.countdown:
            return self.countdown != FULL_COUNTDOWN
        return self.cards_each(seats) < SMALLEST_RECORDED_HAND

    def each_deal(self, seats: int) -> "Rules":
        """The rules of one deal: without a match's length, or a hand size that changes nothing."""
        usual = self.hand_size == STANDARD.cards_each(seats)
        return replace(self, hand_size=None if usual else self.hand_size, target=None, deals=None)

    def is_standard(self, seats: int) -> bool:
        """Whether each deal is played by the Classic rules, in a match or not."""
        return self.each_deal(seats) == STANDARD

    @property
    def notation(self) -> str:
        """Like `until,wild=J,skip=Q,hand=4,to=200`; the standard game is `one`.

        It never uses a set's name, so a stored game does not depend on what the name means.
        """
        words = [self.draw.value, *(name for name in _FLAGS if getattr(self, name))]
        for power in Power:
            holders = self.powers.holders(power)
            if holders and holders != _WILD_EIGHTS.holders(power):
                words.append(f"{power.value}={'+'.join(map(str, holders))}")
        if self.stack is not StackRule.SAME_RANK:
            words.append(f"stack={self.stack.value}")
        for word, (name, _) in _NUMBERS.items():
            if number := getattr(self, name):
                words.append(f"{word}={number}")
        return ",".join(words)

    @staticmethod
    @lru_cache(maxsize=256)  # every load of a game or of a server's settings asks
    def parse(notation: str) -> "Rules":
        """Read words with commas between, in either case. The first may be the name of a set.

        Of two words about the same rule, the later one holds.
        """
        words = [word.strip() for word in notation.split(",")]
        if words[0].lower() in _values(RuleSet):
            words[:1] = _DEFINITIONS[RuleSet(words[0].lower())].split(",")
        fields: dict[str, Any] = {}
        holders: dict[Power, Iterable[Holder]] = {}
        for word in words:
            match word.lower().partition("="):
                case (name, "=", number) if name in _NUMBERS and number.isdecimal():
                    fields[_NUMBERS[name][0]] = int(number)
                case (name, "=", listed) if name in _values(Power):
                    holders[Power(name)] = [
                        parse_holder(text.strip()) for text in listed.upper().split("+")
                    ]
                case ("stack", "=", rule) if rule in _values(StackRule):
                    fields["stack"] = StackRule(rule)
                case (name, "", "") if name in _NAMED_POWERS:
                    holders.update(_NAMED_POWERS[name])
                case (name, "", "") if name in _FLAGS:
                    fields[name] = True
                case (name, "", "") if name in _values(DrawRule):
                    fields["draw"] = DrawRule(name)
                case (name, "", "") if name in _values(RuleSet):
                    raise ValueError(f"{word!r} is the name of a set, and must come first")
                case _:
                    raise ValueError(f"{word!r} is not a rule")
        return Rules(**fields, powers=Powers().moved(holders))

    def _check_numbers(self) -> None:
        for name, allowed in _NUMBERS.values():
            value = getattr(self, name)
            if value is not None and value not in allowed:
                raise ValueError(f"{name} must be {allowed[0]} to {allowed[-1]}, not {value!r}")

    def _check_match(self) -> None:
        flags = (self.short, self.jokers, self.multi, self.call)
        extras = (self.powers.given, self.hand_size, self.target, self.deals, *flags)
        if self.countdown and (any(extras) or self.stack is not StackRule.SAME_RANK):
            raise Contradiction(Cause.COUNTDOWN_COMBINED)
        if self.target and self.deals:
            raise Contradiction(Cause.TARGET_AND_DEALS)


def _values(enum: type[Enum]) -> set[str]:
    return {member.value for member in enum}


STANDARD = Rules()
_SET_WITH_RULES = {rule_set.rules: rule_set for rule_set in RuleSet}
