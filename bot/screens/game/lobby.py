"""The public message of a table that has not started, and the host's menus."""

from bot.screens.game import rivalry
from bot.screens.game.players import company
from bot.screens.kit import controls
from bot.screens.kit.language import Language
from bot.screens.kit.layout import (
    BLUE,
    GREEN,
    Accent,
    Screen,
    button,
    menu,
    option,
    screen,
)
from bot.screens.kit.markup import bold, countdown_to, dots, heading, lines, small
from bot.screens.kit.names import Names, as_label, cut, level_name, short
from bot.screens.rules.clock import IN_A_LOBBY, clock_menu, turn_length
from bot.screens.rules.editor import set_menu
from bot.screens.rules.length import Players, how_long
from bot.screens.rules.names import rules_line, small_print
from engine.ai import Level
from engine.table.lobby import most_seats
from engine.table.model import Presence
from engine.table.view import TableView

_CROWDED = 9  # seats
_THREAD_NAME_LIMIT = 100


def lobby(lang: Language, table: TableView, nonce: int) -> Screen:
    names, labels = Names(lang, table), Names(lang, table, as_label)
    seats = [
        dots(names.in_list(number), lang.say("host") if seat.host else None)
        for number, seat in enumerate(table.seats)
    ]
    expected = [
        dots(name, lang.say("not confirmed yet"))
        for seat, name in Names(lang, table, short).everyone
        if seat.presence is Presence.EXPECTED
    ]
    crowded = None
    if len(seats) >= _CROWDED:
        crowded = "💡 " + lang.say(
            "With this many, turns come slowly. /tournament seats four to a table."
        )
    removable = [
        option(labels.in_list(number), f"{number}:{seat.user_id or seat.name}")
        for number, seat in enumerate(table.seats)
        if not seat.host
    ]
    taken = lang.say("{taken} of {seats} seats", taken=len(seats), seats=most_seats(table.is_slow))
    length = how_long(lang, table.rules, Players.at(table)) if table.rules.is_match else None
    return screen(
        Accent.WAIT,
        lines(heading(_headline(lang, table, names), 2), dots(lang.say("Crazy Eights"), taken)),
        lines(
            *seats,
            *expected,
            bold(rivalry.standing(lang, table, names, None) or ""),
            company(lang, table),
            crowded,
            _slow_note(lang, table),
        ),
        [
            button(lang.say("Join"), controls.Join(table.id), GREEN),
            button(lang.say("Leave"), controls.LeaveLobby(table.id)),
            button(lang.say("Start"), controls.Start(table.id), BLUE),
        ],
        [
            button(lang.say("Add computer"), controls.OfferComputers(table.id)),
            button(lang.say("Rules"), controls.TableRules(table.id)),
        ],
        set_menu(lang, controls.TableSet(table.id, nonce)),
        clock_menu(lang, controls.TableClock(table.id, nonce), table.turn_seconds, IN_A_LOBBY),
        menu(lang.say("Remove a player"), controls.RemovePlayer(table.id, nonce), removable),
        small(dots(small_print(lang, table), length, turn_length(lang, table.turn_seconds))),
    )


def _headline(lang: Language, table: TableView, names: Names) -> str:
    seats = len(table.seats)
    host = next((names[n] for n, seat in enumerate(table.seats) if seat.host), "")
    if any(seat.presence is Presence.EXPECTED for seat in table.unseated):
        return lang.say("{name} wants a rematch", name=host)
    if seats == 1:
        return lang.say("Who will take on {name}?", name=host)
    return (
        lang.say("Full table!") if seats == most_seats(table.is_slow) else lang.say("Ready to deal")
    )


def _slow_note(lang: Language, table: TableView) -> str | None:
    if not (table.is_slow and table.deadline):
        return None
    how = lang.say("A slow game: you are mentioned when it is your turn.")
    return small(dots(how, lang.say("Lobby closes {when}", when=countdown_to(table.deadline))))


def thread_name(lang: Language, table: TableView) -> str:
    host = next(as_label(seat.name) for seat in table.seats if seat.host)
    name = dots(lang.say("{name}'s table", name=host), rules_line(lang, table.rules))
    return cut(name, _THREAD_NAME_LIMIT)


def chosen_for_removal(value: str) -> int | str:
    """A user id or a computer's name.

    Seat numbers shift as people leave, so the one before the colon only keeps values apart.
    """
    whom = value.partition(":")[2]
    return int(whom) if whom.isdecimal() else whom


def levels(lang: Language, game_id: int, added: Level | None = None) -> Screen:
    text = lang.say("Which computer?")
    if added:
        text = lang.say("Added: {level}. Add another?", level=level_name(lang, added))
    buttons = [button(level_name(lang, n), controls.AddComputer(game_id, n)) for n in Level]
    return screen(Accent.WAIT, text, buttons)


def rules_set(lang: Language, news: str = "") -> Screen:
    return screen(Accent.WAIT, lines(lang.say("The rules are set."), news))
