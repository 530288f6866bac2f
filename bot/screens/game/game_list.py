"""/games, and the same list for choosing which game to open, leave or end."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.screens.game.invitations import challenges_button
from bot.screens.kit import controls
from bot.screens.kit.controls import ListFor
from bot.screens.kit.faces import with_named, written
from bot.screens.kit.ids import Control
from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import (
    GREEN,
    GREY,
    RED,
    Accent,
    Component,
    Screen,
    beside,
    button,
    screen,
)
from bot.screens.kit.markup import (
    bold,
    channel_links,
    countdown_to,
    date_and_time,
    dots,
    heading,
    lines,
    small,
)
from bot.screens.kit.names import Names, game_name, short
from engine.table.model import Phase, Presence
from engine.table.view import TableView
from engine.tournament.model import Tournament

_A_PAGE = 10  # each takes three of a message's 40 components
_MOST_NAMED = 4

_TITLES = {
    ListFor.OPENING: phrase("Your games"),
    ListFor.LEAVING: phrase("Leave which game?"),
    ListFor.ENDING: phrase("End which game?"),
}


class Entry(NamedTuple):
    game: TableView | Tournament
    awaits_reader: bool = False
    is_rematch: bool = False  # The reader is expected at it, and has no seat yet.


def game_list(
    lang: Language, entries: Sequence[Entry], here: controls.Games, *, challenges: bool
) -> Screen:
    """`challenges` says whether the reader has them on."""
    pages = max(1, -(-len(entries) // _A_PAGE))
    page = here.page % pages
    shown = entries[page * _A_PAGE :][:_A_PAGE]
    last_row = [challenges_button(lang, on=challenges)] if here.purpose is ListFor.OPENING else []
    if pages > 1:
        last_row.append(
            button(lang.say_as("page of a list", "Next"), replace(here, page=(page + 1) % pages))
        )
    return screen(
        Accent.ACT if any(entry.awaits_reader for entry in entries) else Accent.WAIT,
        lines(
            heading(lang.say(_TITLES[here.purpose]), 2),
            small(lang.say("Page {page} of {pages}", page=page + 1, pages=pages))
            if pages > 1
            else None,
            None
            if entries
            else lang.say("You have no game here, so start one with /solo, /challenge or /eights."),
        ),
        *(beside(_described(lang, entry), _button(lang, entry, here.purpose)) for entry in shown),
        last_row,
    )


def _described(lang: Language, entry: Entry) -> str:
    table = entry.game
    if isinstance(table, Tournament):
        start = date_and_time(table.starts_at) if table.starts_at and table.signing_up else ""
        return lines(
            lang.say("Tournament in {channel}", channel=channel_links(table.channel_id)),
            small(start),
        )
    names = Names(lang, table, short)
    reader = table.challenged if table.me is None and entry.awaits_reader else None
    others = [
        name
        for number, (seat, name) in enumerate(names.everyone)
        if number != table.me and seat is not reader
        if number < len(table.seats) or seat is table.challenged
    ]
    if table.deal and table.phase is Phase.PLAYING:
        held = dict(zip((name for _, name in names.everyone), table.deal.counts, strict=False))
        others = [f"{name}\u00a0{lang.number(held[name])}" for name in others]
        if table.me is not None:
            others.insert(0, f"{lang.say('You')}\u00a0{lang.number(len(table.deal.hand))}")
    company = dots(*others[:_MOST_NAMED], "…" if others[_MOST_NAMED:] else None)
    ends = table.deadline and countdown_to(table.deadline)
    when = (
        lang.say("Lapses {when}", when=ends)
        if table.challenged
        else lang.say("Ends {when}", when=ends)
    )
    state = _state(lang, entry, table, names)
    return lines(
        bold(state) if entry.awaits_reader else state,
        company if table.kind.has_board else None,
        small(dots(game_name(lang, table), when if ends else None)),
    )


def _state(lang: Language, entry: Entry, table: TableView, names: Names) -> str:
    if table.challenged:
        return (
            lang.say("A challenge for you") if entry.awaits_reader else lang.say("Challenge sent")
        )
    if entry.is_rematch:
        return lang.say("A rematch for you")
    if table.me is not None and table.seats[table.me].presence is Presence.LEFT:
        return lang.say("You left")
    if table.deal and table.phase is Phase.PLAYING:
        card = with_named(lang, written(lang, table.deal.top), table.deal.named)
        if entry.awaits_reader:
            return lang.say("Your turn on {card}", card=card)
        return lang.say("{name}'s turn on {card}", name=names[table.deal.turn], card=card)
    return lang.say("Between deals") if table.deal else lang.say("Not started")


def _button(lang: Language, entry: Entry, purpose: ListFor) -> Component:
    game_id, is_tournament = entry.game.id, isinstance(entry.game, Tournament)
    if purpose is ListFor.ENDING:
        return button(lang.say("End"), controls.End(game_id, is_tournament), RED)
    control: Control
    if purpose is ListFor.LEAVING:
        control = controls.LeaveTournament(game_id) if is_tournament else controls.Leave(game_id)
        return button(lang.say("Leave"), control)
    table = entry.game
    if isinstance(table, Tournament):
        return button(lang.say("My place"), controls.TournamentHand(game_id))
    if entry.is_rematch:
        return button(lang.say("Join"), controls.Join(game_id), GREEN)
    label = lang.say("My hand") if table.deal else lang.say("Details")
    if entry.awaits_reader:
        label = lang.say("Answer") if table.challenged else lang.say("Play turn")
    return button(label, controls.MyHand(game_id), GREEN if entry.awaits_reader else GREY)
