"""The hand: one private message that is enough to play from."""

from bot.screens.game import (
    advice,
    challenge,
    entrant,
    hand_buttons,
    questions,
    result,
    story,
    table_top,
)
from bot.screens.game.hand_state import HandState
from bot.screens.kit import controls
from bot.screens.kit.faces import Faces, any_of, written
from bot.screens.kit.language import Language
from bot.screens.kit.layout import BLUE, GREEN, Accent, Screen, button, room_beside, screen
from bot.screens.kit.markup import bold, dots, heading, lines, sentences, small, unbroken
from bot.screens.kit.names import Names, game_name
from bot.screens.kit.refusals import sentence
from bot.screens.rules.names import small_print
from bot.screens.rules.powers import power_name
from engine import Power, Rank, View
from engine.ai.coach import Advice
from engine.moves import DRAW, PASS
from engine.rules import STANDARD
from engine.table.model import Phase, Presence
from engine.table.refusal import Refusal
from engine.table.step import NeedsSuit, Question, WelcomeBack
from engine.table.view import TableView


def hand(lang: Language, table: TableView, state: HandState, faces: Faces) -> Screen:
    footer = small(dots(game_name(lang, table), small_print(lang, table)))
    if isinstance(state.answer, Question):
        return questions.question(lang, table, state.answer, state.answered_at, footer)
    if table.is_waiting:
        return _latecomer(lang, table, state, footer)
    if table.kind.is_challenge and table.deal is None:
        return challenge.private(lang, table, _answer(lang, state, Names(lang, table)), footer)
    if table.me is None:
        text = lang.say("You have no seat at this table.")
        text = lang.say("That game is over.") if table.ending else text
        return screen(Accent.OVER, text, footer)
    names = Names(lang, table)
    answer = _answer(lang, state, names)
    if state.tournament:
        answer = lines(entrant.progress(lang, table, state.tournament), answer)
    if table.phase is Phase.LOBBY:
        return _waiting(lang, table, answer, footer)
    if table.phase is not Phase.PLAYING:
        return result.private(lang, table, state, answer, footer)

    deal = table.deal
    assert deal
    head = lines(
        heading(_prompt(lang, deal, state, names, faces)),
        table_top.turn_clock(lang, table),
        table_top.pile(lang, deal, faces),
    )
    players = table_top.players(lang, table, names, faces)
    notes = lines(
        story.turn_so_far(lang, deal),
        _cards_in_words(lang, deal, state) if lang.in_words else None,
        _answers_to_debt(lang, deal),
        _absence(lang, table, deal),
        answer,
        small(_special_cards(lang, deal)),
        small(_about_own_cards(lang, table, deal, state)),
    )
    room = room_beside(head, players, notes, footer) - 2
    accent = Accent.WAIT if deal.turn != deal.seat else Accent.ALERT if deal.debt else Accent.ACT
    return screen(
        accent,
        head,
        players,
        "\n\n".join(filter(None, (story.recent(lang, table, names, room), notes))),
        *hand_buttons.rows(lang, table, deal, state, faces),
        footer,
    )


def _prompt(lang: Language, deal: View, state: HandState, names: Names, faces: Faces) -> str:
    if deal.turn != deal.seat:
        if deal.neighbour == deal.seat:
            return lang.say("{name}'s turn. You are next", name=names[deal.turn])
        return lang.say("{name}'s turn", name=names[deal.turn])
    if isinstance(state.answer, NeedsSuit):
        return lang.say(
            "Name a suit for your {card}", card=faces.card(lang, deal.hand[state.answer.place])
        )
    if deal.laid and PASS in deal.moves:
        return lang.say(
            "Your turn: add another {rank}, or press Done", rank=_rank(lang, deal.top.rank)
        )
    if deal.called:
        return lang.say("Your turn: you have called, so play {cards}", cards=_playable(lang, deal))
    if deal.deciding:
        card = faces.card(lang, deal.received[-1])
        if PASS in deal.moves:
            return lang.say("Your turn: play {card} or pass", card=card)
        return lang.say("Your turn: you must play {card}", card=card)
    if deal.moves == (PASS,):
        return lang.say("Your turn: nothing fits and nothing is left to draw, so you must pass")
    if deal.debt:
        return _owing(lang, deal)
    if deal.moves == (DRAW,):
        return lang.say("Your turn: nothing fits, so you must draw")
    return _what_fits(lang, deal, faces)


