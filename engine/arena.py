"""Measures one computer player against a table of another, with the luck of the deal paired off."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, quantiles, stdev

from engine.ai.levels import Strategy, decide
from engine.deal import Deal
from engine.match import next_deal, opening_totals, totals_after, winner_of
from engine.rules import Rules


@dataclass(frozen=True)
class Pairing:
    """One game's shuffles, played once with the challenger in each seat."""

    share_won: float
    turns: tuple[int, ...]  # of each deal


@dataclass(frozen=True)
class Contest:
    """A game is a whole match if the rules make one, and otherwise one deal."""

    challenger: Strategy
    field: Strategy
    rules: Rules
    seats: int
    seed: int

    def pairing(self, number: int) -> Pairing:
        name = f"arena {self.seed} {number}"
        games = [self._game(name, seat) for seat in range(self.seats)]
        wins = sum(winner == seat for seat, (winner, _) in enumerate(games))
        return Pairing(wins / self.seats, tuple(length for _, turns in games for length in turns))

    def _game(self, name: str, seat: int) -> tuple[int | None, list[int]]:
        """The winner with the challenger in `seat`, and the turns of each deal."""
        shuffles, choices = Random(name), Random(f"{name} {seat}")
        totals = opening_totals(self.rules, self.seats)
        turns: list[int] = []
        while True:
            deal = next_deal(self.rules, totals, shuffles.randbytes(32), len(turns) % self.seats)
            deal = self._played_out(deal, seat, choices)
            turns.append(len(deal.history))
            if not self.rules.is_match:
                return deal.winner, turns
            totals = totals_after(deal, totals)
            if (winner := winner_of(self.rules, totals, len(turns))) is not None:
                return winner, turns

    def _played_out(self, deal: Deal, seat: int, rng: Random) -> Deal:
        while not deal.over:
            strategy = self.challenger if deal.turn == seat else self.field
            deal = deal.after(decide(deal.view(deal.turn), strategy, rng))
        return deal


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
