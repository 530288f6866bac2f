"""/stats. Rows that are zero are left out, and so are sections that have no row."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.screens.kit.language import Language
from bot.screens.kit.layout import Accent, Part, Screen, button, screen
from bot.screens.kit.markup import bold, dots, heading, lines, score, small
from bot.screens.kit.names import level_name, plain
from bot.screens.kit.scenes import Picture, RecordScene
from bot.screens.records import controls, feats
from bot.screens.records.rankings import season_name
from db.calendar import date_of
from db.record.meetings import Score
from db.record.results import PEOPLE
from db.record.stats import CALENDAR_WEEKS, Record
from engine.ai import Level
from engine.skill import LISTED_FROM


class Profile(NamedTuple):
    user_id: int
    name: str
    is_own: bool
    record: Record | None  # In the server, or outside servers the reader's own private one.
    in_chat: Record | None  # At the tables of a chat without the bot.
    scores: Sequence[Score]  # The reader's: against this player, or against their own rivals.
    today: int


def stats(lang: Language, profile: Profile) -> Screen:
    record, name = profile.record, plain(profile.name)
    if not (record or profile.in_chat or profile.scores):
        text = lang.say("{name} has no recorded deals here yet. /solo starts one.", name=name)
        return screen(Accent.OVER, text)
    in_chat = _deals(lang, profile.in_chat) if profile.in_chat else ""
    standing = _standing(lang, record, is_own=profile.is_own) if record else None
    return screen(
        Accent.WAIT,
        lines(heading(name, 2), standing),
        _scores(lang, profile),
        _section(lang.say("In this chat"), in_chat),
        _section(lang.say("Deals"), _deals(lang, record)) if record else "",
        *(_of_record(lang, profile, record) if record else ()),
        picture=_picture(lang, record, profile.today) if record else None,
    )


def _of_record(lang: Language, profile: Profile, record: Record) -> list[Part]:
    return [
        _section(lang.say("Daily deals"), _days(lang, record)),
        _honours(lang, record),
        feats.summary(lang, record.feats),
        [button(lang.say("All feats"), controls.AllFeats(str(profile.user_id)))],
    ]


def _picture(lang: Language, record: Record, today: int) -> Picture | None:
    first = today - date_of(today).weekday() - 7 * (CALENDAR_WEEKS - 1)
    days = tuple(record.days.recent.get(day) for day in range(first, today + 1))
    scene = RecordScene(frozenset(feats.earned(record.feats)), days)
    description = lang.say("The medals, and a calendar of five weeks of daily deals.")
    return None if lang.in_words else Picture(scene, description)


def _days(lang: Language, record: Record) -> str:
    days, streak = record.days, record.daily_streak
    return lines(
        _not_zero(
            dots,
            (days.played, lang.say("Played **{number}**", number=days.played)),
            (days.won, lang.say("Won **{number}**", number=days.won)),
            (days.at_par, lang.say("At par **{number}**", number=days.at_par)),
        ),
        lang.plural("Daily streak **{n}** day", "Daily streak **{n}** days", streak)
        if streak
        else None,
    )


def _not_zero(join: Callable[..., str], *rows: tuple[int, str]) -> str:
    return join(*(text for figure, text in rows if figure))


def no_stats_for_bots(lang: Language) -> Screen:
    return screen(Accent.OVER, lang.say("Bots have no record. Pick a person."))


def _section(title: str, body: str) -> str:
    return lines(small(title), body) if body else ""


def _standing(lang: Language, record: Record, *, is_own: bool) -> str:
    """Only the player is told of a bar."""
    skill = lang.say("Skill {figure}", figure=record.skill) if record.skill else None
    if record.rated and not skill:
        left = LISTED_FROM - record.rated
        skill = lang.plural(
            "Skill shows after {n} more deal", "Skill shows after {n} more deals", left
        )
    return dots(
        bold(lang.plural("{n} point", "{n} points", record.points)) if record.points else None,
        lang.say("Rank #{rank}", rank=record.rank) if record.rank else None,
        lang.say("Barred from the rankings") if record.barred and is_own else None,
        skill,
        season_name(lang, record.season) if record.season > 1 else None,
    )


def _scores(lang: Language, profile: Profile) -> str:
    you = lang.say("You")
    rows = (f"{you} {bold(score(lang, s.won, s.lost))} {plain(s.other)}" for s in profile.scores)
    title = lang.say("Closest rivals") if profile.is_own else lang.say("Head to head")
    return _section(title, lines(*rows))


def _deals(lang: Language, record: Record) -> str:
    opponents = {n.value: level_name(lang, n) for n in Level} | {PEOPLE: lang.say("People")}
    rows = []
    for against, title in opponents.items():
        if against in record.deals:
            played, won = record.deals[against]
            share = lang.plural(
                "won {won} of {n} deal ({rate})",
                "won {won} of {n} deals ({rate})",
                played,
                won=won,
                rate=lang.percent(won / played),
            )
            rows.append(dots(bold(title), share))
    run = lang.say(
        "Deals won in a row **{now}** · longest run **{best}**",
        now=record.streak,
        best=record.longest_streak,
    )
    all_seasons = small(lang.say("All seasons")) if rows and record.season > 1 else None
    return lines(*rows, run if record.longest_streak else None, all_seasons)


def _honours(lang: Language, record: Record) -> str:
    return _not_zero(
        lines,
        (record.best, lang.say("Best solo score **{score}**", score=record.best)),
        (record.matches_won, lang.say("Matches won **{number}**", number=record.matches_won)),
        (record.titles, lang.say("Tournaments won **{number}**", number=record.titles)),
        (record.months_won, lang.say("Months won **{number}**", number=record.months_won)),
    )
