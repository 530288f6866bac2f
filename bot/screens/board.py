"""A shared table's public messages: the board, the reminder of a turn, and an invitation."""

from bot.screens import controls, outcome, story, table_top
from bot.screens.company import company
from bot.screens.faces import Faces
from bot.screens.hand_buttons import reminders_button
from bot.screens.language import Language
from bot.screens.layout import (
    BLUE,
    GREEN,
    TEXT_LIMIT,
    Accent,
    Screen,
    button,
    divider,
    plain_message,
    screen,
)
from bot.screens.lobby import lobby
from bot.screens.markup import dots, heading, lines, small, user_mentions
from bot.screens.names import Names, plain
from bot.screens.rule_names import small_print
from engine.table.model import Phase
from engine.table.view import TableView


def board(lang: Language, table: TableView, faces: Faces, nonce: int = 0) -> Screen:
    """`table` is an onlooker's view. `nonce` is for the ids of a lobby's menus."""
    if table.phase is Phase.LOBBY:
        return lobby(lang, table, nonce)
    names = Names(lang, table)
    hosts = [lang.say("Host: {name}", name=names[n]) for n, s in enumerate(table.seats) if s.host]
    footer = small(dots(*hosts, small_print(lang, table)))
    if table.phase is not Phase.PLAYING:
        return outcome.public(lang, table, footer)

    deal = table.deal
    assert deal
    title = lang.say("Waiting for a player")
    if any(seat.here for seat in table.seats):
        title = lang.say("{name}'s turn", name=names[deal.turn])
    head = lines(
        heading(title), table_top.turn_clock(lang, table), table_top.pile(lang, deal, faces)
    )
    players = lines(table_top.players(lang, table, names, faces), company(lang, table))
    return screen(
        Accent.ALERT if deal.debt else Accent.WAIT,
        head,
        players,
        divider() if deal.history else "",
        story.recent(lang, table, names, TEXT_LIMIT - len(head + players + footer)),
        [
            button(lang.say("My hand"), controls.MyHand(table.id), BLUE),
            *outcome.way_in(lang, table),
        ],
        footer,
    )


def reminder(lang: Language, game_id: int, user_id: int) -> Screen:
    return plain_message(
        lang.say("{mention}, it is your turn.", mention=user_mentions(user_id)),
        [
            button(lang.say("My hand"), controls.MyHand(game_id), BLUE),
            reminders_button(lang, on=True),
        ],
    )


def invitation(lang: Language, game_id: int, host: str, mention: str) -> Screen:
    text = lang.say(
        "{mention}, {name} invites you to Crazy Eights.", mention=mention, name=plain(host)
    )
    return plain_message(text, [button(lang.say("Join"), controls.Join(game_id), GREEN)])
