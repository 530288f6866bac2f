"""The choice of words instead of pictures, for people who use a screen reader."""

from bot.screens.kit.controls import SetWords
from bot.screens.kit.language import Language
from bot.screens.kit.layout import Component, button


def words_button(lang: Language, game_id: int = 0) -> Component:
    if lang.in_words:
        return button(lang.say("Pictures instead of words"), SetWords(False, game_id))
    return button(lang.say("Words instead of pictures"), SetWords(True, game_id))
