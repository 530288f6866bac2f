"""/forget-me."""

from bot.screens.kit import controls
from bot.screens.kit.language import Language
from bot.screens.kit.layout import RED, Accent, Screen, button, confirming, screen
from bot.screens.kit.markup import heading, lines


def ask_to_forget(lang: Language, asked_at: int) -> Screen:
    return screen(
        Accent.ALERT,
        lines(
            heading(lang.say("Delete your data?")),
            lang.say(
                "You leave your games. Your results, points, rating, name and preferences are "
                "deleted in **every server**, and this cannot be undone."
            ),
        ),
        *confirming(
            button(lang.say("Delete my data"), controls.ConfirmForget(asked_at), RED),
            button(lang.say_as("give up a question", "Cancel"), controls.Cancel()),
        ),
    )


def forgotten(lang: Language) -> Screen:
    text = lang.say(
        "Done. Your data is deleted. The host's backups keep it until they are replaced, which "
        "usually takes a week."
    )
    return screen(Accent.OVER, text)
