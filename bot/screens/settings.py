"""/settings."""

from collections.abc import Sequence

from discord import ui

from bot.screens.kit import controls
from bot.screens.kit.language import CODES, Language, language_of
from bot.screens.kit.layout import (
    RED,
    Accent,
    Component,
    Screen,
    button,
    channel_menu,
    confirming,
    member_menu,
    menu,
    option,
    screen,
)
from bot.screens.kit.markup import bold, channel_links, date_and_time, dots, heading, lines, small
from bot.screens.kit.names import as_label, plain, told_apart
from bot.screens.kit.refusals import permission_names
from bot.screens.rules.clock import clock_menu, turn_length
from bot.screens.rules.editor import set_menu
from bot.screens.rules.names import rules_line
from bot.screens.zones import zone_name
from db.record.players import Player
from db.servers import Server

AUTOMATIC = "automatic"  # in the menu of languages
MOST_FOUND = 25  # the options of a menu
_BARRED_SHOWN = 20


def settings(
    lang: Language,
    server: Server,
    now: int,
    is_post_paused: bool,
    missing: list[str],
    nonce: int,
    news: str,
    refusal: str,
) -> Screen:
    """`refusal` is about the channel that was chosen for the daily post."""
    threads, announcing = server.threads, server.announcements
    public_language = (
        language_of(server.language).name if server.language else lang.say("Automatic")
    )
    permissions = ""
    if missing:
        listed = bold(permission_names(lang, missing))
        permissions = lang.decorated(
            "⚠️", lang.say("Missing in this channel: {permissions}", permissions=listed)
        )
    if "attach_files" in missing:
        permissions = lines(
            permissions, lang.say("Without Attach Files, games here have no pictures.")
        )
    stop_post = button(lang.say("Turn the daily post off"), controls.StopDailyPost())
    return screen(
        Accent.ALERT if missing or refusal else Accent.WAIT,
        lines(
            heading(lang.say("Settings"), 2),
            bold(news),
            lang.say("Default rules: {rules}", rules=rules_line(lang, server.rules)),
            lang.say("Clock: {length}", length=turn_length(lang, server.turn_seconds)),
            dots(
                lang.say("Threads: on") if threads else lang.say("Threads: off"),
                lang.say("Feats: shown") if announcing else lang.say("Feats: quiet"),
            ),
            lang.say("Language: {language}", language=public_language),
            _zone(lang, server, now),
            _daily_post(lang, server, is_post_paused),
            permissions,
        ),
        set_menu(lang, controls.ServerSet(nonce)),
        clock_menu(lang, controls.ServerClock(nonce), server.turn_seconds),
        _language_menu(lang, nonce),
        refusal and lang.decorated("🚫", refusal),
        channel_menu(lang.say("Channel for the daily post"), controls.SetDailyChannel(nonce)),
        channel_menu(lang.say("Post the Play panel"), controls.PostPanel(nonce)),
        [
            button(
                lang.say("No threads") if threads else lang.say("Use threads"),
                controls.SetThreads(not threads),
            ),
            button(
                lang.say("Quiet feats") if announcing else lang.say("Show feats"),
                controls.SetAnnouncements(not announcing),
            ),
            button(lang.say("Seasons and bars"), controls.RankingSettings()),
            *([stop_post] if server.daily_channel_id else []),
        ],
    )


def rankings(lang: Language, season: int, barred: Sequence[str], nonce: int, news: str) -> Screen:
    names = list(told_apart(dict(enumerate(barred[:_BARRED_SHOWN]))).values())
    if rest := len(barred) - len(names):
        names.append(lang.plural("{n} other", "{n} others", rest))
    return screen(
        Accent.WAIT,
        lines(
            heading(lang.say("Rankings: season {number}", number=season), 2),
            bold(news),
            lang.say("Barred: {players}", players=lang.listing(names)) if barred else None,
        ),
        member_menu(lang.say("Bar a player"), controls.Bar(nonce)),
        member_menu(lang.say("Restore a barred player"), controls.Restore(nonce)) if barred else [],
        [
            button(lang.say("Find a player by name"), controls.FindPlayer()),
            button(lang.say("New season"), controls.NewSeason()),
            button(lang.say("Back"), controls.Settings()),
        ],
    )


