"""A challenge until it is accepted: its public message, and what its two people see in private."""

from collections.abc import Sequence

from bot.screens.game.players import company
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
    countdown_to,
    dots,
    heading,
    lines,
    sentences,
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
_CALLED_OFF = phrase("The challenge from {name} to {opponent} was called off.")


def public(lang: Language, table: TableView, mentioned: Sequence[int]) -> Screen:
    if table.ending:
        text = sentences(user_mentions(*mentioned), _how_it_ended(lang, table))
        return plain_message(text, [], mentioned)
    assert table.challenged and table.challenged.user_id
    text = lang.say(
        "{mention}, {name} challenges you to Crazy Eights.",
        mention=user_mentions(table.challenged.user_id),
        name=Names(lang, table)[0],
    )
    no_more = button(lang.say("No challenges for me"), controls.SetChallenges(False, table.id))
    buttons = [*_answers(lang, table), _withdraw(lang, table), no_more]
    terms = small(dots(small_print(lang, table), _pace(lang, table)))
    return plain_message(lines(text, terms, company(lang, table)), buttons, mentioned)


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
    text = lines(heading(title), small(_pace(lang, table)), answer)
    return screen(accent, text, [*buttons, rules], footer)


def challenges_set(lang: Language, *, on: bool) -> Screen:
    text = (
        lang.say("People can challenge you.")
        if on
        else lang.say("Nobody can challenge you now, in any server or chat.")
    )
    return screen(Accent.WAIT, text, [challenges_button(lang, on=on)])


def challenges_button(lang: Language, *, on: bool) -> Component:
    """For someone whose challenges are `on`, or off."""
    label = lang.say("No challenges for me") if on else lang.say("Let people challenge me")
    return button(label, controls.SetChallenges(not on))


def _how_it_ended(lang: Language, table: TableView) -> str:
    name, *others = (name for _, name in Names(lang, table).everyone)
    said = _ENDINGS.get(table.ending, _CALLED_OFF) if table.ending else _CALLED_OFF
    return lang.say(said, name=name, opponent=next(iter(others), lang.say("Former player")))


def _pace(lang: Language, table: TableView) -> str:
    """Where the bot is not a member, a slow turn has no limit."""
    is_untimed = table.is_slow and table.is_without_bot
    return dots(
        lang.say("A slow game") if is_untimed else turn_length(lang, table.turn_seconds),
        lang.say("Lapses {when}", when=countdown_to(table.deadline)) if table.deadline else None,
    )


def _answers(lang: Language, table: TableView) -> list[Component]:
    return [
        button(lang.say("Accept"), controls.Accept(table.id), GREEN),
        button(lang.say("Decline"), controls.Decline(table.id)),
    ]


def _withdraw(lang: Language, table: TableView) -> Component:
    return button(lang.say("Withdraw"), controls.Withdraw(table.id))
