"""A shared table's public messages: the board, and the mentions of its players."""

from bot.screens.game import pictures, result, story, table_top
from bot.screens.game.hand_buttons import reminders_button
from bot.screens.game.lobby import lobby
from bot.screens.game.players import company
from bot.screens.kit import controls
from bot.screens.kit.faces import Faces
from bot.screens.kit.language import Language
from bot.screens.kit.layout import (
    BLUE,
    Accent,
    Component,
    Screen,
    button,
    plain_message,
    room_beside,
    screen,
)
from bot.screens.kit.markup import dots, lines, small, user_mentions
from bot.screens.kit.names import Names, game_name
from bot.screens.rules.names import small_print
from engine.table.model import Phase
from engine.table.view import TableView


def board(lang: Language, table: TableView, faces: Faces, nonce: int = 0) -> Screen:
    """`table` is an onlooker's view. `nonce` is for the ids of a lobby's menus."""
    if table.phase is Phase.LOBBY:
        return lobby(lang, table, nonce)
    names = Names(lang, table)
    hosts = [lang.say("Host: {name}", name=names[n]) for n, s in enumerate(table.seats) if s.host]
    final = game_name(lang, table) if table.tournament else None
    footer = small(dots(final, *hosts, small_print(lang, table)))
    if table.phase is not Phase.PLAYING:
        return result.public(lang, table, footer)
    hand = (
        controls.TournamentHand(table.tournament.id)
        if table.tournament
        else controls.MyHand(table.id)
    )
    buttons = [button(lang.say("My hand"), hand, BLUE), *result.way_in(lang, table)]
    return _in_play(lang, table, faces, buttons, footer)


def watched(lang: Language, table: TableView, faces: Faces, number: int, next_id: int) -> Screen:
    """A tournament's table in private. `table` is an onlooker's view."""
    assert table.tournament
    tournament_id = table.tournament.id
    buttons = [button(lang.say("Stop watching"), controls.TournamentHand(tournament_id))]
    if next_id != table.id:
        buttons.insert(
            0, button(lang.say("Next table"), controls.Watch(tournament_id, next_id), BLUE)
        )
    which = None if table.tournament.is_final else lang.say("Table {number}", number=number)
    return _in_play(lang, table, faces, buttons, small(dots(which, game_name(lang, table))))


def _in_play(
    lang: Language, table: TableView, faces: Faces, buttons: list[Component], footer: str
) -> Screen:
    deal, names = table.deal, Names(lang, table)
    assert deal
    head = table_top.head(lang, table, names, faces)
    tail = lines(
        table_top.upturned(lang, deal),
        table_top.players(lang, table, names),
        small(table_top.turn_clock(lang, table)),
        company(lang, table),
    )
    return screen(
        Accent.ALERT if deal.debt else Accent.WAIT,
        lines(head, story.recent(lang, table, names, room_beside(head, tail, footer) - 2), tail),
        buttons,
        footer,
        picture=pictures.of_table(lang, table),
    )


def reminder(lang: Language, table: TableView, user_id: int) -> Screen:
    return plain_message(
        lang.say("{mention}, it is your turn.", mention=user_mentions(user_id)),
        [
            button(lang.say("My hand"), controls.MyHand(table.id), BLUE),
            reminders_button(lang, on=True),
        ],
        [user_id],
    )


def first_guest(lang: Language, table: TableView, host_id: int) -> Screen:
    return plain_message(
        lang.say("{mention}, someone has joined your table.", mention=user_mentions(host_id)),
        [button(lang.say("Start"), controls.Start(table.id), BLUE)],
        [host_id],
    )


def board_moved(lang: Language) -> Screen:
    text = lang.say("This channel has a table already. Its board is now at the bottom.")
    return screen(Accent.WAIT, text)


def not_posted(lang: Language) -> Screen:
    text = lang.say(
        "Discord would not post the table here, so the others have not been told. "
        "The next press tries again."
    )
    return screen(Accent.ALERT, text)


def table_ended(lang: Language) -> Screen:
    return screen(Accent.OVER, lang.say("The table is closed."))


def reminders_set(lang: Language, *, on: bool) -> Screen:
    if on:
        text = lang.say("You will be mentioned when a turn of yours is waiting.")
    else:
        text = lang.say(
            "You will not be reminded of your turns, in any server. They still time out, and a "
            "tournament may still mention you."
        )
    return screen(Accent.WAIT, text, [reminders_button(lang, on=on)])
