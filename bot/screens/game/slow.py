"""A slow game's one public message. It is plain, so that a phone can notify of it."""

from collections.abc import Sequence

from bot.screens.game import result, table_top
from bot.screens.game.players import company
from bot.screens.kit import controls
from bot.screens.kit.faces import Faces
from bot.screens.kit.language import Language
from bot.screens.kit.layout import BLUE, GREEN, Screen, button, plain_message
from bot.screens.kit.markup import bold, dots, lines, sentences, small, user_mentions
from bot.screens.kit.names import Names
from bot.screens.rules.names import small_print
from engine.table.view import TableView


def public(
    lang: Language, table: TableView, faces: Faces, mentioned: Sequence[int], *, is_last_call: bool
) -> Screen:
    """`table` is an onlooker's view."""
    deal, names, footer = table.deal, Names(lang, table), small(small_print(lang, table))
    assert deal
    my_hand = button(lang.say("My hand"), controls.MyHand(table.id), BLUE)
    if table.ending:
        over = lang.say("{mention}, your game is over.", mention=user_mentions(*mentioned))
        text = lines(over if mentioned else None, result.in_short(lang, table), footer)
        rematch = button(lang.say("Rematch"), controls.Rematch(table.id), GREEN)
        return plain_message(text, [rematch, my_hand], mentioned)
    title = bold(lang.say("{name}'s turn", name=names[deal.turn]))
    if not any(seat.here for seat in table.seats):
        title = bold(lang.say("Waiting for a player"))
    if mentioned:
        title = lang.say("{mention}, it is your turn.", mention=user_mentions(*mentioned))
    if is_last_call:
        title = sentences(bold(lang.say("Last call!")), title)
    counts = (
        lang.labelled(names.in_list(seat), table_top.cards_held(lang, count))
        for seat, count in enumerate(deal.counts)
    )
    text = lines(
        title,
        table_top.pile(lang, deal, faces),
        dots(*counts),
        table_top.turn_clock(lang, table),
        company(lang, table),
        footer,
    )
    return plain_message(text, [my_hand], mentioned)
