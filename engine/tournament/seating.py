"""Who sits with whom in a round."""

from collections.abc import Sequence
from math import ceil

from engine.tournament.model import Entrant

LARGEST_TABLE = 5
USUAL_TABLE = 4
_NEAR = 2 * USUAL_TABLE  # the most places by which a seat is from its player's standing


def table_sizes(people: int) -> list[int]:
    tables = 1 if people == LARGEST_TABLE else ceil(people / USUAL_TABLE)
    size, larger = divmod(people, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def seated(standings: Sequence[Entrant]) -> list[list[Entrant]]:
    """By the standings, with two people swapped wherever that means fewer repeated meetings.

    The nearest swaps are tried first.
    """
    sizes, people = table_sizes(len(standings)), range(len(standings))
    table_at = [table for table, size in enumerate(sizes) for _ in range(size)]
    sat_at = [set(entrant.tables) for entrant in standings]
    order = list(people)  # for each seat, its player's place in the standings

    def company(seat: int) -> list[int]:
        start = table_at.index(table_at[seat])
        return [order[n] for n in range(start, start + sizes[table_at[seat]]) if n != seat]

    def repeats(person: int, seat: int) -> int:
        return sum(len(sat_at[person] & sat_at[other]) for other in company(seat))

    def swap_if_better(a: int, b: int) -> bool:
        one, other = order[a], order[b]
        if table_at[a] == table_at[b] or max(abs(one - b), abs(other - a)) > _NEAR:
            return False
        is_better = repeats(one, b) + repeats(other, a) < repeats(one, a) + repeats(other, b)
        if is_better:
            order[a], order[b] = other, one
        return is_better

    swaps = [(a, a + gap) for gap in range(1, _NEAR + 1) for a in people[:-gap]]
    while sum(swap_if_better(a, b) for a, b in swaps):
        pass
    return [
        [standings[order[seat]] for seat in people if table_at[seat] == table]
        for table in range(len(sizes))
    ]
