"""The scene of a table or of its result, as the reader sees it."""

from functools import lru_cache

from anyascii import anyascii

from bot.screens.game import rivalry
from bot.screens.kit.faces import written
from bot.screens.kit.language import Language
from bot.screens.kit.names import as_label
from bot.screens.kit.scenes import Face, Picture, Scoreline, Sitter, TableScene, WinScene
from engine.table.lobby import COMPUTER_NAMES
from engine.table.view import TableView

_DISCARDS_SHOWN = 3


def seating(table: TableView) -> list[int]:
    """The order of the seats in a picture and in a list of names, beginning with the reader's."""
    seats, first = len(table.seats), table.me or 0
    return [(first + places) % seats for places in range(seats)]


def of_table(lang: Language, table: TableView) -> Picture | None:
    deal = table.deal
    if deal is None or not _has_picture(lang, table):
        return None
    order = seating(table)
    sitters = tuple(
        Sitter(
            face(table, seat),
            deal.counts[seat],
            is_away=not (table.seats[seat].level or table.seats[seat].here),
            wild=deal.wild_of(seat) if deal.countdown else None,
        )
        for seat in order
    )
    pile = deal.discard[-_DISCARDS_SHOWN:], deal.named, deal.debt, deal.stock
    scene = TableScene(sitters, order.index(deal.turn), deal.direction, *pile)
    top = written(lang.spelled_out, deal.top)
    return Picture(
        scene, lang.say("The table, with the players around it. Top card: {card}", card=top)
    )


def of_win(lang: Language, table: TableView, winner: int | None) -> Picture | None:
    deal = table.deal
    if deal is None or winner is None or not _has_picture(lang, table):
        return None
    card, seat = deal.top if winner == deal.winner else None, table.seats[winner]
    name = as_label(seat.name) if seat.name else lang.say("Former player")
    description = lang.say("{name} wears a crown.", name=name)
    if card:
        top = written(lang.spelled_out, card)
        description = lang.say("{name} wears a crown. Winning card: {card}", name=name, card=top)
    score = None
    if (sides := rivalry.sides(table, winner)) and sides[0].seat == winner:
        score = Scoreline(face(table, sides[1].seat), sides[0].wins, sides[1].wins)
    return Picture(WinScene(face(table, winner), card, score), description)


def of_champion(lang: Language, user_id: int, name: str, final: TableView | None) -> Picture | None:
    """With the card that won, if they went out in the final."""
    seats = [seat.user_id for seat in final.seats] if final else []
    if final and user_id in seats:
        return of_win(lang, final, seats.index(user_id))
    description = lang.say("{name} wears a crown.", name=as_label(name))
    return Picture(WinScene(Face(-1, _initial(name), user_id), None), description)


def face(table: TableView, number: int) -> Face:
    """People take their colours from one end of the list, and computers from the other."""
    seat = table.seats[number]
    if seat.level:
        known = seat.name in COMPUTER_NAMES
        return Face(COMPUTER_NAMES.index(seat.name) if known else number, is_computer=True)
    return Face(-1 - number, _initial(seat.name), seat.user_id)


def _has_picture(lang: Language, table: TableView) -> bool:
    """A hand that lies below a live board has none, since the board's is in view."""
    has_live_board = table.kind.has_board and not table.is_slow
    is_final = table.tournament is not None and table.tournament.is_final
    return not (lang.in_words or (table.me is not None and (has_live_board or is_final)))


@lru_cache(maxsize=4096)
def _initial(name: str) -> str:
    """The first letter or digit. An emoji is skipped, since its transliteration is its name."""
    letters = (anyascii(character) for character in name if character.isalnum())
    return next((letter for letter in "".join(letters) if letter.isalnum()), "").upper()
