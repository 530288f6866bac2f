"""The coach's advice in words."""

from typing import assert_never

from bot.screens.game.story import move_name
from bot.screens.kit.faces import suit_name, written
from bot.screens.kit.language import Language
from bot.screens.kit.markup import bold, sentences
from bot.screens.kit.names import Names
from engine import Power
from engine.ai import reasons
from engine.ai.coach import Advice
from engine.ai.reasons import Reason
from engine.cards import Cards


def hint(lang: Language, advice: Advice, laid: Cards, names: Names) -> str:
    chance = None
    if advice.chance is not None:
        percent = lang.percent(advice.chance)
        chance = lang.say("Your chance to win this deal is then {chance}.", chance=percent)
    move = lang.say("Master's move: {move}.", move=bold(advised(lang, advice, laid)))
    return sentences("💡", move, why(lang, advice.reason, names), chance)


def advised(lang: Language, advice: Advice, laid: Cards) -> str:
    return " → ".join(move_name(lang, move, laid) for move in (advice.move, advice.then) if move)


def why(lang: Language, reason: Reason | None, names: Names) -> str:
    match reason:
        case None:
            return lang.say("Master rates it higher, but no simple reason was found.")
        case reasons.Forced():
            return lang.say("It is your only move.")
        case reasons.EitherWillDo():
            return lang.say("The next best move is about as good.")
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
        case reasons.DrewOnSuit(seat, suit, held):
            return lang.plural(
                "{name} drew on {suit}, and you will hold {n} card of that suit.",
                "{name} drew on {suit}, and you will hold {n} cards of that suit.",
                held,
                name=names[seat],
                suit=suit_name(lang, suit),
            )
        case reasons.DrewOnTop(seat):
            return lang.say("{name} has just drawn on this card, so leave it.", name=names[seat])
        case reasons.LongerSuit(suit, held, other_suit, other_held):
            return lang.say(
                "It leaves {suit} on the pile, of which you will hold {held}, "
                "rather than {other}, of which you would hold {other_held}.",
                suit=suit_name(lang, suit),
                held=held,
                other=suit_name(lang, other_suit),
                other_held=other_held,
            )
        case reasons.KeepsLink(card, partner):
            return lang.say(
                "Keep {card} with {partner}: a pair lets you change suit later.",
                card=written(lang, card),
                partner=written(lang, partner),
            )
        case reasons.HarderToFollow(fitting, other_fitting):
            return lang.plural(
                "It leaves {n} unseen card that could be played next, against {others}.",
                "It leaves {n} unseen cards that could be played next, against {others}.",
                fitting,
                others=other_fitting,
            )
        case reasons.BuildsSuit(suit, held, fewest):
            return lang.plural(
                "Nobody else is below {n} card, so you have time to add to your {held} {suit}.",
                "Nobody else is below {n} cards, so you have time to add to your {held} {suit}.",
                fewest,
                held=held,
                suit=suit_name(lang, suit),
            )
        case reasons.KeepsSuit(card):
            return lang.say(
                "Keep {card}: it is your only card of that suit.", card=written(lang, card)
            )
        case reasons.ShedsCard(left):
            return lang.plural(
                "Playing brings you down to {n} card.",
                "Playing brings you down to {n} cards.",
                left,
            )
        case _:
            assert_never(reason)


def _keep(lang: Language, power: Power, card: str) -> str:
    match power:
        case Power.WILD:
            return lang.say("Keep the wild {card}: it fits any suit.", card=card)
        case Power.SKIP:
            return lang.say("Keep {card}: it can skip a player later.", card=card)
        case Power.AGAIN:
            return lang.say("Keep {card}: it can give you another turn later.", card=card)
        case Power.CANCEL:
            return lang.say("Keep {card}: it can cancel a debt later.", card=card)
    return lang.say("Keep {card}: it can make a player draw later.", card=card)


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
            "It leaves cards to draw for {name}, who holds {n} card.",
            "It leaves cards to draw for {name}, who holds {n} cards.",
            cards,
            name=name,
        )
    return lang.plural(
        "It turns play away from {name}, who holds {n} card.",
        "It turns play away from {name}, who holds {n} cards.",
        cards,
        name=name,
    )
