"""A tournament's board, its standings, and the messages that call its players."""

from collections.abc import Sequence

from bot.screens.game.table_top import turn_length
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
from bot.screens.kit.markup import bold, countdown_to, dots, heading, lines, small, user_mentions
from bot.screens.kit.names import short, told_apart
from bot.screens.rules.names import rules_line
from engine.table.costs import Cost
from engine.table.kinds import DEAL_SECONDS
from engine.table.model import Seat
from engine.table.view import TableView
from engine.tournament.model import (
    AFTER_OUTAGE_SECONDS,
    BREAK_SECONDS,
    PEOPLE,
    TURN_SECONDS,
    Entrant,
    Stage,
    Tournament,
)
from engine.tournament.rounds import title_points

_ON_THE_BOARD = 10


def board(
    lang: Language, tournament: Tournament, tables: Sequence[TableView], deadline: float | None
) -> Screen:
    organiser = tournament.organiser_id and lang.say(
        "Organiser: {name}", name=user_mentions(tournament.organiser_id)
    )
    length = lang.plural("{n} round and a final", "{n} rounds and a final", tournament.rounds)
    limit = lang.say("A deal is stopped after {duration}", duration=lang.duration(DEAL_SECONDS))
    terms = (rules_line(lang, tournament.rules), length, turn_length(lang, TURN_SECONDS), limit)
    if tournament.round:
        body = [_rows(lang, tournament, _ON_THE_BOARD), _tables(lang, tournament, tables)]
    else:
        body = [dots(*_names(tournament).values())]
    return screen(
        Accent.WON if tournament.champion_id else Accent.OVER if tournament.over else Accent.WAIT,
        _head(lang, tournament, deadline),
        divider(),
        *body,
        *_buttons(lang, tournament),
        small(dots(organiser or None, *terms)),
    )


def standings(lang: Language, tournament: Tournament, user_id: int) -> Screen:
    rows = _rows(lang, tournament, PEOPLE[-1], user_id)
    return screen(Accent.WAIT, heading(lang.say("Standings"), 2), rows)


def waiting(lang: Language, tournament: Tournament, user_id: int, *, is_out: bool) -> Screen:
    """For someone who has no deal to play just now."""
    entrant = tournament.entrant(user_id)
    if tournament.over:
        text = lang.say("This tournament is over.")
    elif entrant is None:
        text = lang.say("You are not in this tournament.")
    elif tournament.in_final:
        text = lang.say("The final is being played, and you have no seat in it.")
    elif is_out:
        text = lang.say("You are out of the tournament until you press **Join** again.")
    elif tournament.round == tournament.rounds:
        text = lang.say("The top four play the final. If you are one, you will be mentioned.")
    elif tournament.stage is Stage.SIGN_UP:
        text = lang.say("You are in. You will be mentioned when the first round is dealt.")
    else:
        text = lang.say(
            "You will be mentioned and dealt in at round {number}. A round that you miss counts as "
            "the highest value of cards that anyone was left with in it.",
            number=tournament.round + 1,
        )
    return screen(Accent.WAIT, text, small(lang.say("Tournament")))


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
    return plain_message(text, [_my_hand(lang, tournament.id)])


def your_turn(lang: Language, tournament_id: int, user_ids: Sequence[int]) -> Screen:
    text = lang.say("{mention}, it is your turn.", mention=user_mentions(*user_ids))
    return plain_message(text, [_my_hand(lang, tournament_id)])


def _names(tournament: Tournament) -> dict[int, str]:
    """By user id, so that a person has one name on all of the tournament's screens."""
    return told_apart({entrant.user_id: entrant.name for entrant in tournament.entrants}, short)


def _head(lang: Language, tournament: Tournament, deadline: float | None) -> str:
    title, more = lang.say("Crazy Eights tournament"), None
    if tournament.stage is Stage.CANCELLED:
        title = lang.say("The tournament was cancelled")
    elif tournament.stage is Stage.DECIDED:
        return _champion(lang, tournament)
    elif tournament.waits_for_a_press:
        more = lang.say(
            "The bot was away, so play is paused. It goes on when a player presses **My hand**, "
            "and is cancelled if nobody does within {duration}.",
            duration=lang.duration(AFTER_OUTAGE_SECONDS),
        )
    elif tournament.stage is Stage.SIGN_UP:
        entered = lang.say(
            "{taken} of {most} places", taken=len(tournament.entrants), most=PEOPLE[-1]
        )
        more = dots(lang.say("Press **Join** to play"), entered)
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


def _champion(lang: Language, tournament: Tournament) -> str:
    champion, points = tournament.entrant(tournament.champion_id), title_points(tournament)
    if champion is None:
        return heading(lang.say("The tournament ended without a champion"), 2)
    prize = lang.say("The title is not recorded: it was practice, or a stand-in played most of it.")
    if points is not None:
        prize = bold(lang.plural("+{n} point", "+{n} points", points))
    name = _names(tournament)[champion.user_id]
    return lines(
        heading("🏆 " + lang.say("{name} is the champion", name=name), 2),
        None
        if tournament.in_final
        else lang.say("Fewer than three were left, so the standings decided."),
        prize,
    )


def _rows(lang: Language, tournament: Tournament, most: int, user_id: int | None = None) -> str:
    names = _names(tournament)

    def row(rank: int, entrant: Entrant) -> str:
        text = dots(names[entrant.user_id], lang.number(entrant.wins), lang.number(entrant.value))
        text = f"~~{text}~~" if entrant.dropped else text
        return f"`{rank:>2}` {bold(text) if entrant.user_id == user_id else text}"

    shown = tournament.standings[:most]
    key = dots(
        lang.say("Deals won, then the value of cards left"),
        lang.say("Crossed out: not playing") if any(entrant.dropped for entrant in shown) else None,
    )
    return lines(small(key), *(row(rank, entrant) for rank, entrant in enumerate(shown, 1)))


def _tables(lang: Language, tournament: Tournament, tables: Sequence[TableView]) -> str:
    names = _names(tournament)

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
    first = [
        button(lang.say("Join"), controls.EnterTournament(tournament.id), GREEN),
        button(lang.say("Leave"), controls.LeaveTournament(tournament.id)),
        _my_hand(lang, tournament.id),
    ]
    start = button(lang.say("Start"), controls.StartTournament(tournament.id), BLUE)
    cancel = button(lang.say("Cancel"), controls.CancelTournament(tournament.id))
    return [first, [start if tournament.stage is Stage.SIGN_UP else all_standings, cancel]]


def _my_hand(lang: Language, tournament_id: int) -> Component:
    return button(lang.say("My hand"), controls.TournamentHand(tournament_id), BLUE)
