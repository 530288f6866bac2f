"""Questions before an action that costs something. Each cost has one sentence."""

from bot.screens.kit import controls
from bot.screens.kit.language import Language
from bot.screens.kit.layout import BLUE, RED, Accent, Part, Screen, button, confirming, screen
from bot.screens.kit.markup import dots, heading, lines, sentences
from bot.screens.kit.names import opponents
from bot.screens.rules.names import rules_line
from engine import Rules
from engine.table import actions
from engine.table.costs import Cost
from engine.table.lobby import SoloGame
from engine.table.model import Phase
from engine.table.step import Question
from engine.table.view import TableView


def costs(lang: Language, cost: Cost, rules: Rules, *, game_waits: bool = False) -> str:
    stand_in = lang.say("A computer plays your seat until you rejoin.")
    if game_waits:
        stand_in = lang.say("The game waits until someone comes back.")
    if rules.countdown:
        loss = lang.say("The match counts as your loss.")
        loss_if_absent = lang.say("If the match ends without you, it is a loss.")
        no_win = lang.say("Winning the match will then earn nothing. Losing still counts.")
    else:
        loss = lang.say("This deal counts as a loss.")
        loss_if_absent = lang.say("If this deal ends without you, it is a loss.")
        no_win = lang.say("Winning this deal will then earn nothing. Losing still counts.")
    if rules.target or rules.deals:
        no_win = lang.say(
            "Winning this deal or the match will then earn nothing. Losing still counts."
        )
    said = {
        Cost.TABLE_CLOSES: lang.say("The table closes."),
        Cost.MATCH_ENDS: lang.say("The match ends, with no winner."),
        Cost.LOSS: loss,
        Cost.STAND_IN: stand_in,
        Cost.LOSS_IF_ABSENT: loss_if_absent,
        Cost.DROPS_OUT: lang.say("You are then out of the tournament until you join it again."),
        Cost.SPENDS_THE_TRY: lang.say("That spends your one try at this deal, and earns nothing."),
        Cost.NO_WIN: no_win,
    }
    return sentences(*(sentence for part, sentence in said.items() if part in cost))


def question(
    lang: Language, table: TableView, asked: Question, asked_at: int, footer: str = ""
) -> Screen:
    said = (table.id, table.number, asked.terms.cost, asked_at)
    cost = costs(lang, asked.terms.cost, table.rules, game_waits=table.waits_for_people)
    back = button(lang.say("Back"), controls.Back(table.id))
    match asked.action:
        case actions.TakeHint(moment=moment):
            title = lang.say("Take a hint?")
            confirm = button(
                lang.say("Take the hint"), controls.ConfirmHint(table.id, *moment), RED
            )
        case actions.FinishMatch():
            title = lang.say("Finish the match for everyone?")
            confirm = button(lang.say("Finish match"), controls.ConfirmFinish(*said), RED)
        case actions.EndTable():
            title = lang.say("End this table's game?")
            confirm = button(lang.say("End the game"), controls.ConfirmEnd(*said), RED)
            back = button(lang.say_as("give up a question", "Cancel"), controls.Cancel())
        case _:
            title = lang.say("Leave this game?")
            confirm = button(lang.say("Leave"), controls.ConfirmLeave(*said), RED)
            back = button(lang.say("Stay"), controls.Back(table.id))
            if table.phase is Phase.LOBBY or table.me is None:
                cost = lang.say("You give up your seat, and it costs nothing.")
            if table.challenged and table.me is None:
                title, cost = lang.say("Decline the challenge?"), lang.say("It costs nothing.")
            elif table.challenged:
                title, cost = lang.say("Withdraw the challenge?"), lang.say("It costs nothing.")
    text = lines(heading(title), cost or lang.say("The game ends, and it costs nothing."))
    # When the cost has changed, it was the last question's confirming button that asked.
    rows: tuple[Part, ...] = ([back, confirm],) if asked.is_repeated else confirming(confirm, back)
    return screen(Accent.ALERT, text, *rows, footer)


def resume_or_resign(
    lang: Language,
    table: TableView,
    current: SoloGame,
    wanted: SoloGame,
    cost: Cost,
    resign: controls.ResignAndDeal,
) -> Screen:
    def described(game: SoloGame) -> str:
        return dots(opponents(lang, game.level, game.opponents), rules_line(lang, game.rules))

    price = costs(lang, cost, table.rules)
    return screen(
        Accent.ALERT,
        lines(
            heading(lang.say("You have an unfinished game")),
            lang.say("**Now:** {game}", game=described(current)),
            lang.say("**Asked for:** {game}", game=described(wanted)),
            price and lang.say("**If you resign:** {costs}", costs=price),
        ),
        *confirming(
            button(lang.say("Resign and deal"), resign, RED),
            button(lang.say("Resume"), controls.MyHand(table.id), BLUE),
        ),
    )


def cancelled(lang: Language) -> Screen:
    return screen(Accent.OVER, lang.say("Nothing was changed."))
