"""About how long a match takes, so that nobody starts one that is too long for the evening."""

from statistics import fmean
from typing import NamedTuple

from bot.screens.kit.language import Language
from engine import Rules
from engine.rules import FULL_COUNTDOWN, SEATS, USUAL_TARGET
from engine.table.view import TableView


class Players(NamedTuple):
    seats: int
    people: int  # the rest are computers, which move at once

    @staticmethod
    def at(table: TableView) -> "Players":
        """A host who is still alone is waiting for one more person."""
        seats = max(len(table.seats), SEATS[0])
        return Players(seats, seats - sum(seat.level is not None for seat in table.seats))


class _Means(NamedTuple):
    turns: int  # of a deal
    deals_to_usual_target: float
    deals_of_full_countdown: float


# By seats, between Normal computers. The turns are those of 400 deals of Classic. The deals to a
# target are those of 200 matches drawn from these deals, and Countdown's are those of 20 matches.
# A full Countdown cannot be dealt to 12 or 16, so they repeat the figure for 8.
_MEASURED = {
    2: _Means(29, 25.4, 11.7),
    3: _Means(25, 17.3, 12.8),
    4: _Means(28, 15.6, 15.6),
    5: _Means(30, 13.7, 15.9),
    6: _Means(34, 13.6, 17.6),
    8: _Means(42, 12.5, 17.9),
    12: _Means(57, 11.1, 17.9),
    16: _Means(72, 10.3, 17.9),
}
# The deals grow as these powers of the target and of the count. They are fitted to the same runs,
# with targets from 50 to 1,000 and counts of 3 and 8.
_TARGET_GROWTH, _COUNT_GROWTH = 1.07, 1.2
# Draw cards leave the losers with more, so a target comes sooner. This is fitted to 200 deals of
# each named set at 2, 4 and 8 seats, all of which it meets within 30%.
_PACE_OF_DRAW_CARDS = 6
_MEASURED_HAND = 7  # Countdown's deals are shorter or longer in proportion to its first hand

# These two are assumed, not measured.
_SECONDS_A_TURN = 6
_SECONDS_BETWEEN_DEALS = 15


def expected_deals(rules: Rules, seats: int) -> int:
    means = _means(seats)
    if rules.target:
        scale = (rules.target / USUAL_TARGET) ** _TARGET_GROWTH
        return max(round(float(means.deals_to_usual_target * scale / _pace(rules))), 1)
    if rules.countdown:
        scale = (rules.countdown / FULL_COUNTDOWN) ** _COUNT_GROWTH
        return round(float(means.deals_of_full_countdown * scale))
    return rules.deals or 1


def how_long(lang: Language, rules: Rules, players: Players) -> str:
    deals = expected_deals(rules, players.seats)
    turns = _means(players.seats).turns * (rules.countdown or _MEASURED_HAND) / _MEASURED_HAND
    a_deal = turns * players.people / players.seats * _SECONDS_A_TURN
    duration = lang.duration(_rounded(deals * a_deal + (deals - 1) * _SECONDS_BETWEEN_DEALS))
    if not (rules.target or rules.countdown):
        return lang.say("About {duration}", duration=duration)
    return lang.plural(
        "About {n} deal, or {duration}", "About {n} deals, or {duration}", deals, duration=duration
    )


def _pace(rules: Rules) -> float:
    """How many times as fast as in Classic the totals grow."""
    powers = map(rules.power_of, rules.deck(SEATS[0]))
    return 1 + _PACE_OF_DRAW_CARDS * fmean(power.draws if power else 0 for power in powers)


def _means(seats: int) -> _Means:
    return _MEASURED[min(_MEASURED, key=lambda measured: abs(measured - seats))]


def _rounded(seconds: float) -> int:
    """To a minute, five minutes or an hour, so that it looks no more exact than it is."""
    step = 60 if seconds < 10 * 60 else 5 * 60 if seconds < 100 * 60 else 3600
    return max(round(seconds / step), 1) * step
