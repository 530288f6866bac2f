"""A running deal in words: whose turn it is, the pile, and everybody's cards face down."""

from bot.screens.game import moments
from bot.screens.game.pictures import seating
from bot.screens.kit.faces import Faces, with_named
from bot.screens.kit.language import Language
from bot.screens.kit.markup import bold, countdown_to, dots, heading, lines, small, unbroken
from bot.screens.kit.names import Names
from engine import View
from engine.table.view import TableView

BIG_TABLE = 6  # Seats.
_MOST_IN_FULL = 2  # With more names than this in a list, the word "cards" is said only once.


def turn_clock(lang: Language, table: TableView) -> str:
    if not table.deadline:
        return ""
    when = countdown_to(table.deadline)
    if not (table.is_without_bot or any(seat.here for seat in table.seats)):
        return lang.say("Closes {when}, unless someone comes back", when=when)
    return lang.say("Turn ends {when}", when=when)


def pile(lang: Language, deal: View, faces: Faces) -> str:
    """The top card and any suit that was named with it, for a gap in a sentence."""
    symbol = "" if deal.named is None else faces.suit(lang, deal.named)
    return with_named(lang, faces.card(lang, deal.top), deal.named, symbol)


def whose_turn(lang: Language, table: TableView, names: Names, faces: Faces) -> str:
    """For a reader who is not in turn."""
    deal = table.deal
    assert deal
    card = pile(lang, deal, faces)
    if table.me is None and not any(seat.here for seat in table.seats):
        return lang.say("Waiting for a player, on {card}", card=card)
    return lang.say("{name}'s turn on {card}", name=names[deal.turn], card=card)


def head(lang: Language, table: TableView, names: Names, faces: Faces) -> str:
    """For a reader who is not in turn. A big moment takes the headline from whose turn it is."""
    moment, turn = moments.headline(lang, table, names), whose_turn(lang, table, names, faces)
    return lines(heading(moment, 2), turn) if moment else heading(turn)


def upturned(lang: Language, deal: View) -> str:
    if not (deal.upturned and deal.power_of(deal.top)):
        return ""
    if deal.suit is None:
        return small(lang.say("Turned up at the deal: it has no effect, and any card fits"))
    return small(lang.say("Turned up at the deal: it has no effect"))


def players(lang: Language, table: TableView, names: Names) -> str:
    return lines(small(hands_held(lang, table, names)), small(standings(lang, table, names)))


def hands_held(lang: Language, table: TableView, names: Names) -> str:
    """The cards of everyone but the reader, in the picture's order, which play may run against."""
    deal = table.deal
    assert deal
    others = [seat for seat in seating(table) if seat != table.me]
    in_full = lang.in_words or len(others) <= _MOST_IN_FULL

    def held(seat: int) -> str:
        name, count = names.marked(seat), deal.counts[seat]
        entry = f"{name}\u00a0{lang.number(count)}"
        if in_full:
            entry = lang.labelled(name, cards_held(lang, count))
        return bold(entry) if count == 1 else entry

    cards = dots(*map(held, others))
    way = lang.say("reversed") if deal.direction < 0 and len(table.seats) > 2 else None
    return dots(cards if in_full else lang.labelled(lang.say("Cards"), cards), way)


def standing(lang: Language, table: TableView, seat: int) -> str | None:
    """A seat's place in the match, with its label."""
    total = table.seats[seat].total
    if table.rules.countdown:
        return unbroken(lang.say("count {number}", number=total))
    return unbroken(lang.say("total {number}", number=total)) if table.rules.is_match else None


def cards_held(lang: Language, count: int) -> str:
    return unbroken(lang.plural("{n} card", "{n} cards", count))


def standings(lang: Language, table: TableView, names: Names) -> str:
    """Empty in a single deal, and in a match until someone has a total."""
    if not (table.rules.is_match and any(seat.total for seat in table.seats)):
        return ""
    you = lang.say("You")
    entries = (
        f"{you if n == table.me else names[n]}\u00a0{lang.number(table.seats[n].total)}"
        for n in seating(table)
    )
    label = lang.say("Counts") if table.rules.countdown else lang.say("Totals")
    return lang.labelled(label, dots(*entries))
