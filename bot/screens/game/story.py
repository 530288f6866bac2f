"""A deal's events in words. The hand, the board, the result and the review all tell them so."""

from collections.abc import Sequence

from bot.screens.game.table_top import BIG_TABLE
from bot.screens.kit.faces import all_written, suit_name, written
from bot.screens.kit.language import Language
from bot.screens.kit.markup import dots, length, lines, sentences
from bot.screens.kit.names import Names
from engine import Move, Power, View
from engine.cards import Cards
from engine.table.events import Event, events_from, last_turn_by
from engine.table.view import TableView

_LEAST_ON_A_BOARD = 4  # turns
_MOST_AT_A_BIG_TABLE = 4  # lines, so that the top card and the hand fit a phone together
_CARDS_NAMED = 8  # of a long draw


def recent(lang: Language, table: TableView, names: Names, room: int) -> str:
    """Every turn from the reader's own on, or for an onlooker from the last person's on."""
    deal = table.deal
    assert deal
    if table.me is None:
        people = [number for number, seat in enumerate(table.seats) if not seat.level]
        start = last_turn_by(people, deal, table.stand_in_turns)
        start = min(start, len(deal.history) - _LEAST_ON_A_BOARD)
    else:
        start = last_turn_by([table.me], deal, table.stand_in_turns)
    events = events_from(start, deal, table.stand_in_turns)
    if events and _has_lost_its_cards(events[0], deal):
        del events[0]
    most = _MOST_AT_A_BIG_TABLE if len(table.seats) >= BIG_TABLE else len(events)
    return story(lang, events, names, room, most)


def _has_lost_its_cards(event: Event, deal: View) -> bool:
    """Whether it is a draw that the reader was told by its cards, which the view no longer has."""
    is_own = event.turn.seat == deal.seat and not event.by_stand_in
    return is_own and event.turn.drew > 0 and not event.drawn


