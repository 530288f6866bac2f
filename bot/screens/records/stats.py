"""/stats."""

from bot.screens.kit.language import Language
from bot.screens.kit.layout import Accent, Screen, divider, screen
from bot.screens.kit.markup import bold, dots, heading, lines, small
from bot.screens.kit.names import level_name, plain
from bot.screens.records.rankings import season_name
from db.record.results import PEOPLE
from db.record.stats import Record
from engine.ai import Level
from engine.skill import LISTED_FROM


def stats(lang: Language, name: str, record: Record | None, *, is_own: bool) -> Screen:
    """Only the player is told of a bar."""
    if record is None:
        text = lang.say(
            "{name} has no recorded deals here yet. /solo starts one.", name=plain(name)
        )
        return screen(Accent.OVER, text)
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
    skill = lang.say("Skill {figure}", figure=record.skill) if record.skill else None
    if record.rated and not skill:
        left = LISTED_FROM - record.rated
        skill = lang.plural("Skill after {n} more deal", "Skill after {n} more deals", left)
    return screen(
        Accent.WAIT,
        lines(
            heading(plain(name), 2),
            dots(
                bold(lang.plural("{n} point", "{n} points", record.points)),
                lang.say("Rank #{rank}", rank=record.rank) if record.rank else None,
                lang.say("Barred from the rankings") if record.barred and is_own else None,
                skill,
                season_name(lang, record.season) if record.season > 1 else None,
            ),
        ),
        divider(),
        lines(small(lang.say("All seasons")) if record.season > 1 else None, *rows),
        divider(),
        lines(
            lang.say("Best solo score **{score}**", score=record.best) if record.best else None,
            lang.say(
                "Deals won in a row **{now}** · longest run **{best}**",
                now=record.streak,
                best=record.longest_streak,
            ),
            lang.say("Matches won **{number}**", number=record.matches_won),
            lang.say("Tournaments won **{number}**", number=record.titles),
            lang.say("Months won **{number}**", number=record.months_won),
            lang.plural(
                "Daily streak **{n}** day", "Daily streak **{n}** days", record.daily_streak
            ),
        ),
    )


def no_stats_for_bots(lang: Language) -> Screen:
    return screen(Accent.OVER, lang.say("Bots have no record. Pick a person."))
