"""Short messages: questions before something is given up, and one-line answers."""

from bot.screens import controls, questions, words
from bot.screens.layout import BLUE, RED, Accent, Screen, button, lines, screen
from engine.table.costs import Cost
from engine.table.lobby import SoloGame
from engine.table.scoring import Milestone
from engine.table.view import TableView

THREAD_NAME = "Crazy Eights"


def _described(game: SoloGame) -> str:
    return f"{words.opponents(game.level, game.opponents)} · {words.rules_line(game.rules)}"


def resume_or_resign(
    table: TableView, current: SoloGame, wanted: SoloGame, cost: Cost, draft_id: int
) -> Screen:
    return screen(
        Accent.ALERT,
        lines(
            "### You have an unfinished game",
            f"**Now:** {_described(current)}",
            f"**Asked for:** {_described(wanted)}",
            (cost and f"**If you resign:** {questions.costs(cost)}") or None,
        ),
        [
            button("Resume", controls.MyHand(table.id), BLUE),
            button(
                "Resign and deal", controls.ResignAndDeal(table.id, *table.moment, draft_id), RED
            ),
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
            button("Delete my data", controls.ConfirmForget(asked_at), RED),
            button("Cancel", controls.Cancel()),
        ],
    )


def forgotten() -> Screen:
    return screen(Accent.OVER, "Done. The bot now stores nothing about you.")


def cancelled() -> Screen:
    return screen(Accent.OVER, "Nothing was changed.")
