"""/leaderboard."""

from collections.abc import Sequence
from dataclasses import replace

from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import BLUE, GREEN, GREY, Accent, Component, Screen, button, screen
from bot.screens.kit.markup import bold, dots, heading, lines, score, sentences, small
from bot.screens.kit.names import daily_title, plain, short, told_apart
from bot.screens.records import controls
from bot.screens.records.controls import TODAY, YESTERDAY, Leaderboard
from db.calendar import date_of
from db.record import meetings
from db.record.rankings import CURRENT_SEASON, Measure, Page, Podium, Standing
from db.record.totals import Period
from engine.skill import LISTED_FROM
from engine.table.daily import Score
from engine.table.scoring import LEVEL_POINTS_A_DAY

MEASURES = {
    Measure.POINTS: phrase("Points"),
    Measure.WINS: phrase("Wins"),
    Measure.BEST: phrase("Best score"),
    Measure.SKILL: phrase("Skill"),
    Measure.DAILY: phrase("Daily"),
}
PERIODS = {
    Period.ALL: phrase("All time"),
    Period.MONTH: phrase("This month"),
    Period.WEEK: phrase("This week"),
    Period.LAST_MONTH: phrase("Last month"),
    Period.LAST_WEEK: phrase("Last week"),
}

_WAY_IN = {
    Measure.POINTS: phrase("Win a deal with /solo or /eights to get on this board."),
    Measure.WINS: phrase("Win a deal with /solo or /eights to get on this board."),
    Measure.BEST: phrase("Win a /solo deal under Classic rules to get on this board."),
    Measure.SKILL: phrase("Play {deals} deals against people with /eights to get on this board."),
}
_LIMITED = (Period.MONTH, Period.WEEK)
_MEDALS = {1: " 🥇", 2: " 🥈", 3: " 🥉"}


def leaderboard(
    lang: Language, page: Page, caller: str, today: int, *, par: int | None, barred: bool
) -> Screen:
    """`par` is that of a daily deal, once somebody has asked for it."""
    ranking, is_past = page.ranking, page.ranking.season < page.current_season
    here = Leaderboard(
        ranking.measure, ranking.period, ranking.season if is_past else CURRENT_SEASON
    )
    measures = [
        _tab(lang.say(name), replace(here, measure=measure, tag="board"), measure is here.measure)
        for measure, name in MEASURES.items()
    ]
    if ranking.measure is Measure.DAILY:
        here = replace(here, day=ranking.day)
        title = daily_title(lang, ranking.day)
        details = lang.say("Par {par}", par=par) if par else ""
        periods, seasons = [_days(lang, here, today)], []
    else:
        title = lang.say("Leaderboard: {board}", board=lang.say(MEASURES[ranking.measure]))
        periods = [] if is_past or ranking.measure is Measure.SKILL else _periods(lang, here)
        seasons = _seasons(lang, page, here)
        names_season = page.current_season > 1 and not ranking.period.is_over
        details = dots(
            season_name(lang, ranking.season) if names_season else None,
            lang.say("Final top ten") if is_past else None,
            _period_name(lang, ranking.period, today) if periods else None,
        )
    position = lang.say("Page {page} of {pages}", page=page.number + 1, pages=page.pages)
    return screen(
        Accent.WON,
        lines(heading(title, 2), small(dots(details, position if page.pages > 1 else None))),
        lines(rows(lang, page.rows, page.own), _note(lang, page, caller, barred)),
        small(_limit(lang, page)),
        measures,
        *periods,
        _steps(lang, page, here) + seasons,
    )


def of_chat(lang: Language, page: Page, scores: Sequence[meetings.Score]) -> Screen:
    """A chat without the bot has only wins, and the scores between its people."""
    pairs = (f"{short(s.name)} {bold(score(lang, s.won, s.lost))} {short(s.other)}" for s in scores)
    here = Leaderboard(Measure.WINS)
    return screen(
        Accent.WON,
        heading(lang.say("Wins in this chat"), 2),
        rows(lang, page.rows, page.own) or lang.say("Nobody yet."),
        lines(heading(lang.say("Head to head")), *pairs) if scores else "",
        _steps(lang, page, here),
    )


