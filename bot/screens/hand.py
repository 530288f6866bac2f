"""The hand: one private message that is enough to play from."""

from bot.screens import controls, outcome, questions, story, words
from bot.screens.faces import Faces, a_rank, instruction, label, suit_name, written
from bot.screens.focus import Focus
from bot.screens.layout import (
    BLUE,
    GREEN,
    GREY,
    RED,
    TEXT_LIMIT,
    Accent,
    Part,
    Screen,
    button,
    divider,
    dots,
    lines,
    screen,
    small,
)
from bot.screens.refusals import sentence
from engine import DrawRule, Rank, Suit, View
from engine.ai.coach import Advice
from engine.ai.simple import suit_lengths
from engine.moves import DRAW, PASS
from engine.table.actions import TakeHint
from engine.table.model import Phase, Presence
from engine.table.refusal import Refusal
from engine.table.step import NeedsSuit, Question
from engine.table.view import TableView
from engine.view import Turn

# Five rows of five. With the text and the controls that is all of a message's 40 components.
CARDS_A_PAGE = 25
_ACROSS_A_PHONE = 3  # longer rows wrap raggedly there, so only big hands get them
_CARDS_NAMED = 6  # of a long draw


def hand(table: TableView, focus: Focus, faces: Faces) -> Screen:
    focus = focus.at(table.moment)
    notice = f"🚫 {sentence(focus.answer)}" if isinstance(focus.answer, Refusal) else ""
    footer = small(dots(words.game_name(table), words.terms(table)))
    if table.me is None:
        return screen(Accent.OVER, "You have no seat at this table.", footer)
    if isinstance(focus.answer, Question) and not _asking_hint(focus):
        return questions.question(table, focus.answer, focus.answered_at)
    if table.phase is Phase.LOBBY:
        return _waiting(table, notice, footer)
    if table.phase is not Phase.PLAYING:
        return outcome.private(table, notice, footer)

    deal = table.deal
    assert deal
    names = words.names_for(table)
    head = lines(
        f"### {_prompt(table, deal, focus, names, faces)}",
        small(f"Turn ends {words.moment(table.deadline)}") if table.deadline else None,
        story.pile(deal, faces),
        story.stock(deal, faces),
        _seats(table, deal, names),
    )
    page, pages = _page(deal, focus)
    notes = lines(
        story.last_cards(deal, names),
        _drawn(deal),
        _stand_in(table),
        _advice(table, focus),
        notice,
        small(f"Page {page + 1} of {pages}") if pages > 1 else None,
    )
    room = TEXT_LIMIT - len(head + notes + footer) - 1
    recent = story.story(_since_my_turn(deal), names, room)
    accent = Accent.WAIT if deal.turn != deal.seat else Accent.ALERT if deal.debt else Accent.ACT
    return screen(
        accent, head, divider(), lines(recent, notes), *_controls(table, deal, focus, faces), footer
    )


def _prompt(table: TableView, deal: View, focus: Focus, names: list[str], faces: Faces) -> str:
    if deal.turn != deal.seat:
        return f"{names[deal.turn]}'s turn"
    if isinstance(focus.answer, NeedsSuit):
        return f"Name a suit for your {faces.card(deal.hand[focus.answer.place])}"
    if deal.deciding:
        drawn = faces.card(deal.received[-1])
        return (
            f"Your turn: play {drawn} or pass" if PASS in deal.moves else f"You must play {drawn}"
        )
    if deal.moves == (PASS,):
        return "Your turn: nothing fits and nothing is left to draw, so you must pass"
    if deal.debt:
        must = deal.moves == (DRAW,)
        return f"Your turn: {'you must' if must else 'play a two, or'} draw {deal.debt}"
    if deal.moves == (DRAW,):
        return "Your turn: nothing fits, so you must draw"
    rank = "" if deal.top.rank is Rank.EIGHT else f", {a_rank(deal.top.rank)}"
    return f"Your turn: play a {faces.suit(deal.suit)}{rank} or an eight"


def _seats(table: TableView, deal: View, names: list[str]) -> str:
    def entry(number: int) -> str:
        seat = table.seats[number]
        cards = words.count(deal.counts[number], "card").replace(" ", "\u00a0")
        total = f" ({seat.total})" if table.rules.target else ""
        text = f"{names[number]}{story.absence(seat)}\u00a0{cards}{total}"
        return f"**▸\u00a0{text}**" if number == deal.turn else text

    return dots(*map(entry, range(len(names))))


def _since_my_turn(deal: View) -> tuple[Turn, ...]:
    for back, turn in enumerate(reversed(deal.history)):
        if turn.seat == deal.seat:
            # The player's own turn stays in when it did something to someone, or was the last.
            return deal.history[len(deal.history) - back - bool(turn.effect or not back) :]
    return deal.history


