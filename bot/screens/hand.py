"""The hand: one private message that is enough to play from."""

from bot.screens import outcome, story, words
from bot.screens.faces import Faces, a_rank, instruction, label, suit_name, written
from bot.screens.focus import Focus
from bot.screens.ids import Action, encode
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
from bot.tables.view import TableView
from db.table import Phase, Presence
from engine import DrawRule, Rank, Suit, View
from engine.ai.simple import suit_lengths
from engine.moves import DRAW, PASS
from engine.view import Turn

# Five rows of five. With the text and the controls that is all of a message's 40 components.
CARDS_A_PAGE = 25
_ACROSS_A_PHONE = 3  # longer rows wrap raggedly there, so only big hands get them
_CARDS_NAMED = 6  # of a long draw


def hand(table: TableView, focus: Focus, faces: Faces) -> Screen:
    focus = focus.at(table.moment)
    notice = f"🚫 {sentence(focus.refused)}" if focus.refused else ""
    footer = small(dots(words.game_name(table), words.terms(table)))
    if table.me is None:
        return screen(Accent.OVER, "You have no seat at this table.", footer)
    if focus.leaving_since is not None and table.phase is not Phase.CLOSED:
        return _leaving(table, focus.leaving_since)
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
    if focus.choosing is not None:
        return f"Name a suit for your {faces.card(deal.hand[focus.choosing])}"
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


def _advice(table: TableView, focus: Focus) -> str:
    if focus.asking_hint:
        stake = "this deal or the match" if table.rules.target else "this deal"
        return f"💡 **Take a hint?** Winning {stake} will then earn nothing. Losing still counts."
    if not focus.advice:
        return ""
    move, chance = instruction(focus.advice.move), words.percent(focus.advice.chance)
    return f"💡 Master would **{move}**, and puts your chance to win at {chance}."


def _controls(table: TableView, deal: View, focus: Focus, faces: Faces) -> list[Part]:
    assert table.me is not None
    turn = (table.id, table.number, deal.step)
    back = button("Back", encode(Action.BACK, table.id))
    if table.seats[table.me].presence is Presence.LEFT:
        return [[button("Rejoin", encode(Action.JOIN, table.id), GREEN)]]
    if focus.asking_hint:
        return [[button("Take the hint", encode(Action.TAKE_HINT, *turn), RED), back]]
    if focus.choosing is not None:
        lengths = suit_lengths(deal.hand)
        suits = [
            button(
                f"{suit_name(suit)} ({lengths[suit]})",
                encode(Action.NAME_SUIT, *turn, focus.choosing, suit),
                BLUE,
                faces.emoji(suit),
            )
            for suit in Suit
        ]
        return [suits, [back]]

    playable = {move.card for move in deal.moves}
    page, pages = _page(deal, focus)
    play = encode(Action.PLAY, *turn)
    cards = [
        button(
            label(card), f"{play}:{place}", GREEN if card in playable else GREY, faces.emoji(card)
        )
        for place, card in enumerate(deal.hand)
        if place // CARDS_A_PAGE == page
    ]

    controls = []
    if PASS in deal.moves:
        controls.append(button("Pass", encode(Action.PASS, *turn), BLUE))
    elif not deal.deciding:
        draw = f"Draw {deal.debt}" if deal.debt and deal.moves else "Draw"
        controls.append(
            button(draw, encode(Action.DRAW, *turn), BLUE if DRAW in deal.moves else GREY)
        )
    if pages > 1:
        controls.append(button("Next", encode(Action.PAGE, table.id, (page + 1) % pages)))
    if table.solo:
        controls.append(button("Hint", encode(Action.HINT, *turn)))
    controls.append(button("Leave", encode(Action.ASK_LEAVE, table.id)))
    across = _ACROSS_A_PHONE if len(cards) <= 4 * _ACROSS_A_PHONE else len(cards)
    return [*(cards[start : start + across] for start in range(0, len(cards), across)), controls]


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
        [button("Leave", encode(Action.ASK_LEAVE, table.id))],
        footer,
    )


def _leaving(table: TableView, since: int) -> Screen:
    running = table.at_stake
    if table.solo:
        cost = "This deal counts as a loss." if running else "The game ends, and it costs nothing."
    elif table.phase is Phase.LOBBY:
        cost = "Your seat is freed, and it costs nothing."
    else:
        cost = "A computer plays your seat until you rejoin."
        cost += " If this deal ends without you, it is a loss." if running else ""
    return screen(
        Accent.ALERT,
        lines("### Leave this game?", f"**{words.game_name(table)}.** {cost}"),
        [
            button("Leave", encode(Action.LEAVE, table.id, table.number, since), RED),
            button("Stay", encode(Action.BACK, table.id)),
        ],
    )
