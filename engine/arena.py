"""Measures one computer player against a table of another, with the luck of the deal paired off."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, quantiles, stdev

from engine.ai.levels import Strategy, decide
from engine.deal import Deal
from engine.rules import Rules


@dataclass(frozen=True)
class Pairing:
    """One shuffle, played once with the challenger in each seat."""

    share_won: float
    turns: tuple[int, ...]


@dataclass(frozen=True)
class Contest:
    challenger: Strategy
    field: Strategy
    rules: Rules
    seats: int
    seed: int

    def pairing(self, number: int) -> Pairing:
        rng = Random(f"arena {self.seed} {number}")
        opening = Deal.start(self.rules, self.seats, rng.randbytes(32), dealer=0)
        wins, turns = 0, []
        for seat in range(self.seats):
            deal = opening
            while not deal.over:
                strategy = self.challenger if deal.turn == seat else self.field
                deal = deal.after(decide(deal.view(deal.turn), strategy, rng))
            wins += deal.winner == seat
            turns.append(len(deal.history))
        return Pairing(wins / self.seats, tuple(turns))


@dataclass(frozen=True)
class Verdict:
    win_rate: float
    margin: float  # half the 95% interval, over pairings, since one shuffle's deals are related
    median_turns: float
    long_turns: float  # the 90th percentile

    @staticmethod
    def of(pairings: Sequence[Pairing]) -> "Verdict":
        shares = [pairing.share_won for pairing in pairings]
        tenths = quantiles([turns for pairing in pairings for turns in pairing.turns], n=10)
        margin = 1.96 * stdev(shares) / len(shares) ** 0.5
        return Verdict(fmean(shares), margin, tenths[4], tenths[8])
