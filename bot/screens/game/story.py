"""A deal's events in words. The hand, the board, the result and the review all tell them so."""

from collections.abc import Sequence
from itertools import groupby

from bot.screens.game.moments import BIG_DRAW
from bot.screens.game.table_top import BIG_TABLE
from bot.screens.kit.faces import all_written, suit_name, with_named, written
from bot.screens.kit.language import Language
from bot.screens.kit.markup import bold, dots, length, sentences
from bot.screens.kit.names import Names
from engine import Move, Power, View
from engine.cards import Cards
from engine.table.events import Event, events_from, last_turn_by
from engine.table.model import Presence
from engine.table.view import TableView
from engine.view import Turn

_LEAST_ON_A_BOARD = 3  # Turns.
_MOST_AT_A_BIG_TABLE = 5  # Turns, so that the top card and the hand fit a phone together
_MOST_IN_A_PREVIEW = 3  # Turns.
_CARDS_NAMED = 8  # of a long draw


def recent(lang: Language, table: TableView, names: Names, room: int) -> str:
    """Every turn since the reader's own, or for an onlooker since the last person's."""
    events = _recent_events(table)
    has_left = table.me is not None and table.seats[table.me].presence is Presence.LEFT
    most = _MOST_AT_A_BIG_TABLE if has_left or len(table.seats) > BIG_TABLE else len(events)
    return story(lang, events, names, room, most)


def latest(lang: Language, table: TableView, names: Names) -> str:
    """For the opening of a slow game's message: the turns from the last that a person played."""
    deal = table.deal
    assert deal
    people = [number for number, seat in enumerate(table.seats) if not seat.level]
    start = last_turn_by(people, deal, table.automatic_turns)
    start = max(start, len(deal.history) - _MOST_IN_A_PREVIEW)
    events = events_from(start, deal, table.stand_in_turns, table.automatic_turns)
    return _paragraph(lang, events, names)


def _recent_events(table: TableView) -> list[Event]:
    deal = table.deal
    assert deal
    not_in_person = (*table.stand_in_turns, *table.automatic_turns)
    if table.me is None:
        people = [number for number, seat in enumerate(table.seats) if not seat.level]
        start = last_turn_by(people, deal, not_in_person)
        start = min(start, len(deal.history) - _LEAST_ON_A_BOARD)
    else:
        start = last_turn_by([table.me], deal, not_in_person)
    events = events_from(start, deal, table.stand_in_turns, table.automatic_turns)
    if events and (_has_lost_its_cards(events[0], deal) or _is_old_news(events, table)):
        del events[0]
    return events


def _has_lost_its_cards(event: Event, deal: View) -> bool:
    """Whether it is a draw that the reader was told by its cards, which the view no longer has."""
    is_own = event.turn.seat == deal.seat and _is_in_person(event)
    return is_own and event.turn.drew > 0 and not event.drawn


def _is_old_news(events: Sequence[Event], table: TableView) -> bool:
    """Whether the first is the reader's own turn, and they have nothing to learn from it.

    That is so of a plain play, and of any turn that was on their screen while a person thought.
    """
    own, *later = events
    if own.turn.seat != table.me or not _is_in_person(own) or not later:
        return False
    was_shown = any(_is_in_person(e) and not table.seats[e.turn.seat].level for e in later)
    return was_shown or _is_plain_play(own)


def _is_in_person(event: Event) -> bool:
    return not (event.by_stand_in or event.is_automatic)


def _is_plain_play(event: Event) -> bool:
    turn = event.turn
    has_more = turn.drew or turn.penalty or turn.reshuffled
    return bool(turn.cards) and _is_in_person(event) and not (has_more or _is_told(turn.effect))


def _is_told(effect: Power | None) -> bool:
    """A debt is not, since the headline has it until someone draws."""
    return effect is not None and not effect.draws


def story(lang: Language, events: Sequence[Event], names: Names, room: int, most: int) -> str:
    """One paragraph. Past `most` turns or `room` characters, the middle goes."""
    text = _paragraph(lang, events, names) if len(events) <= most else None
    kept = min(len(events), most, room // 5)  # No turn is told in fewer characters than that.
    while (text is None or length(text) > room) and kept > 0:
        kept -= 1
        first, last = events[: kept // 3], events[len(events) - kept + kept // 3 :]
        gap = lang.plural("… {n} more turn …", "… {n} more turns …", len(events) - kept)
        text = sentences(_paragraph(lang, first, names), gap, _paragraph(lang, last, names))
    return text if text and length(text) <= room else ""


def _paragraph(lang: Language, events: Sequence[Event], names: Names) -> str:
    """A run of other people's plain plays is one sentence."""
    said = []
    for is_run, group in groupby(events, lambda e: _is_plain_play(e) and e.turn.seat != names.me):
        first, *more = run = list(group)
        if not (is_run and more):
            said += [told(lang, event, names) for event in run]
            continue
        others = [f"{names[e.turn.seat]}\u00a0{_laid(lang, e.turn)}" for e in more]
        said.append(
            lang.say(
                "{name} played {card}, {others}.",
                name=names[first.turn.seat],
                card=_laid(lang, first.turn),
                others=", ".join(others),
            )
        )
    return sentences(*said)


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
        deed = made_for_you(lang, deed) if event.is_automatic else deed
    elif event.is_automatic:
        deed = _automatic_turn(lang, turn, names[turn.seat])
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


def _laid(lang: Language, turn: Turn) -> str:
    return with_named(lang, all_written(lang, turn.cards), turn.named)


def _own_turn(lang: Language, event: Event) -> str:
    turn = event.turn
    said = []
    if event.drawn:
        said.append(just_drawn(lang, event.drawn))
    elif turn.drew:
        said.append(lang.plural("You drew {n} card.", "You drew {n} cards.", turn.drew))
    if turn.card:
        said.append(lang.say("You played {card}.", card=_laid(lang, turn)))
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
    if turn.drew > 1 or (turn.drew and not turn.card):
        drew = lang.plural("{name} drew.", "{name} drew {n} cards.", turn.drew, name=name)
        said.append(bold(drew) if turn.drew >= BIG_DRAW else drew)
    if turn.card and turn.drew == 1:
        said.append(lang.say("{name} drew, then played {card}.", name=name, card=_laid(lang, turn)))
    elif turn.card:
        said.append(lang.say("{name} played {card}.", name=name, card=_laid(lang, turn)))
    elif not turn.drew:
        said.append(lang.say("{name} passed.", name=name))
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


def made_for_you(lang: Language, deed: str) -> str:
    return lang.labelled(lang.say("Automatic turn"), deed)


def _automatic_turn(lang: Language, turn: Turn, name: str) -> str:
    drew = lang.plural("{name} had to draw.", "{name} had to draw {n} cards.", turn.drew, name=name)
    played = lang.say("{name} played {card} automatically.", name=name, card=_laid(lang, turn))
    if not (turn.drew or turn.cards):
        return lang.say("{name} had to pass.", name=name)
    return sentences(drew if turn.drew else None, played if turn.cards else None)


def _effect(lang: Language, event: Event, names: Names) -> str:
    turn = event.turn
    on_me, name = turn.neighbour == names.me, names[turn.neighbour]
    match turn.effect:
        case Power.SKIP if on_me:
            return lang.say("You are skipped.")
        case Power.SKIP:
            return lang.say("{name} is skipped.", name=name)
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
        case Power.REVERSE:
            return lang.say("Reverse!")
    return ""