def _drawn(deal: View) -> str:
    if not deal.received:
        return ""
    cards = ", ".join(map(written, deal.received[-_CARDS_NAMED:]))
    if len(deal.received) > _CARDS_NAMED:
        cards = f"{len(deal.received)} cards, ending with {cards}"
    if deal.deciding:
        return f"You drew {cards}."
    mine = next(turn for turn in reversed(deal.history) if turn.seat == deal.seat)
    if mine.card:
        return ""
    if mine.owed or deal.rules.draw is DrawRule.ONE_THEN_PASS:
        return f"You drew {cards}, and the turn passed."
    if deal.received[-1].matches(mine.suit, mine.top.rank):
        return f"You drew {cards} and kept it."
    return f"You drew {cards}. It did not match, so the turn passed."


def _stand_in(table: TableView) -> str:
    assert table.me is not None
    seat = table.seats[table.me]
    if seat.presence is Presence.LEFT:
        return "You left, and a computer plays your cards."
    if seat.presence is Presence.AWAY:
        return "💤 You are away, and a computer plays your cards. Press anything to come back."
    return "⏰ Time ran out, and a computer played your last turn." if seat.missed else ""


def _asking_hint(focus: Focus) -> bool:
    return isinstance(focus.answer, Question) and isinstance(focus.answer.action, TakeHint)


def _advice(table: TableView, focus: Focus) -> str:
    if _asking_hint(focus):
        stake = "this deal or the match" if table.rules.target else "this deal"
        return f"💡 **Take a hint?** Winning {stake} will then earn nothing. Losing still counts."
    if not isinstance(focus.answer, Advice):
        return ""
    move, chance = instruction(focus.answer.move), words.percent(focus.answer.chance)
    return f"💡 Master would **{move}**, and puts your chance to win at {chance}."


def _controls(table: TableView, deal: View, focus: Focus, faces: Faces) -> list[Part]:
    assert table.me is not None
    turn = (table.id, table.number, deal.step)
    back = button("Back", controls.Back(table.id))
    if table.seats[table.me].presence is Presence.LEFT:
        return [[button("Rejoin", controls.Join(table.id), GREEN)]]
    if _asking_hint(focus):
        return [[button("Take the hint", controls.ConfirmHint(*turn), RED), back]]
    if isinstance(focus.answer, NeedsSuit):
        lengths = suit_lengths(deal.hand)
        suits = [
            button(
                f"{suit_name(suit)} ({lengths[suit]})",
                controls.NameSuit(*turn, focus.answer.place, suit),
                BLUE,
                faces.emoji(suit),
            )
            for suit in Suit
        ]
        return [suits, [back]]

    playable = {move.card for move in deal.moves}
    page, pages = _page(deal, focus)
    cards = [
        button(
            label(card),
            controls.Play(*turn, place),
            GREEN if card in playable else GREY,
            faces.emoji(card),
        )
        for place, card in enumerate(deal.hand)
        if place // CARDS_A_PAGE == page
    ]

    buttons = []
    if PASS in deal.moves:
        buttons.append(button("Pass", controls.Pass(*turn), BLUE))
    elif not deal.deciding:
        draw = f"Draw {deal.debt}" if deal.debt and deal.moves else "Draw"
        buttons.append(button(draw, controls.Draw(*turn), BLUE if DRAW in deal.moves else GREY))
    if pages > 1:
        buttons.append(button("Next", controls.Page(table.id, (page + 1) % pages)))
    if table.kind.has_hints:
        buttons.append(button("Hint", controls.Hint(*turn)))
    buttons.append(button("Leave", controls.Leave(table.id)))
    across = _ACROSS_A_PHONE if len(cards) <= 4 * _ACROSS_A_PHONE else len(cards)
    return [*(cards[start : start + across] for start in range(0, len(cards), across)), buttons]


def _page(deal: View, focus: Focus) -> tuple[int, int]:
    """The page to show, from 0, and how many there are."""
    pages = -(-len(deal.hand) // CARDS_A_PAGE)
    if focus.page is not None or pages == 1:
        return (focus.page or 0) % pages, pages
    card = deal.moves[0].card if deal.moves else None
    return deal.hand.index(card) // CARDS_A_PAGE if card else 0, pages


def _waiting(table: TableView, notice: str, footer: str) -> Screen:
    assert table.me is not None
    host = table.seats[table.me].host
    next_step = "Press **Start** on the table when everyone is in" if host else "The host starts"
    return screen(
        Accent.WAIT,
        lines("### You have a seat", f"{next_step}, and your cards appear here.", notice),
        [button("Leave", controls.Leave(table.id))],
        footer,
    )