def story(lang: Language, events: Sequence[Event], names: Names, room: int, most: int) -> str:
    """A quoted line for each event. Past `most` lines or `room` characters, the middle goes."""
    every = [f"> {told(lang, event, names)}" for event in events]
    shown = every
    kept = min(len(every), most, room // 10)  # no line is shorter than that
    while (len(shown) > most or length(lines(*shown)) > room) and kept > 0:
        kept -= 1
        first, last = every[: kept // 3], every[len(every) - kept + kept // 3 :]
        gap = lang.plural("… {n} more turn …", "… {n} more turns …", len(every) - kept)
        shown = [*first, f"> {gap}", *last]
    text = lines(*shown)
    return text if length(text) <= room else ""


def just_drawn(lang: Language, cards: Cards) -> str:
    if len(cards) <= _CARDS_NAMED:
        return lang.say("You drew {cards}.", cards=all_written(lang, cards))
    return lang.plural(
        "You drew {n} card, ending with {cards}.",
        "You drew {n} cards, ending with {cards}.",
        len(cards),
        cards=all_written(lang, cards[-_CARDS_NAMED:]),
    )


def turn_so_far(lang: Language, deal: View) -> str:
    """What the reader has drawn and put down in a turn that is not over, and so is no event yet."""
    return sentences(
        just_drawn(lang, deal.received) if deal.received and (deal.deciding or deal.laid) else None,
        lang.say("You have put down {cards}.", cards=all_written(lang, deal.laid))
        if deal.laid
        else None,
    )


def move_name(lang: Language, move: Move, laid: Cards = ()) -> str:
    """As an order, like "Play 7♥" or "Draw". `laid` is what the turn has put down before it."""
    if move.card and move.named is not None:
        suit = suit_name(lang, move.named)
        return lang.say("Play {card} and name {suit}", card=written(lang, move.card), suit=suit)
    if move.card:
        return lang.say("Play {card}", card=written(lang, move.card))
    if move.kind == "call":
        return lang.say("Call your last card")
    if move.kind == "draw":
        return lang.say("Draw")
    return lang.say("Done") if laid else lang.say("Pass")


def moves_in_order(lang: Language, moves: Sequence[Move], laid: Cards = ()) -> str:
    each = [move_name(lang, move, laid) for move in moves]
    return dots(*each) if lang.in_words else " → ".join(each)


def told(lang: Language, event: Event, names: Names) -> str:
    turn = event.turn
    if turn.seat == names.me and not event.by_stand_in:
        deed = _own_turn(lang, event)
    elif turn.seat == names.me:
        deed = _others_turn(lang, event, lang.say("Your stand-in"))
    elif event.by_stand_in:
        deed = _others_turn(lang, event, lang.say("{name}'s stand-in", name=names[turn.seat]))
    else:
        deed = _others_turn(lang, event, names[turn.seat])
    return sentences(
        lang.say("The discards were shuffled into a new stock.") if turn.reshuffled else None,
        deed,
        _effect(lang, event, names),
    )


def _own_turn(lang: Language, event: Event) -> str:
    turn = event.turn
    said = []
    if event.drawn:
        said.append(just_drawn(lang, event.drawn))
    elif turn.drew:
        said.append(lang.plural("You drew {n} card.", "You drew {n} cards.", turn.drew))
    if turn.card and turn.named is not None:
        card, suit = written(lang, turn.card), suit_name(lang, turn.named)
        said.append(lang.say("You played {card} and named {suit}.", card=card, suit=suit))
    elif turn.card:
        said.append(lang.say("You played {card}.", card=all_written(lang, turn.cards)))
    elif event.could_have_played:
        said.append(lang.say("You kept {card}.", card=written(lang, event.drawn[-1])))
    elif event.did_not_fit:
        said.append(
            lang.say("Nothing fitted, so the turn passed.")
            if turn.drew > 1
            else lang.say("It did not fit.")
        )
    elif not turn.drew:
        said.append(lang.say("You passed."))
    if turn.penalty:
        said.append(
            lang.plural(
                "You did not press **Last card!** first, so you took {n} penalty card.",
                "You did not press **Last card!** first, so you took {n} penalty cards.",
                turn.penalty,
            )
        )
        said.append(just_drawn(lang, event.penalty_cards) if event.penalty_cards else "")
    return sentences(*said)


def _others_turn(lang: Language, event: Event, name: str) -> str:
    turn = event.turn
    said = []
    if turn.drew:
        said.append(
            lang.plural("{name} drew a card.", "{name} drew {n} cards.", turn.drew, name=name)
        )
    if turn.card and turn.named is not None:
        card, suit = written(lang, turn.card), suit_name(lang, turn.named)
        said.append(
            lang.say("{name} played {card} and named {suit}.", name=name, card=card, suit=suit)
        )
    elif turn.card:
        said.append(
            lang.say("{name} played {card}.", name=name, card=all_written(lang, turn.cards))
        )
    elif not turn.drew:
        said.append(lang.say("{name} passed.", name=name))
    if turn.called:
        said.append(lang.say("“Last card!”"))
    if turn.penalty:
        said.append(
            lang.plural(
                "{name} did not call the last card, and took {n} penalty card.",
                "{name} did not call the last card, and took {n} penalty cards.",
                turn.penalty,
                name=name,
            )
        )
    return sentences(*said)


def _effect(lang: Language, event: Event, names: Names) -> str:
    turn = event.turn
    on_me, name, owed = turn.neighbour == names.me, names[turn.neighbour], turn.debt
    match turn.effect:
        case Power.SKIP if on_me:
            return lang.say("You miss a turn.")
        case Power.SKIP:
            return lang.say("{name} misses a turn.", name=name)
        case Power.AGAIN if turn.seat == names.me:
            return lang.say("You go again.")
        case Power.AGAIN:
            return lang.say("{name} goes again.", name=names[turn.seat])
        case Power.CANCEL:
            return lang.plural(
                "That cancels the debt of {n} card.",
                "That cancels the debt of {n} cards.",
                turn.owed,
            )
        case _ if owed and on_me:
            return lang.plural("You owe {n} card.", "You owe {n} cards.", owed)
        case _ if owed:
            return lang.plural("{name} owes {n} card.", "{name} owes {n} cards.", owed, name=name)
        case Power.REVERSE if on_me:
            return lang.say("Play turns back toward you.")
        case Power.REVERSE:
            return lang.say("Play turns back toward {name}.", name=name)
    return ""
