"""A challenge until it is accepted: its public message, and what its two people see in private."""

from collections.abc import Sequence

from bot.screens.game import rivalry
from bot.screens.game.invitations import challenges_button, not_notified
from bot.screens.kit import controls
from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import (
    GREEN,
    Accent,
    Component,
    Screen,
    button,
    plain_message,
    screen,
)
from bot.screens.kit.markup import (
    bold,
    countdown_to,
    dots,
    heading,
    lines,
    small,
    user_mentions,
)
from bot.screens.kit.names import Names
from bot.screens.rules.clock import turn_length
from bot.screens.rules.names import small_print
from engine.table.model import Ending
from engine.table.view import TableView

_ENDINGS = {
    Ending.DECLINED: phrase("{opponent} declined the challenge from {name}."),
    Ending.WITHDRAWN: phrase("{name} withdrew the challenge to {opponent}."),
    Ending.LAPSED: phrase("The challenge from {name} to {opponent} has lapsed."),
}
_TO_THE_CHALLENGER = {
    Ending.DECLINED: phrase("{mention}, {opponent} declined your challenge."),
    Ending.LAPSED: phrase("{mention}, your challenge to {opponent} has lapsed."),
}
_CALLED_OFF = phrase("The challenge from {name} to {opponent} was called off.")


def public(lang: Language, table: TableView, mentioned: Sequence[int]) -> Screen:
    if table.ending:
        return plain_message(_how_it_ended(lang, table, user_mentions(*mentioned)), [], mentioned)
    [(_, name), (_, opponent)] = Names(lang, table).everyone
    text = lang.say(
        "{mention}, {name} challenges you to Crazy Eights.",
        mention=user_mentions(*mentioned) or opponent,
        name=name,
    )
    no_more = challenges_button(lang, table.id, on=True)
    buttons = [*_answers(lang, table), _withdraw(lang, table), no_more]
    terms = small(dots(small_print(lang, table), _pace(lang, table)))
    score = rivalry.standing(lang, table, Names(lang, table), None)
    return plain_message(lines(score and heading(score), text, terms), buttons, mentioned)


def private(lang: Language, table: TableView, answer: str, footer: str) -> Screen:
    if table.ending:
        return screen(Accent.OVER, _how_it_ended(lang, table), footer)
    [(_, name), (_, opponent)] = Names(lang, table).everyone
    rules = button(lang.say("How to play"), controls.ShowRules(table.id))
    if table.me is None:
        title, buttons = lang.say("{name} challenges you", name=name), _answers(lang, table)
    else:
        title, buttons = (
            lang.say("Waiting for {name} to accept", name=opponent),
            [_withdraw(lang, table)],
        )
    accent = Accent.ACT if table.me is None else Accent.WAIT
    unnotified = not_notified(lang, [opponent]) if table.is_quiet and table.me == 0 else None
    score = rivalry.standing(lang, table, Names(lang, table), 1 if table.me is None else 0)
    text = lines(
        heading(title), score and bold(score), unnotified, small(_pace(lang, table)), answer
    )
    return screen(accent, text, [*buttons, rules], footer)


def _how_it_ended(lang: Language, table: TableView, mention: str = "") -> str:
    name, *others = (name for _, name in Names(lang, table).everyone)
    assert table.ending
    said = (_TO_THE_CHALLENGER if mention else _ENDINGS).get(table.ending, _CALLED_OFF)
    opponent = next(iter(others), lang.say("Former player"))
    return lang.say(said, name=name, opponent=opponent, mention=mention)


def _pace(lang: Language, table: TableView) -> str:
    return dots(
        turn_length(lang, table.turn_seconds),
        lang.say("Lapses {when}", when=countdown_to(table.deadline)) if table.deadline else None,
    )


def _answers(lang: Language, table: TableView) -> list[Component]:
    return [
        button(lang.say("Accept"), controls.Accept(table.id), GREEN),
        button(lang.say("Decline"), controls.Decline(table.id)),
    ]


def _withdraw(lang: Language, table: TableView) -> Component:
    return button(lang.say("Withdraw"), controls.Withdraw(table.id))
