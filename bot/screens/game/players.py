"""What a table says about its people: who is waiting for a seat, and who has been winning."""

from bot.screens.kit.language import Language
from bot.screens.kit.markup import dots, lines, small, unbroken
from bot.screens.kit.names import Names, short, short_names
from engine.table.model import Presence
from engine.table.view import TableView

_MOST_NAMED = 6


def company(lang: Language, table: TableView) -> str:
    everyone = Names(lang, table, short).everyone
    waiting = [name for seat, name in everyone if seat.presence is Presence.WAITING]
    return lines(
        small(lang.say("Waiting for a seat: {names}", names=_some(waiting))) if waiting else None,
        tonight(lang, table),
    )


def tonight(lang: Language, table: TableView) -> str:
    names = short_names({tally.user_id: tally.name for tally in table.tonight})
    tally = [
        unbroken(f"{names[user_id]} {lang.number(wins)}") for user_id, _, wins in table.tonight
    ]
    return small(lang.say("Wins tonight: {tally}", tally=_some(tally))) if tally else ""


def _some(items: list[str]) -> str:
    return dots(*items[:_MOST_NAMED], "…" if len(items) > _MOST_NAMED else None)
