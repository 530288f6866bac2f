"""/settings."""

from collections.abc import Sequence
from typing import Any

from discord import ui

from bot.screens import controls, words
from bot.screens.layout import BLUE, RED, Accent, Screen, button, divider, lines, screen
from bot.screens.refusals import permission_names
from db.servers import Server

_BARRED_SHOWN = 20


def settings(server: Server, barred: Sequence[str], missing: list[str], news: str = "") -> Screen:
    def picker(control: controls.Control, placeholder: str) -> list[ui.Item[Any]]:
        return [ui.UserSelect(custom_id=control.id, placeholder=placeholder)]

    def state(on: bool) -> str:
        return "on" if on else "off"

    names = ", ".join(map(words.plain, barred[:_BARRED_SHOWN]))
    if len(barred) > _BARRED_SHOWN:
        names += f" and {len(barred) - _BARRED_SHOWN:,} more"
    threads, announcements = server.threads, server.announcements
    return screen(
        Accent.ALERT if missing else Accent.WAIT,
        lines(
            "## Settings",
            news and f"**{news}**",
            f"Default rules: {words.rules_line(server.rules)}",
            f"Clock: {words.duration(server.turn_seconds)} a turn",
            f"Tables in threads: {state(threads)}",
            f"Announcements: {state(announcements)}",
            f"⚠️ Missing in this channel: **{permission_names(missing)}**"
            if missing
            else "The bot has every permission that it needs here.",
        ),
        [
            button("Rules and clock", controls.ServerRules(), BLUE),
            button(f"Turn threads {state(not threads)}", controls.SetThreads(not threads)),
            button(
                f"Turn announcements {state(not announcements)}",
                controls.SetAnnouncements(not announcements),
            ),
        ],
        divider(),
        lines(f"### Rankings: season {server.season}", names and f"Barred: {names}"),
        picker(controls.Bar(), "Bar a player"),
        picker(controls.Restore(), "Restore a barred player") if barred else [],
        [button("New season", controls.NewSeason())],
    )


def ask_for_new_season(season: int, asked_at: int) -> Screen:
    return screen(
        Accent.ALERT,
        lines(
            f"### Start season {season + 1}?",
            f"Every leaderboard starts from zero, and this cannot be undone. Season {season}'s "
            "top ten stay viewable, and no result is deleted.",
        ),
        [
            button("Start new season", controls.ConfirmSeason(season, asked_at), RED),
            button("Cancel", controls.Settings()),
        ],
    )


def season_news(started: bool) -> str:
    return "A new season has begun." if started else "That season had ended, so nothing changed."


def barred_news(name: str, is_bot: bool) -> str:
    return "Bots are never ranked." if is_bot else f"{words.plain(name)} is off the rankings."


def restored_news(name: str, was_barred: bool) -> str:
    return f"{words.plain(name)} {'is back on the rankings' if was_barred else 'was not barred'}."
