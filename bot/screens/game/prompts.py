"""The head of a hand on its player's turn: what they face, and what they can do about it."""

from bot.screens.game import moments, table_top
from bot.screens.game.hand_state import HandState
from bot.screens.kit.faces import Faces, any_of, written
from bot.screens.kit.language import Language
from bot.screens.kit.markup import bold, heading, lines, sentences
from bot.screens.kit.names import Names
from engine import Rank, View
from engine.moves import DRAW, PASS
from engine.table.step import NeedsSuit


def your_turn(lang: Language, deal: View, state: HandState, names: Names, faces: Faces) -> str:
    pile = table_top.pile(lang, deal, faces)
    if isinstance(state.answer, NeedsSuit):
        wild = faces.card(lang, deal.hand[state.answer.place])
        title, advice = lang.say("Name a suit for your {card}", card=wild), None
    elif deal.debt and not deal.laid:
        title, advice = lang.say("+{number} to you!", number=deal.debt), _owing(lang, deal, pile)
    else:
        title, advice = lang.say("Your turn on {card}", card=pile), _what_to_do(lang, deal, faces)
    return lines(
        heading(title, 2 if deal.debt else 3), sentences(advice, _others(lang, deal, names))
    )


def playable(lang: Language, deal: View) -> str:
    return any_of(lang, dict.fromkeys(move.card for move in deal.moves if move.card))


def _others(lang: Language, deal: View, names: Names) -> str:
    """Who would take the effect of a card, and who is about to go out."""
    seats = len(deal.counts)
    nearly_out = [names[n] for n in range(seats) if deal.counts[n] == 1 and n != deal.seat]
    return sentences(
        lang.say("Next: {name}.", name=names[deal.neighbour]) if seats > 2 else None,
        bold(moments.on_one_card(lang, nearly_out)) if nearly_out else None,
    )


def _what_to_do(lang: Language, deal: View, faces: Faces) -> str:
    if deal.laid and PASS in deal.moves:
        return lang.say("Add {cards}, or press Done.", cards=playable(lang, deal))
    if deal.called:
        return lang.say("You have called, so play {cards}.", cards=playable(lang, deal))
    if deal.deciding:
        card = faces.card(lang, deal.received[-1])
        if PASS in deal.moves:
            return lang.say("Play {card} or pass.", card=card)
        return lang.say("You must play {card}.", card=card)
    if deal.moves == (PASS,):
        return lang.say("Nothing fits and nothing is left to draw, so pass.")
    if deal.moves == (DRAW,):
        return lang.say("Nothing fits: draw.")
    return _what_fits(lang, deal, faces)


def _owing(lang: Language, deal: View, pile: str) -> str:
    """Someone who cannot answer is told what would have."""
    if any(move.card for move in deal.moves):
        cards = playable(lang, deal)
        if deal.called:
            return lang.say("You have called, so play {cards}.", cards=cards)
        return lang.say("Answer {card} with {cards}, or draw.", card=pile, cards=cards)
    if not deal.answers:
        return lang.say("No card can answer {card}: draw.", card=pile)
    return lang.say(
        "You have no {cards} to answer {card}: draw.", card=pile, cards=any_of(lang, deal.answers)
    )


def _what_fits(lang: Language, deal: View, faces: Faces) -> str:
    if deal.suit is None:
        return lang.say("Play any card.")
    rank, wild = _rank(lang, deal.top.rank), _rank(lang, deal.wild)
    suit = faces.suit(lang, deal.suit)
    only_suit = deal.named is not None or rank == wild
    if deal.rules.jokers and only_suit:
        return lang.say("Play {suit}, {wild} or Joker.", suit=suit, wild=wild)
    if deal.rules.jokers:
        return lang.say("Play {suit}, {rank}, {wild} or Joker.", suit=suit, rank=rank, wild=wild)
    if only_suit:
        return lang.say("Play {suit} or a wild {wild}.", suit=suit, wild=wild)
    return lang.say("Play {suit}, {rank} or a wild {wild}.", suit=suit, rank=rank, wild=wild)


def _rank(lang: Language, rank: Rank | None) -> str:
    """A joker has none."""
    return written(lang, rank) if rank else lang.say("Joker")
