"""/leaderboard and /stats."""

from bot.screens import controls, words
from bot.screens.layout import (
    BLUE,
    GREY,
    Accent,
    Button,
    Screen,
    button,
    divider,
    dots,
    lines,
    screen,
    small,
)
from db.rankings import Board, Page, Record, Standing
from db.results import PEOPLE
from db.totals import Period
from engine.ai import Level
from engine.skill import LISTED_FROM

BOARDS = {
    Board.POINTS: "Points",
    Board.WINS: "Wins",
    Board.BEST: "Best score",
    Board.SKILL: "Skill",
}
PERIODS = {Period.ALL: "All time", Period.MONTH: "This month", Period.WEEK: "This week"}

_WAY_IN = {
    Board.POINTS: "Win a deal with /solo or /eights to get on this board.",
    Board.WINS: "Win a deal with /solo or /eights to get on this board.",
    Board.BEST: "Win a /solo deal under standard rules to get on this board.",
    Board.SKILL: f"Play {LISTED_FROM} deals against people with /eights to get on this board.",
}
_MEDALS = {1: " 🥇", 2: " 🥈", 3: " 🥉"}
_CURRENT = 0  # in an id: whichever season is running when it is pressed


def leaderboard(page: Page, caller: str) -> Screen:
    past = page.season < page.current_season

    def row(standing: Standing) -> str:
        text = f"{words.plain(standing.name)} · {standing.figure:,}"
        text = f"**{text}**" if standing == page.own else text
        return f"`{standing.rank:>2}` {text}{_MEDALS.get(standing.rank, '')}"

    def go(
        label: str,
        tag: str,
        board: Board = page.board,
        period: Period = page.period,
        season: int = page.season if past else _CURRENT,
        number: int = 0,
    ) -> Button:
        chosen = label in (BOARDS[page.board], PERIODS[page.period])
        control = controls.Ranking(board, period, season, number, tag)
        return button(label, control, BLUE if chosen else GREY)

    rows = [row(standing) for standing in page.rows]
    if page.own and page.own not in page.rows:
        rows += ["…", row(page.own)]
    elif not rows:
        rows = ["Nobody was on this board." if past else f"Nobody yet. {_WAY_IN[page.board]}"]
    elif not page.own and not past:
        rows.append(small(f"{words.plain(caller)} is not listed. {_WAY_IN[page.board]}"))

    has_periods = page.board is not Board.SKILL and not past
    steps = []
    if page.number:
        steps.append(go("Previous", "back", number=page.number - 1))
    if page.number + 1 < page.pages:
        steps.append(go("Next", "on", number=page.number + 1))
    if page.season > 1:
        steps.append(go(f"Season {page.season - 1}", "earlier", season=page.season - 1))
    if past:
        steps.append(go(f"Season {page.season + 1}", "later", season=page.season + 1))
    subtitle = dots(
        f"Season {page.season}" if page.current_season > 1 else None,
        "Final top ten" if past else PERIODS[page.period] if has_periods else None,
        f"Page {page.number + 1:,} of {page.pages:,}" if page.pages > 1 else None,
    )
    return screen(
        Accent.WON,
        lines(f"## Leaderboard: {BOARDS[page.board].lower()}", small(subtitle)),
        lines(*rows),
        [go(name, "board", board=board) for board, name in BOARDS.items()],
        [go(name, "period", period=period) for period, name in PERIODS.items() if has_periods],
        steps,
    )


def stats(name: str, record: Record | None) -> Screen:
    if record is None:
        text = f"{words.plain(name)} has no recorded deals here yet. /solo starts one."
        return screen(Accent.OVER, text)
    opponents = {level.value: words.level_name(level) for level in Level} | {PEOPLE: "People"}
    rows = []
    for against, title in opponents.items():
        if against in record.deals:
            played, won = record.deals[against]
            rate = words.percent(won / played)
            rows.append(f"**{title}** · won {won:,} of {words.count(played, 'deal')} ({rate})")
    skill = f"Skill {record.skill:,}" if record.skill else None
    if record.rated and not skill:
        skill = f"Skill after {words.count(LISTED_FROM - record.rated, 'more deal')}"
    return screen(
        Accent.WAIT,
        lines(
            f"## {words.plain(name)}",
            dots(
                f"**{words.count(record.points, 'point')}**",
                f"Rank #{record.rank:,}" if record.rank else None,
                "Barred from the rankings" if record.barred else None,
                skill,
                f"Season {record.season}" if record.season > 1 else None,
            ),
        ),
        divider(),
        lines(small("All seasons") if record.season > 1 else None, *rows),
        divider(),
        lines(
            f"Best result **{record.best:,}**" if record.best else None,
            f"Streak **{record.streak}** · longest **{record.longest_streak}**",
            f"Matches won **{record.matches_won}**",
        ),
    )


def no_stats_for_bots() -> Screen:
    return screen(Accent.OVER, "Bots have no record. Pick a person.")
