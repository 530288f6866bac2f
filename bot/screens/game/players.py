"""What a board says about the evening: who is waiting for a seat, and the tally of wins."""

from bot.screens.kit.language import Language
from bot.screens.kit.markup import dots, lines, small, unbroken
from bot.screens.kit.names import short
from engine.table.model import Presence
from engine.table.view import TableView

_MOST_NAMED = 6


def company(lang: Language, table: TableView) -> str:
    waiting = [short(seat.name) for seat in table.unseated if seat.presence is Presence.WAITING]
    winners = [seat for seat in (*table.seats, *table.unseated) if seat.wins and seat.name]
    winners.sort(key=lambda seat: -seat.wins)
    tally = [unbroken(lang.labelled(short(seat.name), seat.wins)) for seat in winners]
    return lines(
        small(lang.say("Waiting for a seat: {names}", names=_some(waiting))) if waiting else None,
        small(lang.say("Wins tonight: {tally}", tally=_some(tally))) if tally else None,
    )


def _some(items: list[str]) -> str:
    return dots(*items[:_MOST_NAMED], "…" if len(items) > _MOST_NAMED else None)
