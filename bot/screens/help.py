"""/help."""

from collections.abc import Mapping

from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import Accent, Screen, screen
from bot.screens.kit.markup import bold, heading, lines

_COMMANDS = (
    {
        "solo": phrase("Play the computer now"),
        "daily": phrase("Today's deal, the same for everyone"),
        "eights": phrase("Open a table for this channel"),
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


def commands(lang: Language, ids: Mapping[str, int]) -> Screen:
    """A command whose id is known is a mention, which can be tapped."""

    def mention(name: str) -> str:
        return f"</{name}:{ids[name]}>" if name in ids else bold(f"/{name}")

    groups = [
        lines(*(f"{mention(name)} {lang.say(purpose)}" for name, purpose in group.items()))
        for group in _COMMANDS
    ]
    return screen(Accent.WAIT, heading(lang.say("Crazy Eights"), 2), *groups)
