"""The ways in: the Play panel, and the bot's hello in a new server."""

from collections.abc import Mapping
from zoneinfo import ZoneInfo

from bot.screens.kit import controls
from bot.screens.kit.language import Language
from bot.screens.kit.layout import BLUE, GREEN, Accent, Part, Screen, button, screen
from bot.screens.kit.markup import command_mention, heading, lines, small
from bot.screens.records.controls import PlayDaily
from bot.screens.zones import zone_name


def panel(lang: Language, *more: Part) -> Screen:
    return screen(
        Accent.ACT,
        lines(
            heading(lang.say("Crazy Eights"), 2),
            lang.say("Play the computer, today's deal, or each other."),
        ),
        [
            button(lang.say("Solo"), controls.PlaySolo(), GREEN),
            button(lang.say_as("play today's deal", "Daily"), PlayDaily(), GREEN),
            button(lang.say("Open a table"), controls.OpenTable(), GREEN),
        ],
        [
            button(lang.say("My games"), controls.Games(), BLUE),
            button(lang.say("Tell me about tables"), controls.Subscribe(on=True)),
        ],
        *more,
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
    challenge, more = (command_mention(name, ids) for name in ("challenge", "help"))
    text = lang.say(
        "{challenge} plays a friend, and {help} has the rest. "
        "A manager can have each day's deal posted here.",
        challenge=challenge,
        help=more,
    )
    return panel(
        lang, small(text), [button(lang.say("Set up this channel"), controls.SetUpChannel())]
    )


def set_up(lang: Language, zone: ZoneInfo) -> Screen:
    text = lang.say(
        "Days turn at midnight in {zone}. `/settings timezone:` changes that.",
        zone=zone_name(lang, zone),
    )
    return screen(Accent.WON, lines(heading(lang.say("The daily deal will be posted here")), text))
