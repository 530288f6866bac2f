"""/settings."""

from collections.abc import Sequence

from bot.screens import controls
from bot.screens.custom_rules import set_menu
from bot.screens.language import Language
from bot.screens.layout import (
    BLUE,
    RED,
    Accent,
    Screen,
    bold,
    button,
    confirming,
    divider,
    heading,
    lines,
    member_menu,
    screen,
)
from bot.screens.names import plain
from bot.screens.refusals import permission_names
from bot.screens.rule_names import rules_line
from bot.screens.table_top import turn_length
from db.servers import Server

_BARRED_SHOWN = 20


def settings(
    lang: Language, server: Server, barred: Sequence[str], missing: list[str], nonce: int, news: str
) -> Screen:
    names = [plain(name) for name in barred[:_BARRED_SHOWN]]
    if rest := len(barred) - len(names):
        names.append(lang.plural("{n} other", "{n} others", rest))
    threads, announcing = server.threads, server.announcements
    permissions = lang.say("The bot has every permission that it needs here.")
    if missing:
        listed = bold(permission_names(lang, missing))
        permissions = "⚠️ " + lang.say("Missing in this channel: {permissions}", permissions=listed)
    return screen(
        Accent.ALERT if missing else Accent.WAIT,
        lines(
            heading(lang.say("Settings"), 2),
            bold(news),
            lang.say("Default rules: {rules}", rules=rules_line(lang, server.rules)),
            lang.say("Clock: {length}", length=turn_length(lang, server.turn_seconds)),
            lang.say("Tables in threads: on") if threads else lang.say("Tables in threads: off"),
            lang.say("Announcements: on") if announcing else lang.say("Announcements: off"),
            permissions,
        ),
        set_menu(lang, controls.ServerSet(nonce)),
        [
            button(lang.say("Rules and clock"), controls.ServerRules(), BLUE),
            button(
                lang.say("Turn threads off") if threads else lang.say("Turn threads on"),
                controls.SetThreads(not threads),
            ),
            button(
                lang.say("Turn announcements off")
                if announcing
                else lang.say("Turn announcements on"),
                controls.SetAnnouncements(not announcing),
            ),
        ],
        divider(),
        lines(
            heading(lang.say("Rankings: season {number}", number=server.season)),
            lang.say("Barred: {players}", players=lang.listing(names)) if barred else None,
        ),
        member_menu(lang.say("Bar a player"), controls.Bar(nonce)),
        member_menu(lang.say("Restore a barred player"), controls.Restore(nonce)) if barred else [],
        [button(lang.say("New season"), controls.NewSeason())],
    )


def ask_for_new_season(lang: Language, season: int, asked_at: int) -> Screen:
    return screen(
        Accent.ALERT,
        lines(
            heading(lang.say("Start season {number}?", number=season + 1)),
            lang.say(
                "Every leaderboard starts from zero, and this cannot be undone. The top ten of "
                "season {number} stay viewable, and no result is deleted.",
                number=season,
            ),
        ),
        *confirming(
            button(lang.say("Start new season"), controls.ConfirmSeason(season, asked_at), RED),
            button(lang.say("Cancel"), controls.Settings()),
        ),
    )


def season_news(lang: Language, started: bool) -> str:
    if started:
        return lang.say("A new season has begun.")
    return lang.say("That season had ended, so nothing changed.")


def barred_news(lang: Language, name: str, is_bot: bool) -> str:
    if is_bot:
        return lang.say("Bots are never ranked.")
    return lang.say("{name} is off the rankings.", name=plain(name))


def restored_news(lang: Language, name: str, was_barred: bool) -> str:
    if was_barred:
        return lang.say("{name} is back on the rankings.", name=plain(name))
    return lang.say("{name} was not barred.", name=plain(name))
