"""The hand: one private message that is enough to play from."""

from bot.screens.game import (
    advice,
    challenge,
    entrant,
    hand_buttons,
    pictures,
    prompts,
    questions,
    result,
    story,
    table_top,
)
from bot.screens.game.hand_state import HandState, More
from bot.screens.kit import controls
from bot.screens.kit.faces import Faces
from bot.screens.kit.language import Language
from bot.screens.kit.layout import BLUE, GREEN, Accent, Screen, button, room_beside, screen, unboxed
from bot.screens.kit.markup import bold, dots, heading, lines, sentences, small, unbroken
from bot.screens.kit.names import Names, game_name, opponents
from bot.screens.kit.refusals import sentence
from bot.screens.rules.names import small_print
from bot.screens.rules.powers import power_name
from engine import Power, View
from engine.moves import CALL
from engine.rules import STANDARD
from engine.table.kinds import SOLO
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
        return challenge.private(lang, table, _answer(lang, state), footer)
    if table.me is None:
        text = lang.say("You have no seat at this table.")
        text = lang.say("That game is over.") if table.ending else text
        return screen(Accent.OVER, text, footer)
    names = Names(lang, table)
    answer = _answer(lang, state)
    if state.tournament:
        answer = lines(entrant.progress(lang, table, state.tournament), answer)
    if table.phase is Phase.LOBBY:
        return _waiting(lang, table, answer, footer)
    if table.phase is not Phase.PLAYING:
        return result.private(lang, table, state, answer, footer)

    return _in_play(lang, table, state, names, faces, answer)


def _in_play(
    lang: Language,
    table: TableView,
    state: HandState,
    names: Names,
    faces: Faces,
    answer: str,
) -> Screen:
    """It has no box, which leaves a phone room for four cards in a row."""
    deal = table.deal
    assert deal
    if deal.turn == deal.seat:
        head = prompts.your_turn(lang, deal, state, names, faces)
    else:
        head = lines(table_top.head(lang, table, names, faces), _wait(lang, table, deal))
    head = lines(head, bold(_absence(lang, table, deal)))
    tail = lines(
        _cards_in_words(lang, deal, state) if lang.in_words else None,
        _overdue(lang, deal) if state.is_overdue else None,
        answer,
        None if state.more else _hint(lang, table, state, names),
        table_top.upturned(lang, deal),
        small(_special_cards(lang, deal)) if state.more else None,
        small(_auto_play(lang, state.more)) if state.more and table.is_slow else None,
        small(_small_notes(lang, deal, state)),
        _footer(lang, table, state, names),
    )
    so_far = story.turn_so_far(lang, deal)
    if table.drew_automatically:
        so_far = story.made_for_you(lang, so_far)
    told = story.recent(lang, table, names, room_beside(head, so_far, tail) - 3)
    return unboxed(
        lines(head, sentences(told, so_far), tail),
        *hand_buttons.rows(lang, table, deal, state, faces),
        picture=pictures.of_table(lang, table),
    )


def _footer(lang: Language, table: TableView, state: HandState, names: Names) -> str:
    """A lone opponent's cards share its line. A table is named only away from its channel."""
    game = None if table.kind.has_board and not state.is_elsewhere else game_name(lang, table)
    if table.kind is SOLO and (level := table.seats[1].level):
        game = opponents(lang, level, len(table.seats) - 1)
    terms = dots(game, small_print(lang, table), table_top.turn_clock(lang, table))
    held = table_top.hands_held(lang, table, names)
    return lines(
        small(table_top.standings(lang, table, names)),
        *map(small, [dots(held, terms)] if len(table.seats) == 2 else [held, terms]),
    )


def _wait(lang: Language, table: TableView, deal: View) -> str | None:
    """How long the reader has to wait. Between two players that goes without saying."""
    if deal.seat is None or not table.seats[deal.seat].here:
        return None
    seats = len(deal.counts)
    ahead = (deal.seat - deal.turn) * deal.direction % seats
    if ahead == 1:
        return lang.say("You are next.") if seats > 2 else None
    wait = lang.plural("{n} player before you", "{n} players before you", ahead)
    return wait if seats >= table_top.BIG_TABLE else None


def _cards_in_words(lang: Language, deal: View, state: HandState) -> str:
    """What the number and the colours of the buttons show."""
    held = lang.plural("You hold {n} card.", "You hold {n} cards.", len(deal.hand))
    if isinstance(state.answer, NeedsSuit) or not any(move.card for move in deal.moves):
        return held
    return sentences(held, lang.say("You can play {cards}.", cards=prompts.playable(lang, deal)))


def _answer(lang: Language, state: HandState) -> str:
    match state.answer:
        case Refusal() as refusal:
            return lang.decorated("🚫", sentence(lang, refusal))
        case WelcomeBack():
            return lang.decorated("👋", lang.say("Welcome back. You play your own cards again."))
    return ""


def _hint(lang: Language, table: TableView, state: HandState, names: Names) -> str | None:
    given, deal = state.advice_at(table), table.deal
    if given is None or deal is None:
        return None
    if isinstance(state.answer, NeedsSuit):
        return advice.for_suits(lang, given.suits[deal.hand[state.answer.place]], names)
    return advice.hint(lang, given, deal, names)


def _overdue(lang: Language, deal: View) -> str:
    if deal.turn == deal.seat:
        return lang.say("Your time is up, so the others can have a stand-in play for you.")
    return lang.say("Their time is up. The game waits until someone presses **Play their turn**.")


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
    if len(deal.counts) == 2:  # A reverse does nothing then.
        del cards[Power.REVERSE]
    named = [power_name(lang, power, own) for power, own in cards.items() if own]
    named = named if lang.in_words else [unbroken(name) for name in named]
    return dots(bold(lang.say("Your special cards")), *named) if named else ""


def _auto_play(lang: Language, more: More) -> str:
    if more.auto_play:
        return lang.say(
            "From your next turn in each slow game, a lone card that fits is played for you, "
            "unless it is wild or your last."
        )
    return lang.say(
        "When just one card fits, it can be played for you, unless it is wild or your last. "
        "The others can then tell that it was the only one."
    )


def _small_notes(lang: Language, deal: View, state: HandState) -> str:
    page, pages = hand_buttons.page_of(lang, deal, state)
    return dots(
        lang.say("Two left? Call first") if CALL in deal.moves else None,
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
        takeover = lang.say("If the host stays idle, **Start** on the table works for you too.")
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