def _playable(lang: Language, deal: View) -> str:
    return any_of(lang, dict.fromkeys(move.card for move in deal.moves if move.card))


def _rank(lang: Language, rank: Rank | None) -> str:
    """A joker has none."""
    return written(lang, rank) if rank else lang.say("Joker")


def _cards_in_words(lang: Language, deal: View, state: HandState) -> str:
    """What the number and the colours of the buttons show."""
    held = lang.plural("You hold {n} card.", "You hold {n} cards.", len(deal.hand))
    if isinstance(state.answer, NeedsSuit) or not any(move.card for move in deal.moves):
        return held
    return sentences(held, lang.say("You can play {cards}.", cards=_playable(lang, deal)))


def _owing(lang: Language, deal: View) -> str:
    if deal.moves == (DRAW,):
        return lang.say("Your turn: you must draw {number}", number=deal.debt)
    return lang.say(
        "Your turn: answer with {cards}, or draw {number}",
        cards=_playable(lang, deal),
        number=deal.debt,
    )


def _what_fits(lang: Language, deal: View, faces: Faces) -> str:
    if deal.suit is None:
        return lang.say("Your turn: play any card")
    rank, wild = _rank(lang, deal.top.rank), _rank(lang, deal.wild)
    suit = faces.suit(lang, deal.suit)
    only_suit = deal.named is not None or rank == wild
    if deal.rules.jokers and only_suit:
        return lang.say("Your turn: play {suit} or a wild card", suit=suit)
    if deal.rules.jokers:
        return lang.say("Your turn: play {suit}, {rank} or a wild card", suit=suit, rank=rank)
    if only_suit:
        return lang.say("Your turn: play {suit} or a wild {wild}", suit=suit, wild=wild)
    return lang.say(
        "Your turn: play {suit}, {rank} or a wild {wild}", suit=suit, rank=rank, wild=wild
    )


def _answers_to_debt(lang: Language, deal: View) -> str:
    """For the player who owes it, whether or not they hold any of them."""
    if not deal.debt or deal.turn != deal.seat:
        return ""
    if not deal.answers:
        return lang.say("No card can answer this debt.")
    cards = any_of(lang, deal.answers)
    if isinstance(deal.answers[0], Rank):
        return lang.say("This debt can be answered with any {cards}.", cards=cards)
    return lang.say("This debt can be answered only with {cards}.", cards=cards)


def _answer(lang: Language, state: HandState, names: Names) -> str:
    match state.answer:
        case Refusal() as refusal:
            return lang.decorated("🚫", sentence(lang, refusal))
        case Advice() as given:
            assert state.table and state.table.deal
            return advice.hint(lang, given, state.table.deal.laid, names)
        case WelcomeBack():
            return lang.decorated("👋", lang.say("Welcome back. You play your own cards again."))
    return ""


def _absence(lang: Language, table: TableView, deal: View) -> str:
    assert table.me is not None
    seat = table.seats[table.me]
    if seat.presence is Presence.LEFT:
        if table.waits_for_people:
            return lang.say("The game waits until someone comes back.")
        return lang.say("You left, and a computer plays your cards.")
    if seat.presence is Presence.AWAY:
        away = lang.say(
            "You are away, and a computer plays your cards. Press anything to come back."
        )
        if table.waits_for_people:
            away = lang.say("You are away, and the game waits. Press anything to come back.")
        return lang.decorated("💤", away)
    own_turns = (
        [place for place, turn in enumerate(deal.history) if turn.seat == table.me]
        if seat.missed
        else []
    )
    if own_turns and own_turns[-1] in table.stand_in_turns:
        return lang.decorated(
            "⏰", lang.say("Time ran out, and a computer stood in for your last turn.")
        )
    return ""


