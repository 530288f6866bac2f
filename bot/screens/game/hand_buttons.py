"""The buttons of a hand in a running deal."""

from collections import Counter

from discord import ButtonStyle

from bot.screens.game.advice import marked
from bot.screens.game.hand_state import HandState, More
from bot.screens.game.story import move_name
from bot.screens.kit import controls
from bot.screens.kit.faces import Faces, suit_name
from bot.screens.kit.ids import Control
from bot.screens.kit.language import Language
from bot.screens.kit.layout import BLUE, GREEN, GREY, Component, Part, button
from bot.screens.words import words_button
from engine import Move, Suit, View
from engine.ai.outcome import suit_lengths
from engine.moves import CALL, DRAW, PASS
from engine.table.model import Presence
from engine.table.step import NeedsSuit
from engine.table.view import TableView

# Five rows of five. With the picture, the text and the last row, that nears a message's 40
# components.
CARDS_A_PAGE = 25
_ACROSS_A_PHONE = 4  # longer rows wrap raggedly there, so only big hands get them
_MOST_ROWS = 5
_CALL_FROM = 3  # Cards.


def rows(
    lang: Language, table: TableView, deal: View, state: HandState, faces: Faces
) -> list[Part]:
    assert table.me is not None
    if table.seats[table.me].presence is Presence.LEFT:
        return [[button(lang.say("Rejoin"), controls.Rejoin(table.id), GREEN)]]
    if isinstance(state.answer, NeedsSuit):
        return _suits(lang, table, deal, state, faces)
    if state.more:
        return _more(lang, table, state.more)
    last_row = _last_row(lang, table, deal, state)
    if state.next_game and deal.turn != deal.seat:
        last_row[0] = next_game_button(lang, state.next_game)  # in place of Draw
    if state.is_overdue and deal.turn != deal.seat:
        last_row[0] = their_turn_button(lang, table)
    return [*_cards(lang, table, deal, state, faces), last_row]


