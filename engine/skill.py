"""The skill rating: OpenSkill's Plackett-Luce model, in which a deal's winner beat all the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

LISTED_FROM = 10  # rated deals

_MODEL = PlackettLuce()


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def figure(self) -> int:
        """The cautious estimate, mu less three sigma, scaled so that a newcomer is at 1,000."""
        return max(1, round(1000 + 40 * (self.mu - 3 * self.sigma)))


def rated(ratings: Sequence[Rating], winner: int) -> list[Rating]:
    teams = [[_MODEL.rating(mu, sigma)] for mu, sigma in ratings]
    ranks = [1.0 if place == winner else 2.0 for place in range(len(teams))]
    return [Rating(player.mu, player.sigma) for [player] in _MODEL.rate(teams, ranks=ranks)]
