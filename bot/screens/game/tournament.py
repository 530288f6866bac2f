"""A tournament's board, and the messages that call its players."""

from collections.abc import Iterator, Sequence

from bot.screens.game import entrant, pictures, standings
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
    sentences,
    small,
    user_mentions,
)
from bot.screens.kit.names import plain
from bot.screens.rules.clock import turn_length
from bot.screens.rules.names import rules_line
from engine.table.costs import Cost
from engine.table.view import TableView
from engine.tournament.model import (
    AFTER_OUTAGE_SECONDS,
    BREAK_SECONDS,
    CHECK_IN_SECONDS,
    PEOPLE,
    TURN_SECONDS,
    Finish,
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
    names, body = standings.names_of(tournament), []
    if tournament.signing_up:
        body = [dots(*(names[e.user_id] + " ✓" * e.checked_in for e in tournament.entrants))]
    elif not tournament.over:
        rows = standings.rows(lang, tournament, _ON_THE_BOARD) if tournament.has_standings else ""
        body = [lines(*_tables(lang, tournament, tables)), rows]
    picture = None
    if champion := tournament.entrant(tournament.champion_id):
        final = tables[0] if tables and tournament.in_final else None
        picture = pictures.of_champion(lang, champion.user_id, champion.name, final)
    return screen(
        Accent.WON if tournament.champion_id else Accent.OVER if tournament.over else Accent.WAIT,
        _head(lang, tournament, deadline),
        *body,
        *_buttons(lang, tournament),
        small(dots(organiser or None, *terms)),
        picture=picture,
    )


def progress_of(lang: Language, tournament: Tournament) -> str:
    if tournament.in_final:
        return lang.say("The final")
    return lang.say("Round {number} of {rounds}", number=tournament.round, rounds=tournament.rounds)


def ask_to_cancel(lang: Language, tournament: Tournament, cost: Cost, asked_at: int) -> Screen:
    confirm = controls.ConfirmCancelTournament(tournament.id, cost, asked_at)
    loss = lang.say("The deal that you are playing counts as your loss.")
    return screen(
        Accent.ALERT,
        lines(
            heading(lang.say("Cancel the tournament for everyone?")),
            lang.say(
                "There will be no champion. Finished deals stay recorded, and others do not count."
            ),
            lang.say("It will not come round again.") if tournament.weekly else None,
            bold(loss) if Cost.LOSS in cost else None,
        ),
        *confirming(
            button(lang.say("Cancel the tournament"), confirm, RED),
            button(lang.say("Keep it"), controls.Cancel()),
        ),
    )


def cancelled(lang: Language) -> Screen:
    return screen(Accent.OVER, lang.say("The tournament is cancelled."))


def called_off(lang: Language, tournament: Tournament, user_ids: Sequence[int]) -> Screen:
    text = lang.say("{mention}, the tournament is cancelled.", mention=user_mentions(*user_ids))
    text = sentences(text, standings.why_it_ended(lang, tournament), _weekly_end(lang, tournament))
    return plain_message(text, entrant.next_week(lang, tournament), user_ids)


def round_begins(lang: Language, tournament: Tournament, user_ids: Sequence[int]) -> Screen:
    players = user_mentions(*user_ids)
    text = lang.say("Round {number} is dealt: {players}", number=tournament.round, players=players)
    if tournament.in_final:
        text = lang.say("The final is dealt: {players}", players=players)
    if (busy := tournament.busy_elsewhere) and tournament.round == 1:
        left_out = lang.say(
            "Left out, as they are in another tournament: {players}", players=user_mentions(*busy)
        )
        text = lines(text, small(left_out))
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
        titles, why = entrant.titles(lang, tournament), standings.why_it_ended(lang, tournament)
        more = lines(titles, why, prize, _weekly_end(lang, tournament))
    elif tournament.waits_for_a_press:
        more = lang.say(
            "The bot was away, so play is paused. It goes on when a player presses **My hand**, "
            "and is cancelled if nobody does within {duration}.",
            duration=lang.duration(AFTER_OUTAGE_SECONDS),
        )
    elif tournament.signing_up:
        more = lines(_weekly(lang, tournament), _sign_up(lang, tournament))
    elif tournament.stage is Stage.PLAYING:
        title = progress_of(lang, tournament)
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


def _weekly(lang: Language, tournament: Tournament) -> str | None:
    if tournament.weekly is None:
        return None
    holder = tournament.weekly.holder
    held = holder and lang.decorated(
        "🏆", lang.say("Holder: {name}", name=bold(plain(holder.name)))
    )
    return dots(lang.say("Every week"), held)


def _weekly_end(lang: Language, tournament: Tournament) -> str | None:
    if tournament.weekly and not tournament.next_id:
        return lang.say("It will not come round again.")
    if tournament.weekly and tournament.finish is Finish.TOO_FEW_CHECKED_IN:
        return lang.say("If that happens again next week, the weekly night stops.")
    return None


def _tables(lang: Language, tournament: Tournament, tables: Sequence[TableView]) -> Iterator[str]:
    names = standings.names_of(tournament)
    for number, table in enumerate(tables, 1):
        seated = [names.get(s.user_id or 0) or lang.say("Former player") for s in table.seats]
        line = lang.labelled(lang.say("Table {number}", number=number), _state(lang, table, seated))
        yield small(line) if table.ending else line


def _state(lang: Language, table: TableView, names: list[str]) -> str:
    if table.first_place is not None:
        if table.first_place_counts or table.seats[table.first_place].user_id is None:
            return lang.say("{name} came first", name=names[table.first_place])
        return lang.say("a stand-in came first")
    if table.ending or table.deal is None:
        return lang.say("called off")
    fewest = min(table.deal.counts)
    ahead = [name for name, count in zip(names, table.deal.counts, strict=True) if count == fewest]
    if len(ahead) == len(names):
        return lang.plural("all on {n} card", "all on {n} cards", fewest)
    if fewest == 1:
        return bold(lang.say("{name} is on one card", name=ahead[0]))
    return lang.plural("{name} is on {n} card", "{name} is on {n} cards", fewest, name=ahead[0])


def _buttons(lang: Language, tournament: Tournament) -> list[list[Component]]:
    second = (
        [button(lang.say("Standings"), controls.Standings(tournament.id))]
        if tournament.round
        else []
    )
    if tournament.over:
        return [[*entrant.next_week(lang, tournament), *second]]
    first = [button(lang.say("Leave"), controls.LeaveTournament(tournament.id))]
    has_drop_outs = len(tournament.remaining) < len(tournament.entrants)
    if tournament.stage is Stage.CHECK_IN:
        first.insert(0, _check_in(lang, tournament.id))
    elif tournament.takes_latecomers or (has_drop_outs and not tournament.has_finalists):
        first.insert(0, button(lang.say("Join"), controls.EnterTournament(tournament.id), GREEN))
    if tournament.stage is Stage.SIGN_UP:
        second.append(button(lang.say("Start"), controls.StartTournament(tournament.id), BLUE))
    if tournament.stage is Stage.PLAYING:
        second.insert(0, button(lang.say("Watch"), controls.Watch(tournament.id)))
    cancel = button(
        lang.say_as("call a tournament off", "Cancel"), controls.CancelTournament(tournament.id)
    )
    return [[*first, _my_hand(lang, tournament.id)], [*second, cancel]]


def _check_in(lang: Language, tournament_id: int) -> Component:
    return button(lang.say("Check in"), controls.CheckIn(tournament_id), GREEN)


def _my_hand(lang: Language, tournament_id: int) -> Component:
    return button(lang.say("My hand"), controls.TournamentHand(tournament_id), BLUE)
