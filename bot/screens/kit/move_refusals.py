"""Why a card, a draw or a pass cannot be played, and what to do instead."""

from enum import Enum

from bot.screens.kit.language import phrase
from engine.table.refusal import Reason

MOVE_SENTENCES: dict[Enum, str] = {
    Reason.DOES_NOT_FIT: phrase("That card matches neither suit nor rank, so it has to wait."),
    Reason.NOT_THE_NAMED_SUIT: phrase("The named suit is {suit}, so that card has to wait."),
    Reason.ONLY_THE_DRAWN_CARD: phrase("After a draw you can play only the card that you drew."),
    Reason.ONLY_THE_SAME_RANK: phrase("You can add only another ordinary {rank}, or press Done."),
    Reason.SPECIAL_GOES_ALONE: phrase("That card is special, so it needs a turn of its own."),
    Reason.CARDS_OWED: phrase(
        "That card does not answer the debt. If none does, draw what you owe."
    ),
    Reason.NO_TIME_TO_CALL: phrase(
        "Not yet, and it cost nothing. Press it on your turn, when you hold two cards and are "
        "about to play one."
    ),
    Reason.HAS_CALLED: phrase("You have called your last card, so now play a card that fits."),
    Reason.MUST_PLAY: phrase("At this table you must play when you can, so pick a card that fits."),
    Reason.MUST_DRAW: phrase("You cannot pass without drawing, so play a card or draw."),
    Reason.NOTHING_TO_DRAW: phrase("There is nothing left to draw, so play if you can, or pass."),
}
