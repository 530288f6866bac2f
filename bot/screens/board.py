"""A shared table's public messages: the lobby, the board that it becomes, and the reminder."""

from typing import Any

from discord import SelectOption, ui

from bot.screens import controls, outcome, story, words
from bot.screens.faces import Faces
from bot.screens.layout import (
    BLUE,
    GREEN,
    TEXT_LIMIT,
    Accent,
    Screen,
    button,
    divider,
    dots,
    lines,
    screen,
    small,
)
from bot.tables.problems import Problem
from engine.ai import Level
from engine.rules import SEATS
from engine.table.model import Phase, Presence
from engine.table.refusal import Refused
from engine.table.view import TableView

_TURNS_SHOWN = 4


def board(table: TableView, faces: Faces) -> Screen:
    """`table` is an onlooker's view."""
    if table.phase is Phase.LOBBY:
        return _lobby(table)
    if table.phase is not Phase.PLAYING:
        return outcome.public(table)

    deal = table.deal
    assert deal
    names = words.names_for(table)
    rows = []
    for number, seat in enumerate(table.seats):
        row = dots(
            f"{names[number]}{story.absence(seat)}",
            words.count(deal.counts[number], "card") + " ⚠️" * (deal.counts[number] == 1),
            f"total {seat.total}" if table.rules.target else None,
        )
        arrow = "▾" if deal.direction > 0 else "▴"
        rows.append(f"**{arrow} {row}**" if number == deal.turn else row)
    head = lines(
        f"### {names[deal.turn]}'s turn" if _anyone_here(table) else "### Waiting for a player",
        small(f"Turn ends {words.moment(table.deadline)}") if table.deadline else None,
        story.pile(deal, faces),
        story.stock(deal, faces),
    )
    seats, footer = lines(*rows), small(words.terms(table))
    room = TEXT_LIMIT - len(head + seats + footer)
    buttons = [button("My hand", controls.MyHand(table.id), BLUE)]
    if any(seat.presence is Presence.LEFT and seat.user_id for seat in table.seats):
        buttons.append(button("Rejoin", controls.Join(table.id)))
    return screen(
        Accent.ALERT if deal.debt else Accent.WAIT,
        head,
        divider(),
        seats,
        divider() if deal.history else [],
        story.story(deal.history[-_TURNS_SHOWN:], names, room),
        buttons,
        footer,
    )


def _anyone_here(table: TableView) -> bool:
    return any(seat.here for seat in table.seats)


def _lobby(table: TableView) -> Screen:
    names = words.names_for(table)
    seats = [
        f"{name}{' · host' if seat.host else ' · computer' if seat.level else ''}"
        for name, seat in zip(names, table.seats, strict=True)
    ]
    removable = [
        SelectOption(
            label=name if seat.level else seat.name,
            value=f"{number}:{seat.level.value if seat.level else seat.user_id}",
        )
        for number, (name, seat) in enumerate(zip(names, table.seats, strict=True))
        if not seat.host
    ]
    remove: ui.Select[Any] = ui.Select(
        custom_id=controls.RemovePlayer(table.id).id,
        placeholder="Remove a player",
        options=removable,
    )
    return screen(
        Accent.WAIT,
        lines("## Crazy Eights", f"Press **Join** to play · {len(seats)} of {SEATS[-1]} seats"),
        divider(),
        lines(*seats),
        [
            button("Join", controls.Join(table.id), GREEN),
            button("Leave", controls.LeaveLobby(table.id)),
            button("Add computer", controls.OfferComputers(table.id)),
            button("Rules", controls.TableRules(table.id)),
            button("Start", controls.Start(table.id), BLUE),
        ],
        [remove] if removable else [],
        small(dots(words.terms(table), f"{words.duration(table.turn_seconds)} a turn")),
    )


def chosen_for_removal(value: str) -> int | Level:
    """A user id or a level. Seat numbers shift as people leave, so they only keep values apart."""
    whom = value.partition(":")[2]
    try:
        return int(whom) if whom.isdigit() else Level(whom)
    except ValueError:
        raise Refused(Problem.MALFORMED) from None


def levels(game_id: int, added: Level | None = None) -> Screen:
    text = f"{words.level_name(added)} has a seat. Add another?" if added else "Which computer?"
    return screen(
        Accent.WAIT,
        text,
        [button(words.level_name(level), controls.AddComputer(game_id, level)) for level in Level],
    )


def reminder(game_id: int, user_id: int) -> Screen:
    return screen(
        Accent.ACT,
        f"<@{user_id}>, it is your turn.",
        [button("My hand", controls.MyHand(game_id), BLUE)],
    )