def _language_menu(lang: Language, nonce: int) -> list[Component]:
    automatic = option(
        lang.say("Automatic"),
        AUTOMATIC,
        lang.say("That of whoever opened the table or typed the command."),
    )
    options = [automatic, *(option(language_of(code).name, code) for code in CODES)]
    return menu(lang.say("Public language"), controls.SetLanguage(nonce), options)


def _zone(lang: Language, server: Server, now: int) -> str:
    ends_at = server.calendar.start_of(server.calendar.day_of(now) + 1)
    details = lang.say(
        "Today ends at {time}. `/settings timezone:` changes the zone.", time=date_and_time(ends_at)
    )
    return lines(lang.say("Time zone: {zone}", zone=zone_name(lang, server.zone)), small(details))


def zone_news(lang: Language) -> str:
    return lang.say("The time zone is set. Today is not cut short by it.")


def _daily_post(lang: Language, server: Server, is_paused: bool) -> str:
    if server.daily_channel_id and is_paused:
        return lang.say(
            "Daily post: in {channel}, paused until somebody tries /daily",
            channel=channel_links(server.daily_channel_id),
        )
    if server.daily_channel_id:
        return lang.say("Daily post: in {channel}", channel=channel_links(server.daily_channel_id))
    if server.daily_channel_lost:
        return lang.decorated(
            "⚠️", lang.say("Daily post: turned off, because the bot could not post in its channel")
        )
    return lang.say("Daily post: off")


def search_form(lang: Language) -> ui.Modal:
    modal = ui.Modal(title=lang.say("Find a player"), custom_id=controls.FindPlayer().id)
    name: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="name", max_length=40)
    modal.add_item(ui.Label(text=lang.say("Part of the name"), component=name))
    modal.stop()  # as with screens, the submission is routed by its id
    return modal


def found_players(lang: Language, typed: str, found: Sequence[Player]) -> Screen:
    """Each value says what is to happen, so that an old menu does what its label says."""
    names = told_apart({player.user_id: player.name for player in found}, as_label)
    options = [
        option(
            lang.say("Restore {name}", name=name)
            if player.barred
            else lang.say("Bar {name}", name=name),
            f"{player.user_id}:{not player.barred:d}",
            str(player.user_id),
        )
        for player in found
        for name in [names[player.user_id]]
    ]
    text = lang.say("Nobody on the rankings has “{typed}” in their name.", typed=plain(typed))
    if found:
        text = lang.say(
            "Names with “{typed}”, the first {most} at most:", typed=plain(typed), most=MOST_FOUND
        )
    return screen(
        Accent.WAIT,
        text,
        menu(lang.say("Choose a player"), controls.PickFound(), options),
        [button(lang.say("Back"), controls.RankingSettings())],
    )


def ask_for_new_season(lang: Language, season: int, asked_at: int) -> Screen:
    return screen(
        Accent.ALERT,
        lines(
            heading(lang.say("Start season {number}?", number=season + 1)),
            lang.say(
                "The all-time boards and skill start from zero, and this cannot be undone. "
                "Weeks and months run on. "
                "The top ten of season {number} stay viewable, and no result is deleted.",
                number=season,
            ),
        ),
        *confirming(
            button(lang.say("Start new season"), controls.ConfirmSeason(season, asked_at), RED),
            button(lang.say_as("give up a question", "Cancel"), controls.RankingSettings()),
        ),
    )


def panel_news(lang: Language, channel_id: int) -> str:
    return lang.say(
        "The Play panel is in {channel}, where you can pin it.", channel=channel_links(channel_id)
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
