"""All the chance that a table needs. It is passed in, so that a test can make a game repeat."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random


@dataclass(frozen=True, slots=True)
class Luck:
    new_seed: Callable[[], bytes]
    first_dealer: Callable[[int], int]  # takes the number of seats
    computers: Random  # must be independent of the seeds, or their moves could give one away
