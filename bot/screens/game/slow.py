"""A slow game's one public message. It is plain, so that a phone can notify of it.

A phone previews only the opening words, so those say what has happened.
"""

from collections.abc import Sequence

from bot.screens.game import moments, pictures, points, result, story, table_top
from bot.screens.game.hand_buttons import their_turn_button
from bot.screens.kit import controls
from bot.screens.kit.faces import Faces
from bot.screens.kit.language import Language
from bot.screens.kit.layout import BLUE, GREEN, Screen, button, plain_message
from bot.screens.kit.markup import bold, dots, lines, sentences, small, user_mentions
from bot.screens.kit.names import Names, short
from bot.screens.rules.names import small_print
from engine.table.view import TableView


def public(
    lang: Language, table: TableView, faces: Faces, mentioned: Sequence[int], *, is_last_call: bool
) -> Screen:
    """`table` is an onlooker's view."""
    deal, names = table.deal, Names(lang, table, short)
    assert deal
    happened, terms = story.latest(lang, table, names), small_print(lang, table)
    my_hand = button(lang.say("My hand"), controls.MyHand(table.id), BLUE)
    if table.ending:
        over = lang.say("{mention}, your game is over.", mention=user_mentions(*mentioned))
        opening = sentences(happened if deal.over else None, over if mentioned else None)
        return plain_message(
            lines(opening, result.in_short(lang, table), small(terms)),
            [button(lang.say("Rematch"), controls.Rematch(table.id), GREEN), my_hand],
            mentioned,
            picture=pictures.of_win(lang, table, points.victor(table)),
        )
    nearly_out = [names[seat] for seat, count in enumerate(deal.counts) if count == 1]
    owed = lang.say("+{number} to {name}!", number=deal.debt, name=names[deal.turn])
    top = lang.labelled(lang.say("Top card"), table_top.pile(lang, deal, faces))
    text = lines(
        sentences(
            bold(lang.say("Last call!")) if is_last_call else None,
            happened,
            bold(moments.on_one_card(lang, nearly_out)) if nearly_out else None,
            bold(owed) if deal.debt else None,
            _whose_turn(lang, table, names, mentioned),
        ),
        small(top),
        table_top.players(lang, table, names),
        small(dots(terms, table_top.turn_clock(lang, table))),
    )
    # Without the bot the message cannot be edited at the deadline, so the button is always there.
    can_be_ended = table.is_without_bot and sum(not seat.level for seat in table.seats) > 1
    buttons = [my_hand, their_turn_button(lang, table)] if can_be_ended else [my_hand]
    return plain_message(text, buttons, mentioned, picture=pictures.of_table(lang, table))


def _whose_turn(lang: Language, table: TableView, names: Names, mentioned: Sequence[int]) -> str:
    assert table.deal
    if mentioned:
        return lang.say("Your turn, {mention}.", mention=user_mentions(*mentioned))
    return lang.say("It is {name}'s turn.", name=names[table.deal.turn])
