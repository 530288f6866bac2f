"""The choice of words instead of pictures, for people who use a screen reader."""

from bot.screens.kit.ids import Control
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Component, button


class SetWords(Control, name="words"):
    on: bool
    game: int  # whose hand it is on, or 0 on /help


def words_button(lang: Language, game_id: int = 0) -> Component:
    if lang.in_words:
        return button(lang.say("Pictures instead of words"), SetWords(False, game_id))
    return button(lang.say("Words instead of pictures"), SetWords(True, game_id))
