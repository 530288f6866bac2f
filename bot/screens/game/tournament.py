"""A tournament's board, and the messages that call its players."""

from collections.abc import Sequence

from bot.screens.game import entrant, standings
from bot.screens.kit import controls
from bot.screens.kit.language import Language
from bot.screens.kit.layout import (
    BLUE,
    GREEN,
    RED,
    Accent,
    Component,
    Screen,
    button,
    confirming,
    divider,
    plain_message,
    screen,
)
from bot.screens.kit.markup import (
    bold,
    countdown_to,
    date_and_time,
    dots,
    heading,
    lines,
    small,
    user_mentions,
)
from bot.screens.rules.clock import turn_length
from bot.screens.rules.names import rules_line
from engine.table.costs import Cost
from engine.table.model import Seat
from engine.table.view import TableView
from engine.tournament.model import (
    AFTER_OUTAGE_SECONDS,
    BREAK_SECONDS,
    CHECK_IN_SECONDS,
    PEOPLE,
    TURN_SECONDS,
    Stage,
    Tournament,
)

_ON_THE_BOARD = 10


def board(
    lang: Language, tournament: Tournament, tables: Sequence[TableView], deadline: float | None
) -> Screen:
    organiser = tournament.organiser_id and lang.say(
        "Organiser: {name}", name=user_mentions(tournament.organiser_id)
    )
    length = lang.plural("{n} round and a final", "{n} rounds and a final", tournament.rounds)
    limit = entrant.deal_limit(lang)
    terms = (rules_line(lang, tournament.rules), length, turn_length(lang, TURN_SECONDS), limit)
    if tournament.round:
        body = [standings.rows(lang, tournament, _ON_THE_BOARD), _tables(lang, tournament, tables)]
    else:
        names = standings.names_of(tournament)
        body = [dots(*(names[e.user_id] + " ✓" * e.checked_in for e in tournament.entrants))]
    return screen(
        Accent.WON if tournament.champion_id else Accent.OVER if tournament.over else Accent.WAIT,
        _head(lang, tournament, deadline),
        divider(),
        *body,
        *_buttons(lang, tournament),
        small(dots(organiser or None, *terms)),
    )


def ask_to_cancel(lang: Language, tournament_id: int, cost: Cost, asked_at: int) -> Screen:
    confirm = controls.ConfirmCancelTournament(tournament_id, cost, asked_at)
    loss = lang.say("The deal that you are playing counts as your loss.")
    return screen(
        Accent.ALERT,
        lines(
            heading(lang.say("Cancel the tournament for everyone?")),
            lang.say(
                "There will be no champion. Finished deals stay recorded, and others do not count."
            ),
            bold(loss) if Cost.LOSS in cost else None,
        ),
        *confirming(
            button(lang.say("Cancel the tournament"), confirm, RED),
            button(lang.say("Keep it"), controls.Cancel()),
        ),
    )


def cancelled(lang: Language) -> Screen:
    return screen(Accent.OVER, lang.say("The tournament is cancelled."))


def round_begins(lang: Language, tournament: Tournament, user_ids: Sequence[int]) -> Screen:
    players = user_mentions(*user_ids)
    text = lang.say("Round {number} is dealt: {players}", number=tournament.round, players=players)
    if tournament.in_final:
        text = lang.say("The final is dealt: {players}", players=players)
    return plain_message(text, [_my_hand(lang, tournament.id)], user_ids)


def your_turn(lang: Language, tournament_id: int, user_ids: Sequence[int]) -> Screen:
    text = lang.say("{mention}, it is your turn.", mention=user_mentions(*user_ids))
    return plain_message(text, [_my_hand(lang, tournament_id)], user_ids)


def check_in(lang: Language, tournament: Tournament, user_ids: Sequence[int]) -> Screen:
    assert tournament.starts_at
    text = lang.say(
        "Check in by {time} for the Crazy Eights tournament: {players}",
        time=date_and_time(tournament.starts_at),
        players=user_mentions(*user_ids),
    )
    return plain_message(text, [_check_in(lang, tournament.id)], user_ids)


