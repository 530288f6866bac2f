"""/leaderboard."""

from collections.abc import Sequence
from dataclasses import replace

from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import (
    GREEN,
    Accent,
    Component,
    Screen,
    button,
    menu,
    option,
    screen,
)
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
    Measure.WINS: phrase("Win any deal but the daily one to get on this board."),
    Measure.BEST: phrase("Win a /solo deal under Classic rules to get on this board."),
    Measure.SKILL: phrase("Play {deals} deals against people to get on this board."),
}
_MOST_SEASONS = 20  # With the periods they fill a menu.
_LIMITED = (Period.MONTH, Period.WEEK)
_MEDALS = {1: " 🥇", 2: " 🥈", 3: " 🥉"}


def leaderboard(
    lang: Language,
    page: Page,
    asked: Period,
    caller: str,
    today: int,
    *,
    par: int | None,
    barred: bool,
) -> Screen:
    """`par` is that of a daily deal, once somebody has asked for it."""
    ranking, is_past = page.ranking, page.ranking.season < page.current_season
    season = ranking.season if is_past else CURRENT_SEASON
    here = Leaderboard(ranking.measure, ranking.period, season, tag="menu")
    boards = {lang.say(name): _of_measure(here, measure) for measure, name in MEASURES.items()}
    title = lang.say("Leaderboard: {board}", board=lang.say(MEASURES[ranking.measure]))
    buttons = []
    if ranking.measure is Measure.DAILY:
        here, title = replace(here, day=ranking.day), daily_title(lang, ranking.day)
        details = lang.say("Par {par}", par=par) if par else ""
        times = {
            lang.say("Today"): replace(here, day=TODAY),
            lang.say("Yesterday"): replace(here, day=YESTERDAY),
        }
        shown = replace(here, day=today - here.day)
        review = button(lang.say("My review"), controls.ReviewDaily(here.day))
        buttons = [play_daily(lang, today) if here.day == today else review]
    else:
        times, shown = _times(lang, page, here), here
        has_season = page.current_season > 1 and ranking.period is Period.ALL
        has_periods = not is_past and ranking.measure is not Measure.SKILL
        details = dots(
            season_name(lang, ranking.season) if has_season else None,
            lang.say("Final top ten") if is_past else None,
            _period_name(lang, ranking.period, today) if has_periods else None,
        )
    position = lang.say("Page {page} of {pages}", page=page.number + 1, pages=page.pages)
    no_periods = lang.say("This board has no weeks or months.")
    return screen(
        Accent.WON,
        lines(
            heading(title, 2),
            no_periods if asked is not ranking.period else None,
            small(dots(details, position if page.pages > 1 else None)),
        ),
        lines(rows(lang, page), _note(lang, page, caller, barred)),
        small(_limit(lang, page)),
        _menu(lang.say("Which board"), controls.PickBoard(0), boards, replace(here, day=TODAY)),
        _menu(lang.say("When"), controls.PickBoard(1), times, shown),
        _steps(lang, page, here) + buttons,
    )


def of_chat(lang: Language, page: Page, scores: Sequence[meetings.Score]) -> Screen:
    """A chat without the bot has only wins, and the scores between its people."""
    pairs = (f"{short(s.name)} {bold(score(lang, s.won, s.lost))} {short(s.other)}" for s in scores)
    here = Leaderboard(Measure.WINS)
    return screen(
        Accent.WON,
        heading(lang.say("Wins in this chat"), 2),
        rows(lang, page) or lang.say("Nobody yet."),
        lines(heading(lang.say("Head to head")), *pairs) if scores else "",
        _steps(lang, page, here),
    )


def rows(lang: Language, shown: Page | Podium) -> str:
    """The reader's own row is bold, and comes last if it is not among the listed."""
    listed, own = shown.rows, shown.own if isinstance(shown, Page) else None
    below = [own] if own and own not in listed else []
    names = told_apart(shown.names)

    def row(standing: Standing) -> str:
        text = dots(names[standing.user_id], figure(lang, standing.figure))
        is_a_loss = isinstance(standing.figure, Score) and not standing.figure.won
        medal = "" if is_a_loss or lang.in_words else _MEDALS.get(standing.rank, "")
        return f"`{standing.rank:>2}` {bold(text) if standing == own else text}{medal}"

    return lines(*map(row, listed), "…" if below else None, *map(row, below))


def podium_rows(lang: Language, podium: Podium) -> str:
    if not podium.more:
        return rows(lang, podium)
    more = lang.plural(
        "and {n} more in place {rank}",
        "and {n} more in place {rank}",
        podium.more,
        rank=podium.rows[-1].rank,
    )
    return lines(rows(lang, podium), more)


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
        for label, step in ((lang.say("Previous"), -1), (lang.say_as("page of a list", "Next"), 1))
        if page.number + step in range(page.pages)
    ]


def _of_measure(here: Leaderboard, measure: Measure) -> Leaderboard:
    """It keeps the period and the season, where the other board has them."""
    if measure is Measure.DAILY:
        return Leaderboard(measure, tag=here.tag)
    period = Period.ALL if measure is Measure.SKILL else here.period
    return replace(here, measure=measure, period=period)


def _times(lang: Language, page: Page, here: Leaderboard) -> dict[str, Leaderboard]:
    """The periods, and as many past seasons as fit, of those nearest to the one that is shown."""
    running = replace(here, season=CURRENT_SEASON)
    times = {lang.say(name): replace(running, period=period) for period, name in PERIODS.items()}
    if here.measure is Measure.SKILL:
        times = {season_name(lang, page.current_season): running}
    latest = min(page.current_season - 1, page.ranking.season + _MOST_SEASONS // 2)
    for season in range(latest, 0, -1)[:_MOST_SEASONS]:
        times[season_name(lang, season)] = replace(here, period=Period.ALL, season=season)
    return times


def _menu(
    placeholder: str,
    control: controls.PickBoard,
    choices: dict[str, Leaderboard],
    shown: Leaderboard,
) -> list[Component]:
    options = [option(label, to.id, chosen=to == shown) for label, to in choices.items()]
    return menu(placeholder, control, options) if len(options) > 1 else []
