"""One sentence for each refusal, saying what to do instead."""

from enum import Enum

from bot.screens.layout import Accent, Screen, screen
from bot.tables.problems import Problem
from engine.table.refusal import Reason, Refusal

_SENTENCES: dict[Enum, str] = {
    Problem.MALFORMED: "That control does not work any more, so use /hand or /solo to carry on.",
    Problem.NO_SUCH_GAME: "That game is over and gone, so start a new one with /solo or /eights.",
    Problem.DAMAGED: "That game could not be restored and counts for nobody, so start a new one.",
    Problem.NO_GAME: "You have no game here, so start one with /solo or /eights.",
    Reason.GAME_OVER: "That game is over.",
    Reason.NOT_SEATED: "You have no seat in this game, but you can watch or play /solo.",
    Reason.STALE: "The game had moved on, so nothing was played: this is your hand now.",
    Reason.NOT_YOUR_TURN: "It is not your turn yet, so wait for this hand to turn green.",
    Reason.HAS_LEFT: "You have left this table, so press Rejoin first.",
    Reason.DOES_NOT_FIT: "That card matches neither suit nor rank, so it has to wait.",
    Reason.ONLY_THE_DRAWN_CARD: "After a draw you can play only the card that you drew.",
    Reason.ONLY_A_TWO: "Only a two answers a two, so play one or draw what you owe.",
    Reason.MUST_PLAY: "At this table you must play when you can, so pick a green card.",
    Reason.MUST_DRAW: "You cannot pass without drawing, so play a card or draw.",
    Reason.NOTHING_TO_DRAW: "There is nothing left to draw, so play a card if you can, or pass.",
    Reason.SOLO_ONLY: "That is for solo games only.",
    Problem.SERVERS_ONLY: "Only servers have a leaderboard, but /stats works here.",
    Problem.NO_TABLE: "No table is open in this channel, but /eights opens one.",
    Reason.TABLE_FULL: "This table is full at {most} seats.",
    Reason.TOO_LATE_TO_JOIN: "This game has started, so wait for the rematch or play /solo.",
    Reason.ALREADY_STARTED: "The cards are dealt, so carry on from your hand: /hand shows it.",
    Reason.ALONE: "A game needs two players, so wait for someone to join or add a computer.",
    Reason.NOT_HOST: "Only the table's host can do that.",
    Reason.SEAT_GONE: "That player is not at the table any more.",
    Reason.HANDS_TOO_BIG: (
        "{seats} hands of {size} cards leave a stock of fewer than 10, "
        "so choose a hand size of {most} or less."
    ),
    Reason.NOT_BETWEEN_DEALS: "A match can be finished only between deals.",
    Problem.NO_THREADS_HERE: "This channel cannot have threads, so use /eights without thread.",
    Problem.THREAD_FAILED: "Discord would not open a thread, so try again or use thread: False.",
    Problem.NOTHING_TO_REVIEW: "You have no finished deal here from the last 30 days: try /solo.",
    Reason.DEAL_NOT_OVER: "A deal can be reviewed once it is over.",
    Problem.NEEDS_MANAGE_MESSAGES: "You need the Manage Messages permission to do that.",
    Problem.NEEDS_MANAGE_SERVER: "You need the Manage Server permission to do that.",
    Reason.OUT_OF_DATE: "That question is out of date, so nothing changed: ask again.",
    Problem.TOO_SLOW: "The form took too long to open, so please ask for it again.",
    Reason.NO_SUCH_CARD: "That control does not work any more, so pick a card below.",
    Reason.SHARED_ONLY: "That is for shared tables only.",
    Problem.DRAFT_GONE: "Those choices are too old to be kept, so please make them again.",
    Problem.ACTION_NOT_STORED: (
        "The bot's database is full or locked, so nothing changed: try again shortly."
    ),
    Problem.STORAGE: (
        "The bot's database is full or locked, so that could not be finished: try again shortly."
    ),
    Problem.NOT_SHOWN: "Discord would not show the answer, but no game is lost: try /hand.",
    Problem.ACTION_FAILED: (
        "Something went wrong on our side and your game is as it was, so try again."
    ),
    Problem.FAULT: "Something went wrong on our side. No game is lost: /hand shows how it stands.",
}


def sentence(refused: Refusal) -> str:
    return _SENTENCES[refused.reason].format_map(refused.details)


def refusal(refused: Refusal) -> Screen:
    return screen(Accent.ALERT, sentence(refused))


def permission_names(missing: list[str]) -> str:
    return ", ".join(name.replace("_", " ").title().replace(" In ", " in ") for name in missing)


def missing_permissions(missing: list[str]) -> Screen:
    return screen(
        Accent.ALERT,
        f"A table here needs a moderator to give the bot **{permission_names(missing)}**; "
        "/solo works without.",
    )
