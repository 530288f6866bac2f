"""The score between the two people at a table."""

from typing import NamedTuple

from bot.screens.kit.language import Language
from bot.screens.kit.markup import score
from bot.screens.kit.names import Names
from engine.table.view import TableView


class Side(NamedTuple):
    seat: int  # Someone who is challenged has the seat after the last.
    wins: int


def sides(table: TableView, first: int | None = None) -> tuple[Side, Side] | None:
    """The one in the seat `first` comes first, and otherwise the one who leads."""
    if table.rivalry is None:
        return None
    people = [number for number, seat in enumerate(table.seats) if not seat.level]
    one, other = map(Side, [*people, len(table.seats)], table.rivalry.wins)
    swaps = other.wins > one.wins if first is None else other.seat == first
    return (other, one) if swaps else (one, other)


def standing(lang: Language, table: TableView, names: Names, me: int | None) -> str | None:
    if (found := sides(table)) is None:
        return None
    leader, other = found
    gaps = {"name": names[leader.seat], "other": names[other.seat]}
    gaps["score"] = score(lang, leader.wins, other.wins)
    if leader.wins == other.wins:
        return lang.say("All square at {score}", **gaps)
    if me == leader.seat:
        return lang.say("You lead {other} {score}", **gaps)
    if me == other.seat:
        return lang.say("{name} leads you {score}", **gaps)
    return lang.say("{name} leads {other} {score}", **gaps)


def headline(lang: Language, table: TableView, names: Names) -> str | None:
    """For a game that has counted."""
    if table.scorer is None or (found := sides(table, table.scorer)) is None:
        return None
    winner, loser = found
    gaps = {"name": names[winner.seat], "other": names[loser.seat]}
    gaps["score"] = score(lang, winner.wins, loser.wins)
    leads, is_level = winner.wins > loser.wins, winner.wins == loser.wins
    if table.me == winner.seat:
        if is_level:
            return lang.say("You win, and level it at {score}", **gaps)
        if leads:
            return lang.say("You win, and lead {other} {score}", **gaps)
        return lang.say("You win, but trail {other} {score}", **gaps)
    if is_level:
        return lang.say("{name} wins, and levels it at {score}", **gaps)
    if table.me == loser.seat:
        if leads:
            return lang.say("{name} wins, and leads you {score}", **gaps)
        return lang.say("{name} wins, but trails you {score}", **gaps)
    if leads:
        return lang.say("{name} wins, and leads {other} {score}", **gaps)
    return lang.say("{name} wins, but trails {other} {score}", **gaps)


def run(lang: Language, table: TableView) -> str | None:
    if table.rivalry is None or table.scorer is None or table.rivalry.run < 2:
        return None
    return lang.plural("That is {n} in a row.", "That is {n} in a row.", table.rivalry.run)
