"""The ways in: the Play panel, and the bot's hello in a new server."""

from collections.abc import Mapping

from bot.screens.kit import controls
from bot.screens.kit.language import Language
from bot.screens.kit.layout import BLUE, GREEN, Accent, Screen, button, plain_message, screen
from bot.screens.kit.markup import command_mention, heading, lines
from bot.screens.records.controls import PlayDaily


def panel(lang: Language) -> Screen:
    return screen(
        Accent.ACT,
        lines(
            heading(lang.say("Crazy Eights"), 2),
            lang.say("Play the computer, today's deal, or each other."),
        ),
        [
            button(lang.say("Solo"), controls.PlaySolo(), GREEN),
            button(lang.say("Daily"), PlayDaily(), GREEN),
            button(lang.say("Open a table"), controls.OpenTable(), GREEN),
        ],
        [
            button(lang.say("My games"), controls.Games(), BLUE),
            button(lang.say("Tell me about tables"), controls.Subscribe(on=True)),
        ],
    )


def subscribed(lang: Language, *, on: bool) -> Screen:
    if not on:
        return screen(Accent.OVER, lang.say("You will not be told about tables here any more."))
    text = lang.say(
        "You will be mentioned when a live table or a tournament opens here, at most once an hour. "
        "That ends after 30 days without a game."
    )
    stop = button(lang.say("Stop telling me"), controls.Subscribe(on=False))
    return screen(Accent.WAIT, text, [stop])


def hello(lang: Language, ids: Mapping[str, int]) -> Screen:
    solo, eights, challenge, daily, more = (
        command_mention(name, ids) for name in ("solo", "eights", "challenge", "daily", "help")
    )
    text = lines(
        lang.say(
            "Hello! Play Crazy Eights against the computer with {solo}, or together with {eights}.",
            solo=solo,
            eights=eights,
        ),
        lang.say(
            "{challenge} plays a friend, {daily} has today's deal, and {help} has the rest.",
            challenge=challenge,
            daily=daily,
            help=more,
        ),
    )
    return plain_message(text, [])