def _head(lang: Language, tournament: Tournament, deadline: float | None) -> str:
    title, more = lang.say("Crazy Eights tournament"), None
    if tournament.over:
        title = standings.ending(lang, tournament)
        prize = entrant.prize(lang, tournament) if tournament.champion_id else None
        more = lines(standings.why_it_ended(lang, tournament), prize)
    elif tournament.waits_for_a_press:
        more = lang.say(
            "The bot was away, so play is paused. It goes on when a player presses **My hand**, "
            "and is cancelled if nobody does within {duration}.",
            duration=lang.duration(AFTER_OUTAGE_SECONDS),
        )
    elif tournament.signing_up:
        more = _sign_up(lang, tournament)
    elif tournament.in_final:
        more = bold(lang.say("The final"))
    elif tournament.stage is Stage.PLAYING:
        more = bold(
            lang.say(
                "Round {number} of {rounds}", number=tournament.round, rounds=tournament.rounds
            )
        )
    elif deadline and tournament.round:
        more = lang.say(
            "Play goes on {when}, after a pause of {duration}",
            when=countdown_to(deadline),
            duration=lang.duration(BREAK_SECONDS),
        )
    return lines(heading(title, 2), more)


def _sign_up(lang: Language, tournament: Tournament) -> str:
    entered = lang.say("{taken} of {most} places", taken=len(tournament.entrants), most=PEOPLE[-1])
    if tournament.starts_at is None:
        return dots(lang.say("Press **Join** to play"), entered)
    start = date_and_time(tournament.starts_at)
    if tournament.stage is Stage.CHECK_IN:
        return lines(bold(lang.say("Check in by {time} to play.", time=start)), entered)
    return lines(
        dots(bold(start), countdown_to(tournament.starts_at)),
        dots(lang.say("Press **Join** to play"), entered),
        lang.say("Check-in opens {duration} before.", duration=lang.duration(CHECK_IN_SECONDS)),
    )


def _tables(lang: Language, tournament: Tournament, tables: Sequence[TableView]) -> str:
    names = standings.names_of(tournament)

    def name(seat: Seat) -> str:
        return names.get(seat.user_id or 0) or lang.say("Former player")

    def state(table: TableView) -> str:
        if table.ending and table.first_place is None:
            return lang.say("called off")
        if table.ending and not table.first_place_counts:
            return lang.say("a stand-in came first")
        if table.first_place is not None:
            return lang.say("{name} came first", name=name(table.seats[table.first_place]))
        if tournament.in_final:
            return dots(*(name(seat) for seat in table.seats if seat.name))
        return lang.plural("{n} playing", "{n} playing", len(table.seats))

    if tournament.stage is Stage.CANCELLED:
        return ""
    if tournament.in_final:
        return lines(*(lang.say("Final: {state}", state=state(table)) for table in tables))
    return lines(
        *(
            small(lang.say("Table {number}: {state}", number=number, state=state(table)))
            for number, table in enumerate(tables, 1)
        )
    )


def _buttons(lang: Language, tournament: Tournament) -> list[list[Component]]:
    all_standings = button(lang.say("Standings"), controls.Standings(tournament.id))
    if tournament.over:
        return [[all_standings] if tournament.round else []]
    first = [button(lang.say("Leave"), controls.LeaveTournament(tournament.id))]
    if tournament.stage is Stage.CHECK_IN:
        first.insert(0, _check_in(lang, tournament.id))
    elif tournament.takes_latecomers or len(tournament.remaining) < len(tournament.entrants):
        first.insert(0, button(lang.say("Join"), controls.EnterTournament(tournament.id), GREEN))
    second = [all_standings] if tournament.round else []
    if tournament.stage is Stage.SIGN_UP:
        second.append(button(lang.say("Start"), controls.StartTournament(tournament.id), BLUE))
    if tournament.can_be_taken_over:
        second.append(button(lang.say("Take over"), controls.TakeOverTournament(tournament.id)))
    cancel = button(lang.say("Cancel"), controls.CancelTournament(tournament.id))
    return [[*first, _my_hand(lang, tournament.id)], [*second, cancel]]


def _check_in(lang: Language, tournament_id: int) -> Component:
    return button(lang.say("Check in"), controls.CheckIn(tournament_id), GREEN)


def _my_hand(lang: Language, tournament_id: int) -> Component:
    return button(lang.say("My hand"), controls.TournamentHand(tournament_id), BLUE)
