"""A slow game's one public message. It is plain, so that a phone can notify of it."""

from collections.abc import Sequence

from bot.screens.game import moments, pictures, points, result, table_top
from bot.screens.game.players import company
from bot.screens.kit import controls
from bot.screens.kit.faces import Faces
from bot.screens.kit.language import Language
from bot.screens.kit.layout import BLUE, GREEN, Screen, button, plain_message
from bot.screens.kit.markup import bold, lines, small, user_mentions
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
        picture = pictures.of_win(lang, table, points.victor(table))
        rematch = button(lang.say("Rematch"), controls.Rematch(table.id), GREEN)
        return plain_message(text, [rematch, my_hand], mentioned, picture=picture)
    turn = table_top.whose_turn(lang, table, names, faces)
    if mentioned:
        mention, pile = user_mentions(*mentioned), table_top.pile(lang, deal, faces)
        turn = lang.say("{mention}, it is your turn on {card}.", mention=mention, card=pile)
    moment = lang.say("Last call!") if is_last_call else moments.headline(lang, table, names)
    text = lines(
        bold(moment or ""),
        turn,
        table_top.players(lang, table, names),
        small(table_top.turn_clock(lang, table)),
        company(lang, table),
        footer,
    )
    return plain_message(text, [my_hand], mentioned, picture=pictures.of_table(lang, table))
