"""Short messages: questions before something is given up, and one-line answers."""

from bot.screens import words
from bot.screens.ids import Action, encode
from bot.screens.layout import BLUE, RED, Accent, Screen, button, lines, screen
from bot.tables.lobby import SoloGame
from bot.tables.view import TableView
from db.results import Milestone

THREAD_NAME = "Crazy Eights"


def _described(game: SoloGame) -> str:
    return f"{words.opponents(game.level, game.opponents)} · {words.rules_line(game.rules)}"


def resume_or_resign(table: TableView, current: SoloGame, wanted: SoloGame) -> Screen:
    turn = (table.id, table.moment.deal, table.moment.step)
    swap = encode(Action.SWAP, *turn, wanted.level, wanted.opponents, wanted.rules)
    return screen(
        Accent.ALERT,
        lines(
            "### You have an unfinished game",
            f"**Now:** {_described(current)}",
            f"**Asked for:** {_described(wanted)}",
            "Resigning counts as a loss." if table.at_stake else None,
        ),
        [
            button("Resume", encode(Action.HAND, table.id), BLUE),
            button("Resign and deal", swap, RED),
        ],
    )


def milestone(reached: Milestone) -> Screen:
    feats = []
    if reached.first_win_against:
        feats.append(f"beat {words.level_name(reached.first_win_against)} for the first time")
    if reached.took_first_place:
        feats.append("took first place on the leaderboard")
    return screen(Accent.WON, f"🏆 **{words.plain(reached.name)}** {' and '.join(feats)}!")


def board_moved() -> Screen:
    return screen(Accent.WAIT, "This channel has a table already. Its board is now at the bottom.")


def rules_set() -> Screen:
    return screen(Accent.WAIT, "The rules are set.")


def table_ended() -> Screen:
    return screen(Accent.OVER, "The table is closed, and this channel is free.")


def ask_to_forget(asked_at: int) -> Screen:
    return screen(
        Accent.ALERT,
        lines(
            "### Delete your data?",
            "You leave your games. Your results, points, rating and name are deleted in "
            "**every server**, and this cannot be undone.",
        ),
        [
            button("Delete my data", encode(Action.FORGET, asked_at), RED),
            button("Cancel", encode(Action.CANCEL)),
        ],
    )


def forgotten() -> Screen:
    return screen(Accent.OVER, "Done. The bot now stores nothing about you.")


def cancelled() -> Screen:
    return screen(Accent.OVER, "Nothing was changed.")
