"""Headlines for the big moments of a deal, and the line on what stood out in it."""

from bot.screens.kit.language import Language
from bot.screens.kit.names import Names
from engine import Power, View
from engine.table.events import last_turn_by
from engine.table.highlights import BIG_STACK, highlights
from engine.table.view import TableView
from engine.view import Turn

BIG_DRAW = 4  # Cards.


def headline(lang: Language, table: TableView, names: Names) -> str | None:
    """For a reader who is not in turn. Computers move at once, so it looks back to a person."""
    deal = table.deal
    assert deal
    if deal.debt:
        return lang.say("+{number} to {name}!", number=deal.debt, name=names[deal.turn])
    people = [number for number, seat in enumerate(table.seats) if not seat.level]
    recent = deal.history[last_turn_by(people, deal, ()) :][::-1]
    big = (_big_moment(lang, deal, turn, names) for turn in recent)
    return next(filter(None, big), None) or (_twist(lang, recent[0], names) if recent else None)


def _big_moment(lang: Language, deal: View, turn: Turn, names: Names) -> str | None:
    is_mine, name = turn.seat == names.me, names[turn.seat]
    if turn.cards and deal.counts[turn.seat] == 1:
        return lang.say("You are on one card!") if is_mine else on_one_card(lang, [name])
    if turn.penalty:
        return (
            lang.say("You forgot to call!")
            if is_mine
            else lang.say("{name} forgot to call!", name=name)
        )
    if turn.drew >= BIG_DRAW and not is_mine:
        return lang.plural(
            "{name} draws {n} card!", "{name} draws {n} cards!", turn.drew, name=name
        )
    return None


def _twist(lang: Language, turn: Turn, names: Names) -> str | None:
    is_mine, name = turn.seat == names.me, names[turn.seat]
    match turn.effect:
        case Power.REVERSE if is_mine:
            return lang.say("You turn it around")
        case Power.REVERSE:
            return lang.say("{name} turns it around", name=name)
        case Power.SKIP if turn.neighbour == names.me:
            return lang.say("You are skipped")
        case Power.SKIP:
            return lang.say("{name} is skipped", name=names[turn.neighbour])
        case Power.CANCEL:
            return lang.say("The debt is cancelled!")
    return None


def on_one_card(lang: Language, names: list[str]) -> str:
    if len(names) == 1:
        return lang.say("{name} is on one card!", name=names[0])
    return lang.say("{names} are on one card!", names=lang.listing(names))


def stood_out(lang: Language, table: TableView, names: Names) -> str | None:
    """The most remarkable thing about the way in which the deal was won, if there was any."""
    found = highlights(table.deal) if table.deal else None
    if found is None:
        return None
    if found.is_comeback:
        return lang.plural("A comeback from {n} card", "A comeback from {n} cards", found.most_held)
    if found.rival is not None and found.out_on_a_wild:
        if found.rival == names.me:
            return lang.say("Out on a wild, with you on one card")
        return lang.say("Out on a wild, with {name} on one card", name=names[found.rival])
    if found.biggest_stack >= BIG_STACK:
        return lang.say("Landed a +{number} on the way", number=found.biggest_stack)
    if found.never_drew and found.dealt > 1:
        return lang.say("Won without drawing a card")
    if found.rival is not None:
        if found.rival == names.me:
            return lang.say("A close one: you were on one card")
        return lang.say("A close one: {name} was on one card", name=names[found.rival])
    return None
