"""The coach's advice in words."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from bot.screens.game.story import move_name
from bot.screens.kit.faces import suit_name, written
from bot.screens.kit.language import Language
from bot.screens.kit.markup import bold, dots, lines
from bot.screens.kit.names import Names
from engine import Card, Move, Power, Suit, View
from engine.ai import reasons
from engine.ai.coach import Advice, Sorting
from engine.ai.reasons import Reason
from engine.moves import DRAW

MARK = "💡"


def hint(lang: Language, advice: Advice, view: View, names: Names) -> str:
    if advice.is_forced:
        free = lang.say("It is your only move, so this hint is free.")
        return lines(lang.decorated(MARK, bold(advised(lang, advice, view))), free)
    title = advised(lang, advice, view)
    return _sorting(lang, title, advice.choices, partial(choice, lang, view), names)


def for_suits(lang: Language, suits: Sorting, names: Names) -> str:
    def named(move: Move) -> str:
        assert move.named is not None
        return suit_name(lang, move.named)

    return _sorting(lang, lang.say("Name {suit}", suit=named(suits.advised)), suits, named, names)


def advised(lang: Language, advice: Advice, view: View) -> str:
    move = order(lang, view, advice.choices.advised)
    return dots(lang.say("Press “Last card!” first"), move) if advice.calls_first else move


def order(lang: Language, view: View, move: Move) -> str:
    """Taking a debt is named with its size."""
    is_debt = move == DRAW and view.debt
    return (
        lang.say("Draw {number}", number=view.debt) if is_debt else move_name(lang, move, view.laid)
    )


def choice(lang: Language, view: View, move: Move) -> str:
    """As its button has it."""
    return written(lang, move.card) if move.card else order(lang, view, move)


def as_good(lang: Language, sorting: Sorting, name: Callable[[Move], str]) -> str | None:
    listed = dots(*map(name, sorting.as_good))
    return lang.labelled(lang.say("About as good"), listed) if listed else None


def _sorting(
    lang: Language, title: str, sorting: Sorting, name: Callable[[Move], str], names: Names
) -> str:
    """Of the reasons it gives one, against the most tempting choice that has any."""
    chance = None
    if sorting.chance is not None:
        chance = lang.say("{chance} to win", chance=lang.percent(sorting.chance))
    worse = dots(*(with_chance(lang, name(each.move), each.chance) for each in sorting.worse))
    reason = None
    if against := next((each for each in sorting.worse if each.reason), None):
        assert against.reason
        versus = lang.say(
            "{one} beats {other}", one=name(sorting.advised), other=name(against.move)
        )
        reason = lang.labelled(versus, why(lang, against.reason, names))
    return lines(
        lang.decorated(MARK, dots(bold(title), chance)),
        as_good(lang, sorting, name),
        lang.labelled(lang.say("Clearly worse"), worse) if worse else None,
        reason,
    )


def with_chance(lang: Language, move: str, chance: float | None) -> str:
    return move if chance is None else f"{move} ({lang.percent(chance)})"


def marked(lang: Language, label: str) -> str:
    """For the button of the advised move."""
    return lang.say("{label}, advised", label=label) if lang.in_words else f"{MARK} {label}"


def why(lang: Language, reason: Reason, names: Names) -> str:
    match reason:
        case reasons.GoesOut(1):
            return lang.say("That wins the deal.")
        case reasons.GoesOut():
            return lang.say("You can play every card before anyone else moves.")
        case reasons.LastCard():
            return lang.say("Playing down to one card without the call costs two cards.")
        case reasons.PlaysSeveral(cards):
            return lang.plural(
                "You can put down {n} card of that rank in this turn.",
                "You can put down {n} cards of that rank in this turn.",
                cards,
            )
        case reasons.GoesAgain():
            return lang.say("It gives you another turn.")
        case reasons.CancelsDebt(cards):
            return lang.plural(
                "It saves you from drawing {n} card.", "It saves you from drawing {n} cards.", cards
            )
        case reasons.Attacks(effect, seat, cards):
            return _attack(lang, effect, names[seat], cards)
        case reasons.KeepsPower(card, power):
            return _keep(lang, power, written(lang, card))
        case reasons.DrewOnSuit(seat, suit):
            return lang.say(
                "{name} drew on {suit} not long ago, so probably has none, "
                "and this leaves {suit} to follow.",
                name=names[seat],
                suit=suit_name(lang, suit),
            )
        case reasons.NamedSuit(seat, suit):
            return lang.say(
                "{name} named {suit}, so probably has more. This keeps {suit} off the pile.",
                name=names[seat],
                suit=suit_name(lang, suit),
            )
        case reasons.DrewOnTop(seat):
            return lang.say(
                "{name} could not play on the top card, and this leaves it there.", name=names[seat]
            )
        case reasons.LongerSuit(suit, held, other_suit, other_held):
            return lang.say(
                "The suit is then {suit}, of which you still hold {held}. "
                "Otherwise it would be {other}, of which you would hold {other_held}.",
                suit=suit_name(lang, suit),
                held=held,
                other=suit_name(lang, other_suit),
                other_held=other_held,
            )
        case reasons.LongestSuit():
            return lang.say("It is your longest suit.")
        case reasons.KeepsLink(card, partner):
            return lang.say(
                "{card} and {partner} are a pair, which lets you change suit later.",
                card=written(lang, card),
                partner=written(lang, partner),
            )
        case reasons.HarderToFollow(seat, top, other_top):
            return lang.say(
                "Going by the cards seen so far, {name} is less likely to be able to play "
                "on {top} than on {other}.",
                name=names[seat],
                top=_on_the_pile(lang, top),
                other=_on_the_pile(lang, other_top),
            )
        case reasons.ReadAsStuck(seat):
            return lang.say(
                "Going by earlier turns, {name} is then less likely to have a card that fits.",
                name=names[seat],
            )
        case reasons.BuildsSuit(suit):
            return lang.say(
                "Nobody is about to go out, so an extra card costs little, and a long run of "
                "{suit} can win the deal.",
                suit=suit_name(lang, suit),
            )
        case _:
            assert_never(reason)


def _on_the_pile(lang: Language, top: Card | Suit) -> str:
    return suit_name(lang, top) if isinstance(top, Suit) else written(lang, top)


def _keep(lang: Language, power: Power, card: str) -> str:
    match power:
        case Power.WILD:
            return lang.say("{card} is wild, so it can get you out of trouble later.", card=card)
        case Power.SKIP:
            return lang.say("{card} can skip a player later, when it matters more.", card=card)
        case Power.AGAIN:
            return lang.say("{card} can give you another turn later.", card=card)
        case Power.CANCEL:
            return lang.say("{card} can save you from drawing cards later.", card=card)
    return lang.say("{card} can make a player draw later, when it matters more.", card=card)


def _attack(lang: Language, effect: Power, name: str, cards: int) -> str:
    if effect is Power.SKIP:
        return lang.plural(
            "It skips {name}, who holds {n} card.",
            "It skips {name}, who holds {n} cards.",
            cards,
            name=name,
        )
    if effect.draws:
        return lang.plural(
            "{name}, who holds {n} card, then has a penalty to draw.",
            "{name}, who holds {n} cards, then has a penalty to draw.",
            cards,
            name=name,
        )
    return lang.plural(
        "It turns play away from {name}, who holds {n} card.",
        "It turns play away from {name}, who holds {n} cards.",
        cards,
        name=name,
    )
