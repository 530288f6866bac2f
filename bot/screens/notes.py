"""Short messages: questions before something is given up, and one-line answers."""

from bot.screens import controls, questions
from bot.screens.hand_buttons import reminders_button
from bot.screens.language import Language
from bot.screens.layout import BLUE, RED, Accent, Screen, button, confirming, screen
from bot.screens.markup import bold, dots, heading, lines, sentences
from bot.screens.names import level_name, opponents, plain
from bot.screens.rule_names import rules_line
from engine.table.costs import Cost
from engine.table.lobby import SoloGame
from engine.table.scoring import Milestone
from engine.table.view import TableView


def resume_or_resign(
    lang: Language, table: TableView, current: SoloGame, wanted: SoloGame, cost: Cost, draft_id: int
) -> Screen:
    def described(game: SoloGame) -> str:
        return dots(opponents(lang, game.level, game.opponents), rules_line(lang, game.rules))

    costs = questions.costs(lang, cost, table.rules)
    resign = controls.ResignAndDeal(table.id, *table.moment, draft_id)
    return screen(
        Accent.ALERT,
        lines(
            heading(lang.say("You have an unfinished game")),
            lang.say("**Now:** {game}", game=described(current)),
            lang.say("**Asked for:** {game}", game=described(wanted)),
            costs and lang.say("**If you resign:** {costs}", costs=costs),
        ),
        *confirming(
            button(lang.say("Resign and deal"), resign, RED),
            button(lang.say("Resume"), controls.MyHand(table.id), BLUE),
        ),
    )


def milestone(lang: Language, reached: Milestone) -> Screen:
    name, feats = bold(plain(reached.name)), []
    if reached.first_win_against:
        level = level_name(lang, reached.first_win_against)
        feats.append(lang.say("{name} beat {level} for the first time!", name=name, level=level))
    if reached.took_first_place:
        feats.append(lang.say("{name} took first place on the leaderboard!", name=name))
    return screen(Accent.WON, sentences("🏆", *feats))


def board_moved(lang: Language) -> Screen:
    text = lang.say("This channel has a table already. Its board is now at the bottom.")
    return screen(Accent.WAIT, text)


def rules_set(lang: Language) -> Screen:
    return screen(Accent.WAIT, lang.say("The rules are set."))


def table_ended(lang: Language) -> Screen:
    return screen(Accent.OVER, lang.say("The table is closed."))


def reminders_set(lang: Language, *, on: bool) -> Screen:
    if on:
        text = lang.say("You will be mentioned when a turn of yours is waiting.")
    else:
        text = lang.say(
            "You will not be reminded of your turns, in any server. They still time out, and a "
            "tournament may still mention you."
        )
    return screen(Accent.WAIT, text, [reminders_button(lang, on=on)])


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
            button(lang.say("Cancel"), controls.Cancel()),
        ),
    )


def forgotten(lang: Language) -> Screen:
    text = lang.say(
        "Done. Your data is deleted. The host's backups keep it until they are replaced, which "
        "usually takes a week."
    )
    return screen(Accent.OVER, text)


def cancelled(lang: Language) -> Screen:
    return screen(Accent.OVER, lang.say("Nothing was changed."))