def page_of(lang: Language, deal: View, state: HandState) -> tuple[int, int]:
    """The page to show, from 0, and how many there are."""
    pages = -(-len(deal.hand) // CARDS_A_PAGE)
    if state.page is not None or pages == 1:
        return (state.page or 0) % pages, pages
    wanted = [state.hint.advice.choices.advised] if state.hint else []
    card = next((move.card for move in (*wanted, *deal.moves) if move in deal.moves), None)
    return _places(lang, deal).index(deal.hand.index(card)) // CARDS_A_PAGE if card else 0, pages


def _may_soon_call(deal: View) -> bool:
    """Whether the hand is short, or one turn of several cards could bring it down to one."""
    if not deal.rules.call:
        return False
    at_once = max(Counter(card.rank for card in deal.hand).values()) if deal.rules.multi else 1
    return len(deal.hand) <= max(_CALL_FROM, at_once + 1)


def _places(lang: Language, deal: View) -> list[int]:
    """The order of the hand's buttons. In words, where colour says nothing, the playable lead."""
    leading = {move.card for move in deal.moves} if lang.in_words else set()
    return sorted(range(len(deal.hand)), key=lambda place: deal.hand[place] not in leading)


def reminders_button(lang: Language, game_id: int = 0, *, on: bool) -> Component:
    """For someone whose reminders are `on`, or off."""
    label = lang.say("Turn my reminders off") if on else lang.say("Turn my reminders on")
    return button(label, controls.SetReminders(not on, game_id))


def next_game_button(lang: Language, game_id: int) -> Component:
    return button(lang.say("Next game"), controls.NextGame(game_id), GREEN)


def their_turn_button(lang: Language, table: TableView) -> Component:
    assert table.deal
    control = controls.PlayTheirTurn(table.id, len(table.deal.history))
    return button(lang.say("Play their turn"), control)


def forget_button(lang: Language) -> Component:
    """For a guest who has not installed the app, and so has no /forget-me."""
    return button(lang.say("Delete my data"), controls.AskToForget())


def _cards(
    lang: Language, table: TableView, deal: View, state: HandState, faces: Faces
) -> list[Part]:
    playable = {move.card for move in deal.moves}
    first = page_of(lang, deal, state)[0] * CARDS_A_PAGE
    turn = (table.id, *table.moment)
    cards, advised = [], _advised(table, state)
    for place in _places(lang, deal)[first : first + CARDS_A_PAGE]:
        card = deal.hand[place]
        label, emoji = faces.on_button(lang, card)
        style = GREEN if card in playable else GREY
        label = marked(lang, label) if advised and advised.card == card else label
        cards.append(button(label, controls.Play(*turn, place), style, emoji))
    across = _ACROSS_A_PHONE if len(cards) <= _MOST_ROWS * _ACROSS_A_PHONE else len(cards)
    return [cards[start : start + across] for start in range(0, len(cards), across)]


def _last_row(lang: Language, table: TableView, deal: View, state: HandState) -> list[Component]:
    turn = (table.id, *table.moment)
    row, advised = [], _advised(table, state)

    def add(move: Move, label: str, control: Control, style: ButtonStyle = GREY) -> None:
        row.append(button(marked(lang, label) if move == advised else label, control, style))

    if PASS in deal.moves:
        add(PASS, move_name(lang, PASS, deal.laid), controls.Pass(*turn), BLUE)
    elif not deal.deciding:
        owes = deal.debt and deal.moves
        label = lang.say("Draw {number}", number=deal.debt) if owes else lang.say("Draw")
        add(DRAW, label, controls.Draw(*turn), BLUE if DRAW in deal.moves else GREY)
    if _may_soon_call(deal):  # Only a hint points to it, since remembering it is part of the game.
        add(CALL, lang.say("Last card!"), controls.Call(*turn))
    if table.hinted:
        row.append(button(lang.say("Hint"), controls.Hint(*turn)))
    page, pages = page_of(lang, deal, state)
    if pages > 1:
        row.append(
            button(
                lang.say_as("page of cards", "Next"), controls.Page(table.id, (page + 1) % pages)
            )
        )
    return [*row, button(lang.say("More"), controls.More(table.id))]


def _advised(table: TableView, state: HandState) -> Move | None:
    advice = state.advice_at(table)
    return advice.move if advice else None


def _suits(
    lang: Language, table: TableView, deal: View, state: HandState, faces: Faces
) -> list[Part]:
    assert isinstance(state.answer, NeedsSuit)
    place, advice = state.answer.place, state.advice_at(table)
    advised = advice.suits[deal.hand[place]].advised.named if advice else None
    lengths, suits = suit_lengths(deal.hand, deal.wild), []
    for suit in Suit:
        label = f"{suit_name(lang, suit)} ({lang.number(lengths[suit])})"
        label = marked(lang, label) if suit is advised else label
        control = controls.NameSuit(table.id, *table.moment, place, suit)
        suits.append(button(label, control, BLUE, faces.emoji(lang, suit)))
    return [suits[:2], suits[2:], [button(lang.say("Back"), controls.Back(table.id))]]


def _more(lang: Language, table: TableView, more: More) -> list[Part]:
    hint = button(lang.say("Hint"), controls.Hint(table.id, *table.moment))
    label = (
        lang.say("Let me play every card")
        if more.auto_play
        else lang.say("Play my only card for me")
    )
    auto_play = button(label, controls.SetAutoPlay(table.id, not more.auto_play))
    return [
        [auto_play] if table.is_slow else [],
        [words_button(lang, table.id)],
        [reminders_button(lang, table.id, on=more.reminders)] if table.kind.has_board else [],
        [forget_button(lang)] if table.is_without_bot else [],
        [
            button(lang.say("Back"), controls.Back(table.id), BLUE),
            *([hint] if table.kind.has_hints else []),
            button(lang.say("Rules"), controls.ShowRules(table.id)),
            button(lang.say("Leave"), controls.Leave(table.id)),
        ],
    ]
