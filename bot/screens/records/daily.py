"""The daily deal's result, its shared form, its leaderboard and the post that announces it."""

from dataclasses import replace

from bot.screens.kit.language import Language
from bot.screens.kit.layout import BLUE, GREEN, GREY, Accent, Component, Screen, button, screen
from bot.screens.kit.markup import bold, date_and_time, dots, heading, lines, small
from bot.screens.kit.names import plain
from bot.screens.records import controls
from bot.screens.records.rankings import barred_note, board_buttons, ranked
from db.record.dailies import Page, Standing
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
            streak(lang, award.streak),
        ),
        small(comes),
    )


def result_buttons(lang: Language, table: TableView) -> list[Component]:
    assert table.daily
    if table.guild_id == DIRECT_MESSAGES:
        return []
    board = button(lang.say("Leaderboard"), controls.DailyRanking(table.daily.day, 0, ""), BLUE)
    share = button(lang.say("Share"), controls.ShareDaily(table.id), GREEN)
    return [share, board] if table.daily_award else [board]


def streak(lang: Language, days: int) -> str:
    return lang.plural("Daily streak: {n} day", "Daily streak: {n} days", days)


def shared(
    lang: Language, name: str, daily: DailyTry, score: Score, squares: list[Square]
) -> Screen:
    marks = [_SQUARES[square] for square in squares]
    rows = ["".join(marks[n : n + _SQUARES_A_ROW]) for n in range(0, len(marks), _SQUARES_A_ROW)]
    return screen(
        Accent.WON if score.won else Accent.OVER,
        lines(
            heading(_title(lang, daily.day)),
            dots(bold(plain(name)), _score(lang, score), lang.say("Par {par}", par=daily.par)),
            *rows,
        ),
        [_play(lang)],
    )


def leaderboard(lang: Language, page: Page, today: int, *, barred: bool) -> Screen:
    def row(standing: Standing) -> str:
        text = dots(plain(standing.name), _score(lang, standing.score))
        return ranked(standing.rank, text, is_own=standing == page.own)

    rows = [row(standing) for standing in page.rows] or [lang.say("Nobody has finished it.")]
    if page.own and page.own not in page.rows:
        rows += ["…", row(page.own)]
    here = controls.DailyRanking(page.day, 0, "")
    days = [
        button(
            label, replace(here, day=back, tag="day"), BLUE if today - back == page.day else GREY
        )
        for label, back in (
            (lang.say("Today"), controls.TODAY),
            (lang.say("Yesterday"), controls.YESTERDAY),
        )
    ]
    steps = [
        button(label, replace(here, page=number, tag="step"))
        for label, number in (
            (lang.say("Previous"), page.number - 1),
            (lang.say("Next"), page.number + 1),
        )
        if number in range(page.pages)
    ]
    review = button(lang.say("My review"), controls.ReviewDaily(page.day))
    subtitle = dots(
        lang.say("Par {par}", par=page.par) if page.par else None,
        lang.say("Page {page} of {pages}", page=page.number + 1, pages=page.pages)
        if page.pages > 1
        else None,
    )
    return screen(
        Accent.WON,
        lines(heading(_title(lang, page.day), 2), small(subtitle)),
        lines(*rows, barred_note(lang) if barred else None),
        board_buttons(lang, None),
        [*days, _play(lang) if page.day == today else review],
        steps,
    )


def announcement(lang: Language, yesterday: Page) -> Screen:
    best = [
        ranked(standing.rank, dots(plain(standing.name), _score(lang, standing.score)))
        for standing in yesterday.rows[:3]
    ]
    return screen(
        Accent.ACT,
        lines(
            heading(_title(lang, yesterday.day + 1), 2),
            lang.say("The same cards for everyone, and one try each."),
        ),
        lines(bold(lang.say("Yesterday's best")), *best) if best else "",
        [_play(lang)],
    )


def _title(lang: Language, day: int) -> str:
    return lang.say("Daily deal of {date}", date=lang.date(day * DAY_SECONDS))


def _score(lang: Language, score: Score) -> str:
    if not score.won:
        return lang.say("lost by {score}", score=-score.score)
    return lang.plural(
        "won in {n} turn, scoring {score}",
        "won in {n} turns, scoring {score}",
        score.turns,
        score=score.score,
    )


def _play(lang: Language) -> Component:
    return button(lang.say("Play"), controls.PlayDaily(), GREEN)
