"""/rules and /help."""

from bot.screens import words
from bot.screens.faces import Faces
from bot.screens.layout import Accent, Screen, lines, screen, small
from engine import Card, Rules
from engine.table.scoring import POINTS, POINTS_WITH_PEOPLE


def how_to_play(faces: Faces, rules: Rules, game: str | None, seed_hash: str | None) -> Screen:
    """`game` names the game that has these rules; without one they are the server's."""

    def card(notation: str) -> str:
        return faces.card(Card.parse(notation))

    prizes = [f"{words.level_name(level)} +{points}" for level, points in POINTS.items()]
    in_force = [f"- **{name}.** {meaning}" for name, meaning in words.house_rules(rules)]
    return screen(
        Accent.WAIT,
        lines(
            "## How to play",
            "Be the first to play all your cards.",
            f"- **Match the suit or the rank.** On {card('7H')} play {card('KH')} or {card('7C')}.",
            f"- **Eights are wild.** Play {card('8S')} on anything, and name the next suit.",
            "- **Or draw**, even if you could play. If that card fits, you may play it.",
            "- **The winner scores** what the others hold: eights 50, faces 10, aces 1, "
            "the rest their number.",
        ),
        lines(
            "### How to win",
            "- Save your eights for the end.",
            "- Steer toward your longest suit.",
            "- Someone drew on a suit? They probably have none, so stay on it.",
        ),
        lines(
            "### Rules in force",
            small(game or "The defaults for a new table here"),
            *(in_force or ["Standard rules."]),
        ),
        lines(
            small(f"Points for a win: {' · '.join(prizes)} · with people +{POINTS_WITH_PEOPLE}"),
            seed_hash and small(f"Hash of this deal's seed, which /review reveals: `{seed_hash}`"),
        ),
    )


def commands() -> Screen:
    return screen(
        Accent.WAIT,
        lines(
            "## Crazy Eights",
            "**/solo** Play the computer now",
            "**/eights** Open a table for this channel",
            "**/hand** Bring your cards back",
            "**/leave** Leave your game",
            "**/rules** Learn the game in a minute",
        ),
        lines(
            "**/leaderboard** The server's ranking",
            "**/stats** A player's record",
            "**/review** Your last deal, with advice",
            "**/forget-me** Delete your data",
        ),
        small("For moderators: **/end** closes this channel's table · **/settings**"),
    )
