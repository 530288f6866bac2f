"""The daily deal's result, its shared form, and the post that announces it."""

from bot.screens.kit.language import Language
from bot.screens.kit.layout import BLUE, GREEN, Accent, Component, Screen, button, screen
from bot.screens.kit.markup import bold, date_and_time, dots, heading, lines, small
from bot.screens.kit.names import plain
from bot.screens.records import controls, rankings
from db.record.rankings import Measure, Page
from engine.table.daily import DAY_SECONDS, Score, Square
from engine.table.model import DIRECT_MESSAGES, DailyTry, Ending
from engine.table.view import TableView

_SQUARES = {Square.PLAY: "🟩", Square.WILD: "🟨", Square.DRAW: "⬜"}
_SQUARES_A_ROW = 10


def record(lang: Language, table: TableView) -> str:
    """What an ended try did for its player, and when the next one comes."""
    assert table.daily
    assert table.deal
    award, day = table.daily_award, table.daily.day
    comes = lang.say("Next daily deal: {time}", time=date_and_time((day + 1) * DAY_SECONDS))
    if award is None:
        spent = lang.say("That was your try at this deal, and it earns nothing.")
        if table.ending is Ending.EXPIRED:
            spent = lang.say("It was not finished by 01:00 UTC, so it is not recorded.")
        return lines(spent, small(comes))
    turns = sum(turn.seat == table.me for turn in table.deal.history)
    return lines(
        lang.plural(
            "{n} turn, against a par of {par}",
            "{n} turns, against a par of {par}",
            turns,
            par=table.daily.par,
        ),
        dots(
            bold(lang.plural("+{n} point", "+{n} points", award.points)),
            lang.say("Place #{rank} for the day", rank=award.place) if award.place else None,
            lang.plural("Daily streak: {n} day", "Daily streak: {n} days", award.streak),
        ),
        small(comes),
    )


def result_buttons(lang: Language, table: TableView) -> list[Component]:
    assert table.daily
    if table.guild_id == DIRECT_MESSAGES:
        return []
    that_day = controls.Leaderboard(Measure.DAILY, day=table.daily.day)
    leaderboard = button(lang.say("Leaderboard"), that_day, BLUE)
    share = button(lang.say("Share"), controls.ShareDaily(table.id), GREEN)
    return [share, leaderboard] if table.daily_award else [leaderboard]


def shared(
    lang: Language, name: str, daily: DailyTry, score: Score, squares: list[Square]
) -> Screen:
    marks = [_SQUARES[square] for square in squares]
    rows = ["".join(marks[n : n + _SQUARES_A_ROW]) for n in range(0, len(marks), _SQUARES_A_ROW)]
    par = lang.say("Par {par}", par=daily.par)
    return screen(
        Accent.WON if score.won else Accent.OVER,
        lines(
            heading(rankings.daily_title(lang, daily.day)),
            dots(bold(plain(name)), rankings.figure(lang, score), par),
            *rows,
        ),
        [rankings.play_daily(lang)],
    )


def announcement(lang: Language, yesterday: Page) -> Screen:
    best = rankings.rows(lang, yesterday.rows[:3])
    return screen(
        Accent.ACT,
        lines(
            heading(rankings.daily_title(lang, yesterday.ranking.day + 1), 2),
            lang.say("The same cards for everyone, and one try each."),
        ),
        lines(bold(lang.say("Yesterday's best")), best) if best else "",
        [rankings.play_daily(lang)],
    )
