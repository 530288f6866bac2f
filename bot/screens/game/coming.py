"""What /tournament asks before it opens one."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.screens.game.tournament import progress_of
from bot.screens.kit import controls
from bot.screens.kit.language import Language
from bot.screens.kit.layout import BLUE, GREEN, Accent, Component, Screen, beside, button, screen
from bot.screens.kit.markup import bold, date_and_time, dots, heading, lines, small
from bot.screens.rules.names import rules_line
from engine.tournament.model import Tournament

_MOST_LISTED = 10  # Each takes three of a message's 40 components.


def in_channel(
    lang: Language, others: Sequence[Tournament], user_id: int, wanted: controls.OpenTournament
) -> Screen:
    title = lang.say("Tournaments in this channel")
    if wanted.start:
        title = lang.say("This channel has a tournament at about that time")
    return screen(
        Accent.ACT,
        heading(title),
        *(beside(_row(lang, t), _way_in(lang, t, user_id)) for t in others[:_MOST_LISTED]),
        [button(lang.say("Open another"), replace(wanted, is_sure=True))],
    )


def which_time(lang: Language, readings: Mapping[str, controls.OpenTournament]) -> Screen:
    times = (date_and_time(reading.start) for reading in readings.values())
    return screen(
        Accent.ACT,
        lines(heading(lang.say("Morning or evening?")), small(dots(*times))),
        [button(label, reading, BLUE) for label, reading in readings.items()],
    )


def _row(lang: Language, tournament: Tournament) -> str:
    when = progress_of(lang, tournament) if tournament.round else lang.say("Signing up now")
    if tournament.signing_up and tournament.starts_at:
        when = date_and_time(tournament.starts_at)
    entered = lang.plural("{n} entered", "{n} entered", len(tournament.entrants))
    weekly = lang.say("Every week") if tournament.weekly else None
    return lines(bold(when), small(dots(entered, weekly, rules_line(lang, tournament.rules))))


def _way_in(lang: Language, tournament: Tournament, user_id: int) -> Component:
    if tournament.entrant(user_id):
        return button(lang.say("My place"), controls.TournamentHand(tournament.id))
    if tournament.takes_latecomers:
        return button(lang.say("Join"), controls.EnterTournament(tournament.id), GREEN)
    return button(lang.say("Watch"), controls.Watch(tournament.id))
