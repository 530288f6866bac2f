"""/help."""

from collections.abc import Container, Mapping

from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import Accent, Screen, screen
from bot.screens.kit.markup import command_mention, heading, lines

_COMMANDS = (
    {
        "solo": phrase("Play the computer now"),
        "daily": phrase("Today's deal, the same for everyone"),
        "eights": phrase("Open a table for this channel"),
        "challenge": phrase("Play a friend, live or over days"),
        "games": phrase("Your open games"),
        "tournament": phrase("Rounds and a final, for 4 to 48"),
        "hand": phrase("Bring your cards back"),
        "leave": phrase("Leave your game"),
        "rules": phrase("Learn the game in a minute"),
    },
    {
        "leaderboard": phrase("The server's ranking"),
        "stats": phrase("A player's record"),
        "review": phrase("Your last deal, with advice"),
        "forget-me": phrase("Delete your data"),
    },
    {
        "end": phrase("For moderators: close this channel's game"),
        "settings": phrase("For managers: the server's defaults"),
    },
)


def commands(lang: Language, ids: Mapping[str, int], usable: Container[str]) -> Screen:
    groups = [
        lines(
            *(
                f"{command_mention(name, ids)} {lang.say(purpose)}"
                for name, purpose in group.items()
                if name in usable
            )
        )
        for group in _COMMANDS
    ]
    return screen(Accent.WAIT, heading(lang.say("Crazy Eights"), 2), *groups)