def rows(lang: Language, listed: Sequence[Standing], own: Standing | None = None) -> str:
    """The reader's own row is bold, and comes last if it is not among the listed."""
    below = [own] if own and own not in listed else []
    names = told_apart({standing.user_id: standing.name for standing in (*listed, *below)})

    def row(standing: Standing) -> str:
        text = dots(names[standing.user_id], figure(lang, standing.figure))
        is_a_loss = isinstance(standing.figure, Score) and not standing.figure.won
        medal = "" if is_a_loss or lang.in_words else _MEDALS.get(standing.rank, "")
        return f"`{standing.rank:>2}` {bold(text) if standing == own else text}{medal}"

    return lines(*map(row, listed), "…" if below else None, *map(row, below))


def podium_rows(lang: Language, podium: Podium) -> str:
    if not podium.more:
        return rows(lang, podium.rows)
    more = lang.plural(
        "and {n} more in place {rank}",
        "and {n} more in place {rank}",
        podium.more,
        rank=podium.rows[-1].rank,
    )
    return lines(rows(lang, podium.rows), more)


def figure(lang: Language, value: int | Score) -> str:
    if isinstance(value, int):
        return lang.number(value)
    if not value.won:
        return lang.say("lost by {score}", score=-value.score)
    return lang.plural(
        "won in {n} turn, scoring {score}",
        "won in {n} turns, scoring {score}",
        value.turns,
        score=value.score,
    )


def season_name(lang: Language, number: int) -> str:
    return lang.say("Season {number}", number=number)


def play_daily(lang: Language, day: int) -> Component:
    return button(lang.say("Play"), controls.PlayPostedDaily(day), GREEN)


def last_month(lang: Language, today: int) -> str:
    return lang.month(today - date_of(today).day)


def _period_name(lang: Language, period: Period, today: int) -> str:
    """One that is over goes by its date, which stays true for as long as the message does."""
    if period is Period.LAST_MONTH:
        return last_month(lang, today)
    if period is Period.LAST_WEEK:
        return lang.say("Week from {date}", date=lang.date(today - date_of(today).weekday() - 7))
    return lang.say(PERIODS[period])


def _limit(lang: Language, page: Page) -> str:
    if page.ranking.measure is not Measure.POINTS or page.ranking.period not in _LIMITED:
        return ""
    return lang.say(
        "Beating computers and stand-ins counts here up to {most} a day.", most=LEVEL_POINTS_A_DAY
    )


def _note(lang: Language, page: Page, caller: str, barred: bool) -> str:
    """Why the page is empty, or the caller is not on it."""
    empty, way_in = lang.say("Nobody yet."), ""
    if page.ranking.measure is Measure.DAILY:
        empty = lang.say("Nobody has finished it.")
    elif page.ranking.season < page.current_season or page.ranking.period.is_over:
        empty = lang.say("Nobody was on this board.")
    elif not page.own:
        way_in = lang.say(_WAY_IN[page.ranking.measure], deals=LISTED_FROM)
    if barred:
        bar = lang.say("A moderator has barred you from the rankings. Only you can see this.")
        return lines(None if page.rows else empty, small(bar))
    if not page.rows:
        return sentences(empty, way_in)
    return way_in and small(
        sentences(lang.say("{name} is not listed.", name=plain(caller)), way_in)
    )


def _steps(lang: Language, page: Page, here: Leaderboard) -> list[Component]:
    return [
        button(label, replace(here, page=page.number + step, tag="step"))
        for label, step in ((lang.say("Previous"), -1), (lang.say("Next"), 1))
        if page.number + step in range(page.pages)
    ]


def _periods(lang: Language, here: Leaderboard) -> list[list[Component]]:
    """A row of those that are running, and a row of those that are over."""
    return [
        [
            _tab(lang.say(name), replace(here, period=period, tag="period"), period is here.period)
            for period, name in PERIODS.items()
            if period.is_over is is_over
        ]
        for is_over in (False, True)
    ]


def _days(lang: Language, here: Leaderboard, today: int) -> list[Component]:
    days = [
        _tab(label, replace(here, day=back, tag="day"), today - back == here.day)
        for label, back in ((lang.say("Today"), TODAY), (lang.say("Yesterday"), YESTERDAY))
    ]
    review = button(lang.say("My review"), controls.ReviewDaily(here.day))
    return [*days, play_daily(lang, today) if here.day == today else review]


def _seasons(lang: Language, page: Page, here: Leaderboard) -> list[Component]:
    return [
        button(season_name(lang, season), replace(here, season=season, tag="season"))
        for season in (page.ranking.season - 1, page.ranking.season + 1)
        if 1 <= season <= page.current_season
    ]


def _tab(label: str, control: Leaderboard, is_shown: bool) -> Component:
    return button(label, control, BLUE if is_shown else GREY)
