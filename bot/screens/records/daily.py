"""The daily deal's result, its shared form, and the post that announces it."""

from bot.screens.kit.language import Language
from bot.screens.kit.layout import (
    BLUE,
    GREEN,
    Accent,
    Component,
    Part,
    Screen,
    button,
    divider,
    screen,
)
from bot.screens.kit.markup import bold, date_and_time, dots, heading, lines, small
from bot.screens.kit.names import daily_title, plain
from bot.screens.records import controls, rankings
from db.record.rankings import Measure, Podium
from engine.table.daily import GRACE_SECONDS, Score, Square
from engine.table.model import DIRECT_MESSAGES, DailyTry, Ending
from engine.table.view import TableView

_SQUARES = {Square.PLAY: "🟩", Square.WILD: "🟨", Square.DRAW: "⬜"}
_SQUARES_A_ROW = 10


def record(lang: Language, table: TableView) -> str:
    """What an ended try did for its player, and what comes when."""
    assert table.daily
    assert table.deal
    award, coming = table.daily_award, _coming(lang, table.daily)
    if award is None:
        spent = lang.say("That was your try at this deal, and it earns nothing.")
        if table.ending is Ending.EXPIRED:
            spent = lang.say("It was not finished in time, so it is not recorded.")
        return lines(spent, coming)
    against_par = lang.plural(
        "{n} turn, against a par of {par}",
        "{n} turns, against a par of {par}",
        sum(turn.seat == table.me for turn in table.deal.history),
        par=table.daily.par,
    )
    return lines(
        against_par if table.deal.winner == table.me else None,
        dots(
            bold(lang.plural("+{n} point", "+{n} points", award.points)),
            lang.say("Place #{rank} for the day", rank=award.place) if award.place else None,
            lang.plural("Daily streak: {n} day", "Daily streak: {n} days", award.streak),
        ),
        coming,
    )


def result_rows(lang: Language, table: TableView, review: Component) -> list[list[Component]]:
    daily = table.daily
    assert daily
    buttons = []
    if table.guild_id != DIRECT_MESSAGES:
        if table.daily_award:
            buttons.append(button(lang.say("Share"), controls.ShareDaily(table.id), GREEN))
        that_day = controls.Leaderboard(Measure.DAILY, day=daily.day)
        buttons.append(button(lang.say("Leaderboard"), that_day, BLUE))
    if daily.ended_at >= daily.closes_at:
        buttons.append(review)
    return [[_play_todays(lang)] if daily.ended_at >= _next_deal_at(daily) else [], buttons]


def _coming(lang: Language, daily: DailyTry) -> str:
    """What had not yet come when the try ended. What had come has a button instead."""
    next_deal = lang.say("Next daily deal: {time}", time=date_and_time(_next_deal_at(daily)))
    review = lang.say("The review opens at {time}", time=date_and_time(daily.closes_at))
    return lines(
        small(next_deal) if daily.ended_at < _next_deal_at(daily) else None,
        small(review) if daily.ended_at < daily.closes_at else None,
    )


def _next_deal_at(daily: DailyTry) -> int:
    return daily.closes_at - GRACE_SECONDS


def _play_todays(lang: Language) -> Component:
    return button(lang.say("Play today's deal"), controls.PlayDaily(), GREEN)


def day_is_over(lang: Language, posted_day: int, today: int) -> Screen:
    text = lang.say(
        "The deal of {then} is over. Today's is the deal of {now}.",
        then=lang.date(posted_day),
        now=lang.date(today),
    )
    return screen(Accent.ACT, text, [_play_todays(lang)])


def shared(
    lang: Language, name: str, daily: DailyTry, score: Score, squares: list[Square]
) -> Screen:
    marks = [_SQUARES[square] for square in squares]
    rows = ["".join(marks[n : n + _SQUARES_A_ROW]) for n in range(0, len(marks), _SQUARES_A_ROW)]
    par = lang.say("Par {par}", par=daily.par) if score.won else None
    return screen(
        Accent.WON if score.won else Accent.OVER,
        lines(
            heading(daily_title(lang, daily.day)),
            dots(bold(plain(name)), rankings.figure(lang, score), par),
            *rows,
        ),
        [rankings.play_daily(lang, daily.day)],
    )


def announcement(
    lang: Language, today: int, yesterday: Podium | None, month: Podium | None
) -> Screen:
    """It has no `yesterday` while the daily post is paused, and a `month` once after each."""
    parts: list[Part] = []
    if month:
        title = lang.say("The best of {month}", month=rankings.last_month(lang, today))
        parts += [lines(heading(f"🏆 {title}", 2), rankings.podium_rows(lang, month))]
    if month and yesterday:
        parts += [divider()]
    if yesterday:
        best = rankings.podium_rows(lang, yesterday)
        parts += [
            lines(
                heading(daily_title(lang, today), 2),
                lang.say("The same cards for everyone, and one try each."),
            ),
            lines(bold(lang.say("Yesterday's best")), best) if best else "",
            [rankings.play_daily(lang, today)],
        ]
    return screen(Accent.WON if month else Accent.ACT, *parts)
