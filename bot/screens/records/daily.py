"""The daily deal's result, its shared form, and the post that announces it."""

from collections.abc import Sequence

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
from bot.screens.kit.names import daily_title, short
from bot.screens.records import controls, feats, rankings
from db.record.dailies import Turnout
from db.record.rankings import Measure, Podium
from db.record.shares import Share
from engine.table.daily import GRACE_SECONDS, Square, is_hard
from engine.table.model import DIRECT_MESSAGES, DailyTry, Ending
from engine.table.view import TableView

_SQUARES = {Square.PLAY: "🟩", Square.WILD: "🟨", Square.DRAW: "⬜"}
_MOST_SQUARES = 24
SHARES_SHOWN = 5


def record(lang: Language, table: TableView) -> str:
    """What an ended try did for its player."""
    assert table.daily
    assert table.deal
    award = table.daily_award
    if award is None:
        if table.ending is Ending.EXPIRED:
            return lang.say("It was not finished in time, so it is not recorded.")
        return lang.say("That was your try at this deal, and it earns nothing.")
    won, turns = table.deal.winner == table.me, sum(t.seat == table.me for t in table.deal.history)
    return lines(
        _against_par(lang, won, turns, table.daily.par),
        _hard_days(lang) if is_hard(table.daily.day) and not won else None,
        dots(
            bold(lang.plural("+{n} point", "+{n} points", award.points)),
            lang.say("Place #{rank} for the day", rank=award.place) if award.place else None,
            _streak(lang, award.streak),
        ),
        feats.news(lang, award.feats),
    )


def _against_par(lang: Language, won: bool, turns: int, par: int) -> str:
    if not won:
        lost = lang.plural("Lost after {n} turn", "Lost after {n} turns", turns)
        return dots(lost, lang.say("Par {par}", par=par))
    margin = lang.say("On par!")
    if turns < par:
        margin = lang.say("{number} under par!", number=par - turns)
    elif turns > par:
        margin = lang.say("{number} over par", number=turns - par)
    return dots(lang.plural("Won in {n} turn", "Won in {n} turns", turns), margin)


def _streak(lang: Language, days: int) -> str:
    return lang.plural("Daily streak: {n} day", "Daily streak: {n} days", days)


def _hard_days(lang: Language) -> str:
    return lang.say("From Friday to Sunday the deal is a hard one to win.")


def result_rows(lang: Language, table: TableView, review: Component) -> list[list[Component]]:
    daily = table.daily
    assert daily
    buttons = []
    if table.daily_award:
        buttons.append(button(lang.say("Share"), controls.ShareDaily(table.id), GREEN))
    if table.guild_id != DIRECT_MESSAGES:
        buttons.append(_leaderboard(lang, daily.day))
    if daily.ended_at >= daily.closes_at:
        buttons.append(review)
    return [[_play_todays(lang)] if daily.ended_at >= _next_deal_at(daily) else [], buttons]


def _leaderboard(lang: Language, day: int) -> Component:
    return button(lang.say("Leaderboard"), controls.Leaderboard(Measure.DAILY, day=day), BLUE)


def coming(lang: Language, daily: DailyTry) -> str:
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


def shared(lang: Language, daily: DailyTry, latest: Sequence[Share], earlier: int) -> Screen:
    """The newest share is last, and `earlier` counts those that there is no room for."""
    more = lang.plural("{n} other shared earlier", "{n} others shared earlier", earlier)
    return screen(
        Accent.WON if latest[-1].score.won else Accent.OVER,
        lines(heading(daily_title(lang, daily.day)), small(more) if earlier else None),
        *(_share(lang, share, daily.par) for share in latest),
        [
            rankings.play_daily(lang, daily.day),
            *([_leaderboard(lang, daily.day)] if earlier else []),
        ],
    )


def _share(lang: Language, share: Share, par: int) -> str:
    won, turns = share.score.won, share.score.turns
    marks = _SQUARES if won else _SQUARES | {Square.PLAY: "🟥"}
    squares = "".join(marks[square] for square in share.squares[:_MOST_SQUARES])
    return lines(
        dots(bold(short(share.name)), _against_par(lang, won, turns, par)),
        squares + "…" * (turns > _MOST_SQUARES),
        small(_streak(lang, share.streak)) if share.streak > 1 else None,
    )


def announcement(
    lang: Language, today: int, yesterday: Podium | None, turnout: Turnout, month: Podium | None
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
                small(_hard_days(lang)) if is_hard(today) else None,
            ),
            lines(_yesterday(lang, turnout), best) if turnout.played else "",
            [rankings.play_daily(lang, today)],
        ]
    return screen(Accent.WON if month else Accent.ACT, *parts)


def _yesterday(lang: Language, turnout: Turnout) -> str:
    played = lang.say(
        "{played} played, {at_par} met par", played=turnout.played, at_par=turnout.at_par
    )
    streak = lang.plural("Server streak: {n} day", "Server streak: {n} days", turnout.streak)
    return lang.labelled(bold(lang.say("Yesterday")), dots(played, streak))
