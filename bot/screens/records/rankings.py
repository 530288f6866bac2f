"""/leaderboard."""

from dataclasses import replace

from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import BLUE, GREY, Accent, Component, Screen, button, screen
from bot.screens.kit.markup import bold, dots, heading, lines, sentences, small
from bot.screens.kit.names import plain
from bot.screens.records import controls
from db.record.rankings import Board, Page, Standing
from db.record.totals import Period
from engine.skill import LISTED_FROM

BOARDS = {
    Board.POINTS: phrase("Points"),
    Board.WINS: phrase("Wins"),
    Board.BEST: phrase("Best score"),
    Board.SKILL: phrase("Skill"),
}
DAILY = phrase("Daily")
PERIODS = {
    Period.ALL: phrase("All time"),
    Period.MONTH: phrase("This month"),
    Period.WEEK: phrase("This week"),
}

_WAY_IN = {
    Board.POINTS: phrase("Win a deal with /solo or /eights to get on this board."),
    Board.WINS: phrase("Win a deal with /solo or /eights to get on this board."),
    Board.BEST: phrase("Win a /solo deal under Classic rules to get on this board."),
    Board.SKILL: phrase("Play {deals} deals against people with /eights to get on this board."),
}
_MEDALS = {1: " 🥇", 2: " 🥈", 3: " 🥉"}
_CURRENT = 0  # in an id: whichever season is running when it is pressed


def leaderboard(lang: Language, page: Page, caller: str, *, barred: bool) -> Screen:
    past = page.season < page.current_season
    has_periods = page.board is not Board.SKILL and not past
    here = controls.Ranking(page.board, page.period, page.season if past else _CURRENT, 0, "")
    periods = [
        button(
            lang.say(name),
            replace(here, period=period, tag="period"),
            BLUE if period is page.period else GREY,
        )
        for period, name in PERIODS.items()
    ]
    subtitle = dots(
        season_name(lang, page.season) if page.current_season > 1 else None,
        lang.say("Final top ten") if past else None,
        lang.say(PERIODS[page.period]) if has_periods else None,
        lang.say("Page {page} of {pages}", page=page.number + 1, pages=page.pages)
        if page.pages > 1
        else None,
    )
    title = lang.say("Leaderboard: {board}", board=lang.say(BOARDS[page.board]))
    return screen(
        Accent.WON,
        lines(heading(title, 2), small(subtitle)),
        lines(
            *_rows(lang, page, None if barred else caller), barred_note(lang) if barred else None
        ),
        board_buttons(lang, here),
        periods if has_periods else [],
        _steps(lang, page, here),
    )


def board_buttons(lang: Language, here: controls.Ranking | None) -> list[Component]:
    """`here` is the page on the screen, or None on the daily deal's board."""
    start = here or controls.Ranking(Board.POINTS, Period.ALL, _CURRENT, 0, "")
    buttons = [
        button(
            lang.say(name),
            replace(start, board=board, tag="board"),
            BLUE if here and board is here.board else GREY,
        )
        for board, name in BOARDS.items()
    ]
    today = controls.DailyRanking(controls.TODAY, 0, "board")
    return [*buttons, button(lang.say(DAILY), today, GREY if here else BLUE)]


def ranked(rank: int, text: str, *, is_own: bool = False) -> str:
    return f"`{rank:>2}` {bold(text) if is_own else text}{_MEDALS.get(rank, '')}"


def barred_note(lang: Language) -> str:
    return small(lang.say("A moderator has barred you from the rankings. Only you can see this."))


def _rows(lang: Language, page: Page, caller: str | None) -> list[str]:
    def row(standing: Standing) -> str:
        text = dots(plain(standing.name), lang.number(standing.figure))
        return ranked(standing.rank, text, is_own=standing == page.own)

    rows = [row(standing) for standing in page.rows]
    way_in = lang.say(_WAY_IN[page.board], deals=LISTED_FROM)
    if page.own:
        return rows if page.own in page.rows else [*rows, "…", row(page.own)]
    if page.season < page.current_season:
        return rows or [lang.say("Nobody was on this board.")]
    if caller is None:
        return rows or [lang.say("Nobody yet.")]
    if not rows:
        return [sentences(lang.say("Nobody yet."), way_in)]
    return [*rows, small(sentences(lang.say("{name} is not listed.", name=plain(caller)), way_in))]


def _steps(lang: Language, page: Page, here: controls.Ranking) -> list[Component]:
    number, season, steps = page.number, page.season, []
    if number:
        steps.append(button(lang.say("Previous"), replace(here, page=number - 1, tag="back")))
    if number + 1 < page.pages:
        steps.append(button(lang.say("Next"), replace(here, page=number + 1, tag="on")))
    if season > 1:
        steps.append(
            button(season_name(lang, season - 1), replace(here, season=season - 1, tag="earlier"))
        )
    if season < page.current_season:
        steps.append(
            button(season_name(lang, season + 1), replace(here, season=season + 1, tag="later"))
        )
    return steps


def season_name(lang: Language, number: int) -> str:
    return lang.say("Season {number}", number=number)
