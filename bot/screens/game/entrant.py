"""What an entrant's hand says about the tournament."""

from bot.screens.kit.language import Language
from bot.screens.kit.markup import small
from engine.table.model import Ending
from engine.table.view import TableView
from engine.tournament.model import Tournament


def progress(lang: Language, table: TableView, tournament: Tournament) -> str:
    assert table.tournament
    if table.ending in (None, Ending.CANCELLED) or table.tournament.is_final:
        return ""
    return small(
        lang.say("Other tables may still be playing. You will be mentioned for any next deal.")
    )