def _special_cards(lang: Language, deal: View) -> str:
    """Nothing in Classic and Countdown, where the prompt names the only special rank."""
    if deal.rules.countdown or (deal.rules.powers == STANDARD.powers and not deal.rules.jokers):
        return ""
    held = dict.fromkeys(deal.hand)
    cards = {power: [card for card in held if deal.power_of(card) is power] for power in Power}
    cards[Power.WILD] = [card for card in held if card.is_wild(deal.wild)]  # jokers that draw too
    named = [power_name(lang, power, own) for power, own in cards.items() if own]
    named = named if lang.in_words else [unbroken(name) for name in named]
    return dots(bold(lang.say("Your special cards")), *named) if named else ""


def _about_own_cards(lang: Language, table: TableView, deal: View, state: HandState) -> str:
    """The last-card call, the reader's place in the match, and the page."""
    assert table.me is not None
    rules, total = table.rules, table.seats[table.me].total
    page, pages = hand_buttons.page_of(lang, deal, state)
    place = None
    if rules.countdown:
        place = lang.say(
            "Your count is {count}, so your wild is {rank}",
            count=total,
            rank=_rank(lang, deal.wild),
        )
    elif rules.is_match:
        place = lang.say("Your total: {number}", number=total)
    return dots(
        lang.say("Call “Last card!” before you play down to one") if rules.call else None,
        place,
        lang.say("Page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None,
    )


def _waiting(lang: Language, table: TableView, answer: str, footer: str) -> Screen:
    assert table.me is not None
    start = []
    if table.seats[table.me].host:
        next_step = lang.say("Press **Start** when everyone is in.")
        start = [button(lang.say("Start"), controls.Start(table.id), BLUE)]
    else:
        next_step = lang.say("Your cards appear here when the host starts.")
        if table.is_slow:
            next_step = lang.say("The host starts the game, and /games then shows it.")
        takeover = lang.say("If the host stays idle, try to start the game, and you can take over.")
        next_step = lines(next_step, small(takeover))
    return screen(
        Accent.WAIT,
        lines(heading(lang.say("You have a seat")), next_step, answer),
        [
            *start,
            button(lang.say("How to play"), controls.ShowRules(table.id)),
            button(lang.say("Leave"), controls.Leave(table.id)),
        ],
        footer,
    )


def _latecomer(lang: Language, table: TableView, state: HandState, footer: str) -> Screen:
    if table.phase is Phase.CLOSED:
        text = lang.say("That game is over. Press **Rematch** to take your seat in the next.")
        rematch = button(lang.say("Rematch"), controls.Rematch(table.id), GREEN)
        if state.rematch_by:
            text, rematch = result.rematch_news(lang, table, state.rematch_by)
        return screen(Accent.ACT, text, [rematch], footer)
    return screen(
        Accent.WAIT,
        lines(heading(lang.say("You are waiting for a seat")), _when_seated(lang, table)),
        [button(lang.say("Stop waiting"), controls.StopWaiting(table.id))],
        footer,
    )


def _when_seated(lang: Language, table: TableView) -> str:
    rules, highest = table.rules, max(seat.total for seat in table.seats)
    at_rematch = lang.say("You get a seat at the rematch, which you confirm here with one press.")
    if not rules.is_match:
        return at_rematch
    if rules.deals and table.number >= rules.deals and table.phase is Phase.PLAYING:
        return lines(lang.say("This is the last deal, unless it ends in a tie."), at_rematch)
    if rules.countdown:
        when = lang.say(
            "You are dealt in at the next deal, on the highest count (now {number}).",
            number=highest,
        )
    else:
        when = lang.say(
            "You are dealt in at the next deal, on the highest total (now {number}).",
            number=highest,
        )
    return lines(when, lang.say("If the match ends first, you get a seat at the rematch."))
