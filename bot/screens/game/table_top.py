"""What lies on the table in a running deal: the pile, and everybody's cards face down."""

from bot.screens.kit.faces import Faces, suit_name
from bot.screens.kit.language import Language
from bot.screens.kit.markup import bold, countdown_to, dots, heading, lines, small, unbroken
from bot.screens.kit.names import Names
from bot.screens.rules.clock import turn_length
from engine import View
from engine.table.view import TableView

BIG_TABLE = 6  # seats
_MOST_BACKS = 7
_NEARLY_OUT = 2  # cards


def turn_clock(lang: Language, table: TableView) -> str:
    if not table.deadline:
        return ""
    when = countdown_to(table.deadline)
    if not any(seat.here for seat in table.seats):
        return small(lang.say("Closes {when}, unless someone comes back", when=when))
    ends = lang.say("Turn ends {when}", when=when)
    return small(dots(ends, turn_length(lang, table.turn_seconds)))


def pile(lang: Language, deal: View, faces: Faces) -> str:
    named = None
    if deal.named is not None:
        suit = lang.decorated(faces.suit(lang, deal.named), suit_name(lang, deal.named))
        named = heading(lang.say("Suit named: {suit}", suit=suit), 2)
    details = dots(
        lang.say("Stock: {number}", number=deal.stock),
        bold(lang.plural("{n} card owed", "{n} cards owed", deal.debt)) if deal.debt else None,
        lang.say("Order reversed") if deal.direction < 0 else None,
    )
    top = heading(lang.say("Top card {card}", card=faces.card(lang, deal.top)), 2)
    return lines(top, named, small(_upturned(lang, deal)), small(details))


def _upturned(lang: Language, deal: View) -> str:
    if not (deal.upturned and deal.power_of(deal.top)):
        return ""
    if deal.suit is None:
        return lang.say("Turned up at the deal: it has no effect, and any card fits")
    return lang.say("Turned up at the deal: it has no effect")


def players(lang: Language, table: TableView, names: Names, faces: Faces) -> str:
    """In the order of play. A big table's list starts at the turn, and shows the reader's place."""
    deal = table.deal
    assert deal
    seats = len(table.seats)
    first = deal.turn if seats >= BIG_TABLE else table.me or 0
    order = [(first + places * deal.direction) % seats for places in range(seats)]
    if first == table.me:
        del order[0]
    return lines(*(_line(lang, table, deal, seat, names, faces) for seat in order))


def standing(lang: Language, table: TableView, seat: int) -> str | None:
    """A seat's place in the match, with its label."""
    total = table.seats[seat].total
    if table.rules.countdown:
        return unbroken(lang.say("count {number}", number=total))
    return unbroken(lang.say("total {number}", number=total)) if table.rules.is_match else None


def cards_held(lang: Language, count: int) -> str:
    return unbroken(lang.plural("{n} card", "{n} cards", count))


def _line(
    lang: Language, table: TableView, deal: View, seat: int, names: Names, faces: Faces
) -> str:
    name, count, is_big = names.in_list(seat), deal.counts[seat], len(table.seats) >= BIG_TABLE
    if seat == table.me:
        ahead = (seat - deal.turn) * deal.direction % len(table.seats)
        wait = lang.plural("{n} player before you", "{n} players before you", ahead)
        return bold(dots(name, wait))
    if seat == deal.turn:
        name = bold(lang.decorated("▸", name))
    # A phone's line has no room for the backs beside a total, and a long list is clearer without.
    backs = "" if is_big or table.rules.is_match else faces.backs(lang, min(count, _MOST_BACKS))
    held = cards_held(lang, count)
    if backs:
        held = f"{backs}{'…' * (count > _MOST_BACKS)} {bold(lang.number(count))}"
    elif count <= _NEARLY_OUT:
        held = bold(held)
    if count <= (_NEARLY_OUT if is_big else 1) and not lang.in_words:
        held += "\u00a0⚠️"
    return dots(f"{name} {held}" if backs else dots(name, held), standing(lang, table, seat))
