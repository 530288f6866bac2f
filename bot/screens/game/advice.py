"""The coach's advice in words."""

from typing import assert_never

from bot.screens.game.story import move_name, moves_in_order
from bot.screens.kit.faces import suit_name, written
from bot.screens.kit.language import Language
from bot.screens.kit.markup import bold, sentences
from bot.screens.kit.names import Names
from engine import Card, Move, Power, Suit
from engine.ai import reasons
from engine.ai.coach import Advice
from engine.ai.reasons import Reason
from engine.cards import Cards
from engine.moves import DRAW


def hint(lang: Language, advice: Advice, laid: Cards, names: Names) -> str:
    chance = None
    if advice.chance is not None:
        percent = lang.percent(advice.chance)
        chance = lang.say("Your chance to win this deal is then {chance}.", chance=percent)
    call = lang.say("First press **Last card!**, or you will draw two cards.")
    return sentences(
        None if lang.in_words else "💡",
        call if advice.then else None,
        bold(_choice(lang, advice.then or advice.move, advice.instead_of, laid)),
        why(lang, advice.reason, names),
        *_about_the_suit(lang, advice, names),
        chance,
    )


def _choice(lang: Language, move: Move, other: Move | None, laid: Cards) -> str:
    """The advised move, and the tempting other one."""
    card, rival = (each and each.card and written(lang, each.card) for each in (move, other))
    if card and rival:
        return lang.say("Play {card} rather than {other}.", card=card, other=rival)
    if card and other == DRAW:
        return lang.say("Play {card} rather than draw.", card=card)
    if card and other:
        return lang.say("Play {card} rather than keep it.", card=card)
    if card:
        return lang.say("Play {card}.", card=card)
    if rival and move == DRAW:
        return lang.say("Keep {card} and draw.", card=rival)
    if rival:
        return lang.say(
            "Keep {card} and press {button}.", card=rival, button=move_name(lang, move, laid)
        )
    return lang.say("Press {button}.", button=move_name(lang, move, laid))


def _about_the_suit(lang: Language, advice: Advice, names: Names) -> list[str]:
    suit = (advice.then or advice.move).named
    if suit is None:
        return []
    said = [bold(lang.say("Name {suit}.", suit=suit_name(lang, suit)))]
    is_news = advice.suit_reason and type(advice.suit_reason) is not type(advice.reason)
    return [*said, why(lang, advice.suit_reason, names)] if is_news else said


def advised(lang: Language, advice: Advice, laid: Cards) -> str:
    return moves_in_order(lang, [move for move in (advice.move, advice.then) if move], laid)


def why(lang: Language, reason: Reason | None, names: Names) -> str:
    match reason:
        case None:
            return lang.say("Master rates it higher, but no simple reason was found.")
        case reasons.Forced():
            return lang.say("It is your only move, so this hint is free.")
        case reasons.OnlyCard():
            return lang.say("No other card fits.")
        case reasons.EitherWillDo():
            return lang.say("The two are about as good.")
        case reasons.Alike():
            return lang.say("Your other cards that fit would do much the same.")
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
                "{name} lately drew when the suit was {suit}, so probably has none. "
                "The suit will be {suit} again.",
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
                "Nobody is about to go out, so there is time to collect {suit}, your longest suit. "
                "A long suit lets you play turn after turn.",
                suit=suit_name(lang, suit),
            )
        case reasons.KeepsSuit(card):
            return lang.say(
                "{card} is your last of its suit, and lets you follow that suit later.",
                card=written(lang, card),
            )
        case reasons.ShedsCard(left):
            return lang.plural(
                "That brings you down to {n} card.", "That brings you down to {n} cards.", left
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
