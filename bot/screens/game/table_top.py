"""What lies on the table in a running deal: the pile, and everybody's cards face down."""

from bot.screens.kit.faces import Faces, suit_name
from bot.screens.kit.language import Language
from bot.screens.kit.markup import bold, countdown_to, dots, heading, lines, small, unbroken
from bot.screens.kit.names import Names
from engine import View
from engine.table.view import TableView

_A_LINE_EACH = 5  # seats; a bigger table gets the compact form
_MOST_BACKS = 7
_MOST_BACKS_IN_A_MATCH = 4  # which leaves room for the total on a phone's line
_NEARLY_OUT = 2  # cards
_MOST_WARNED_OF = 4


def turn_clock(lang: Language, table: TableView) -> str:
    if not table.deadline:
        return ""
    when = countdown_to(table.deadline)
    if not any(seat.here for seat in table.seats):
        return small(lang.say("Closes {when}, unless someone comes back", when=when))
    ends = lang.say("Turn ends {when}", when=when)
    return small(dots(ends, turn_length(lang, table.turn_seconds)))


def turn_length(lang: Language, seconds: int) -> str:
    return lang.say("{duration} a turn", duration=lang.duration(seconds))


def pile(lang: Language, deal: View, faces: Faces) -> str:
    named = None
    if deal.named is not None:
        suit = f"{faces.suit(deal.named)} {suit_name(lang, deal.named)}"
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
    """Everyone but the reader."""
    deal = table.deal
    assert deal
    seats = len(table.seats)
    if seats > _A_LINE_EACH:
        return _compact(lang, table, deal, names)
    first = 0 if table.me is None else table.me + 1
    order = [number % seats for number in range(first, first + seats)]
    return lines(*(_line(lang, table, deal, n, names, faces) for n in order if n != table.me))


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
    count = deal.counts[seat]
    backs = faces.backs(min(count, _MOST_BACKS_IN_A_MATCH if table.rules.is_match else _MOST_BACKS))
    held = f"{backs} {bold(lang.number(count))}" if backs else f"· {cards_held(lang, count)}"
    warning = "\u00a0⚠️" if count == 1 else ""
    return dots(f"{_marked(names, deal, seat)} {held}{warning}", standing(lang, table, seat))


def _compact(lang: Language, table: TableView, deal: View, names: Names) -> str:
    """In the order of play, from the player in turn."""
    seats = len(table.seats)
    order = [(deal.turn + places * deal.direction) % seats for places in range(seats)]
    low = [seat for seat in order if deal.counts[seat] <= _NEARLY_OUT and seat != table.me]
    low.sort(key=deal.counts.__getitem__)
    warned = [f"{names[n]} ({cards_held(lang, deal.counts[n])})" for n in low[:_MOST_WARNED_OF]]
    if rest := len(low) - len(warned):
        warned.append(lang.plural("{n} other", "{n} others", rest))

    def entry(seat: int) -> str:
        text = lang.labelled(_marked(names, deal, seat), cards_held(lang, deal.counts[seat]))
        return ", ".join(filter(None, (text, standing(lang, table, seat))))

    return lines(
        lang.say("Next: {name}", name=bold(names.in_list(order[1]))),
        "⚠️ " + lang.say("Nearly out: {players}", players=lang.listing(warned)) if low else None,
        small(dots(*(entry(seat) for seat in order if seat != table.me))),
    )


def _marked(names: Names, deal: View, seat: int) -> str:
    name = names.in_list(seat)
    return bold(f"▸\u00a0{name}") if seat == deal.turn else name
