"""/help."""

from collections.abc import Container, Mapping

from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import Accent, Screen, divider, screen
from bot.screens.kit.markup import command_mention, dots, heading, lines, link, small
from bot.screens.words import words_button

_FIRST = {
    "solo": phrase("Play the computer now"),
    "eights": phrase("Open a table for this channel"),
    "daily": phrase("Today's deal, the same for everyone"),
}
_OTHERS = {
    "challenge": phrase("Play a friend, live or over days"),
    "games": phrase("Your open games"),
    "tournament": phrase("Rounds and a final, for 4 to 48"),
    "hand": phrase("Bring your cards back"),
    "leave": phrase("Leave your game"),
    "rules": phrase("Learn the game in a minute"),
    "leaderboard": phrase("The server's ranking"),
    "stats": phrase("A player's record"),
    "review": phrase("Your last deal, with advice"),
    "forget-me": phrase("Delete your data"),
    "end": phrase("For moderators: close this channel's game"),
    "settings": phrase("For managers: the server's defaults"),
}


def commands(
    lang: Language,
    ids: Mapping[str, int],
    usable: Container[str],
    policy_url: str | None,
    contact: str,
) -> Screen:
    """`policy_url` and `contact` are the host's, from the application's details."""
    policy = policy_url and link(lang.say("Privacy policy"), policy_url)
    contact = " ".join(contact.split())

    def listed(purposes: Mapping[str, str]) -> list[str]:
        return [
            f"{command_mention(name, ids)} {lang.say(purpose)}"
            for name, purpose in purposes.items()
            if name in usable
        ]

    return screen(
        Accent.WAIT,
        lines(heading(lang.say("Crazy Eights"), 2), *listed(_FIRST)),
        divider(),
        lines(*map(small, listed(_OTHERS))),
        [words_button(lang)],
        small(dots(policy, contact and lang.labelled(lang.say("This bot's host"), contact))),
    )
