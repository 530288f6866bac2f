"""Questions before an action that costs something. Each cost has one sentence."""

from bot.screens import controls, words
from bot.screens.layout import RED, Accent, Screen, button, lines, screen
from engine.table import actions
from engine.table.costs import Cost
from engine.table.model import Phase
from engine.table.step import Question
from engine.table.view import TableView

_SENTENCES = {
    Cost.TABLE_CLOSES: "The table closes.",
    Cost.MATCH_ENDS: "The match ends, with no winner.",
    Cost.LOSS: "This deal counts as a loss.",
    Cost.STAND_IN: "A computer plays your seat until you rejoin.",
    Cost.LOSS_IF_ABSENT: "If this deal ends without you, it is a loss.",
}


def costs(cost: Cost) -> str:
    return " ".join(sentence for part, sentence in _SENTENCES.items() if part in cost)


def question(table: TableView, asked: Question, asked_at: int) -> Screen:
    said = (table.id, table.number, asked.terms.cost, asked_at)
    cost = costs(asked.terms.cost)
    stay = button("Stay", controls.Back(table.id))
    match asked.action:
        case actions.FinishMatch():
            title = "Finish the match for everyone?"
            buttons = [button("Finish match", controls.ConfirmFinish(*said), RED), stay]
        case actions.EndTable():
            title = "End this table's game?"
            buttons = [
                button("End the game", controls.ConfirmEnd(*said), RED),
                button("Cancel", controls.Cancel()),
            ]
        case _:
            title = "Leave this game?"
            buttons = [button("Leave", controls.ConfirmLeave(*said), RED), stay]
            if table.phase is Phase.LOBBY:
                cost = "You give up your seat, and it costs nothing."
    cost = cost or "The game ends, and it costs nothing."
    return screen(
        Accent.ALERT, lines(f"### {title}", f"**{words.game_name(table)}.** {cost}"), buttons
    )
