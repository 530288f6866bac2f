"""What a board says about the evening: who is waiting for a seat, and the tally of wins."""

from bot.screens.kit.language import Language
from bot.screens.kit.markup import dots, lines, small, unbroken
from bot.screens.kit.names import Names, short
from engine.table.model import Presence
from engine.table.view import TableView

_MOST_NAMED = 6


def company(lang: Language, table: TableView) -> str:
    everyone = Names(lang, table, short).everyone
    waiting = [name for seat, name in everyone if seat.presence is Presence.WAITING]
    tally = [
        unbroken(lang.labelled(name, seat.wins))
        for seat, name in sorted(everyone, key=lambda named: -named[0].wins)
        if seat.wins and seat.name
    ]
    wins = lang.say("Wins tonight: {tally}", tally=_some(tally))
    if table.is_slow or table.kind.is_challenge:
        wins = lang.say("Wins so far: {tally}", tally=_some(tally))
    return lines(
        small(lang.say("Waiting for a seat: {names}", names=_some(waiting))) if waiting else None,
        small(wins) if tally else None,
    )


def _some(items: list[str]) -> str:
    return dots(*items[:_MOST_NAMED], "…" if len(items) > _MOST_NAMED else None)
