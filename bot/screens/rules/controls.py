"""The menu of the guide."""

from bot.screens.kit.ids import Control


class LearnSet(Control, name="learn_set"):
    nonce: int
