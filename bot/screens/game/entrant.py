"""What a tournament tells one person: their place, and what happens next for them."""

from bot.screens.game import standings
from bot.screens.kit import controls
from bot.screens.kit.language import Language, phrase
from bot.screens.kit.layout import (
    BLUE,
    GREEN,
    RED,
    Accent,
    Component,
    Screen,
    button,
    confirming,
    screen,
)
from bot.screens.kit.markup import bold, date_and_time, dots, heading, lines, sentences, small
from bot.screens.records import feats
from engine.feats import Feat
from engine.table.kinds import DEAL_SECONDS
from engine.table.log import Turns
from engine.table.model import Ending
from engine.table.view import TableView
from engine.tournament.model import CHECK_IN_SECONDS, FINALISTS, Absence, Entrant, Stage, Tournament
from engine.tournament.rounds import SMALLEST_TABLE, title_points

_ABSENCES = {
    Absence.NO_SHOW: phrase("You missed the check-in, so it started without you."),
    Absence.ELSEWHERE: phrase("You were left out, since you were playing in another tournament."),
}


def progress(lang: Language, table: TableView, tournament: Tournament) -> str:
    """For a hand at one of its tables."""
    entrant = tournament.entrant(None if table.me is None else table.seats[table.me].user_id)
    if entrant is None:
        return ""
    if table.ending is Ending.CANCELLED:  # which the hand says itself
        return standings.why_it_ended(lang, tournament)
    if table.ending:
        return lines(_missed(lang, table, tournament), _how_it_stands(lang, tournament, entrant))
    place = _place(lang, tournament, entrant)
    if tournament.in_final:
        place = lang.say("You are in the final")
    return lines(
        lang.say("You are out of the tournament unless you come back.")
        if entrant.dropped
        else None,
        small(dots(place, deal_limit(lang))),
    )


def entry(lang: Language, tournament: Tournament, user_id: int) -> Screen:
    """For someone who has no deal to play just now."""
    entrant = tournament.entrant(user_id)
    if entrant:
        text = _how_it_stands(lang, tournament, entrant)
    elif tournament.over:
        text = _end(lang, tournament)
    elif tournament.organiser_id == user_id and tournament.signing_up and tournament.starts_at:
        text = lang.say(
            "It is set for {time}. Press **Join** to play in it yourself.",
            time=date_and_time(tournament.starts_at),
        )
    else:
        text = lang.say("You are not in this tournament.")
    why = dict(tournament.left_out).get(user_id)
    accent = Accent.OVER if tournament.over else Accent.WAIT
    return screen(
        Accent.WON if tournament.champion_id == user_id else accent,
        lines(why and bold(lang.say(_ABSENCES[why])), text),
        buttons(lang, tournament, user_id),
        small(dots(lang.say("Tournament"), lang.say("Every week") if tournament.weekly else None)),
    )


def ask_to_leave(lang: Language, tournament: Tournament, user_id: int, asked_at: int) -> Screen:
    if tournament.stage is Stage.SIGN_UP and len(tournament.entrants) == 1:
        cost = lang.say("You are the only one in it, so it is cancelled.")
    elif tournament.signing_up:
        cost = lang.say("You give up your seat, and it costs nothing.")
    elif tournament.without(user_id).has_finalists:
        is_finalist = not tournament.in_final and user_id in tournament.still_playing
        cost = lang.say("You give up your seat in the final.") if is_finalist else ""
    else:
        cost = lang.say("You are then out of the tournament until you join it again.")
    return screen(
        Accent.ALERT,
        lines(heading(lang.say("Leave the tournament?")), cost),
        *confirming(
            button(
                lang.say("Leave"), controls.ConfirmLeaveTournament(tournament.id, asked_at), RED
            ),
            button(lang.say("Stay"), controls.TournamentHand(tournament.id)),
        ),
    )


def deal_limit(lang: Language) -> str:
    return lang.say("A deal is stopped after {duration}", duration=lang.duration(DEAL_SECONDS))


def prize(lang: Language, tournament: Tournament) -> str:
    if (points := title_points(tournament)) is not None:
        earned = lang.plural("+{n} point for the title", "+{n} points for the title", points)
        return lines(bold(earned), feats.news(lang, [Feat.TITLE] * tournament.brought_feat))
    return lang.say("The title is not recorded: it was practice, or a stand-in played most of it.")


def titles(lang: Language, tournament: Tournament) -> str | None:
    """How often the champion has won."""
    if not (tournament.champion_id and tournament.titles):
        return None
    if tournament.weekly:
        return lang.say(
            "That is title number {number} on this game night.", number=tournament.titles
        )
    return lang.say("That is title number {number} in this server.", number=tournament.titles)


def next_week(lang: Language, tournament: Tournament) -> list[Component]:
    if tournament.next_id is None:
        return []
    return [
        button(lang.say("Join next week's"), controls.EnterTournament(tournament.next_id), GREEN)
    ]


def _missed(lang: Language, table: TableView, tournament: Tournament) -> str | None:
    """Why the standings do not have the value of the hand."""
    assert table.deal and table.me is not None
    own = [
        n in table.stand_in_turns for n, t in enumerate(table.deal.history) if t.seat == table.me
    ]
    is_counted = table.first_place is not None and not (tournament.over or tournament.in_final)
    if Turns(len(own), sum(own)).mostly_own or table.seats[table.me].excused or not is_counted:
        return None
    return lang.say("A stand-in played most of your turns, so you get the round's highest value.")


def _how_it_stands(lang: Language, tournament: Tournament, entrant: Entrant) -> str:
    if tournament.champion_id == entrant.user_id:
        title = heading(lang.decorated("🏆", lang.say("You are the champion")))
        return lines(
            title,
            titles(lang, tournament),
            standings.why_it_ended(lang, tournament),
            prize(lang, tournament),
        )
    what_next = _end(lang, tournament) if tournament.over else _next(lang, tournament, entrant)
    return lines(bold(_place(lang, tournament, entrant)), what_next)


def _place(lang: Language, tournament: Tournament, entrant: Entrant) -> str:
    if not tournament.has_standings:
        return ""
    gaps = {"place": tournament.standings.index(entrant) + 1, "people": len(tournament.entrants)}
    if tournament.stage is Stage.PLAYING and not tournament.in_final:
        return lang.say("Place {place} of {people} before this round", **gaps)
    return lang.say("Place {place} of {people} in the tournament", **gaps)


def _end(lang: Language, tournament: Tournament) -> str:
    return lines(standings.ending(lang, tournament), standings.why_it_ended(lang, tournament))


def _next(lang: Language, tournament: Tournament, entrant: Entrant) -> str:
    remaining = tournament.remaining
    if tournament.signing_up:
        return _before_the_start(lang, tournament, entrant)
    if tournament.in_final and entrant.is_in_round(tournament.round):
        return lang.say("You are in the final")
    if tournament.in_final:
        return lang.say("The final is being played, and you have no seat in it.")
    if entrant.dropped and tournament.has_finalists:
        return lang.say("You are out of the tournament, so you have no seat in the final.")
    if entrant.dropped:
        return lang.say("You are out of the tournament until you join it again.")
    if len(remaining) < SMALLEST_TABLE:
        return lang.say("Unless others come back, the standings decide.")
    if tournament.round < tournament.rounds:
        is_missing = tournament.round and not entrant.is_in_round(tournament.round)
        return sentences(
            lang.say("You will be mentioned for round {number}.", number=tournament.round + 1),
            lang.say("A missed round counts as its highest value.") if is_missing else None,
        )
    if tournament.stage is Stage.PLAYING:
        return lang.say("When all tables have finished, the top four go to the final.")
    if entrant in remaining[:FINALISTS]:
        return lang.say("You are in the final")
    return lang.say("You have not reached the final.")


def _before_the_start(lang: Language, tournament: Tournament, entrant: Entrant) -> str:
    if tournament.starts_at is None and entrant.user_id == tournament.organiser_id:
        return sentences(
            lang.say("You are in, and the organiser."),
            lang.say("Press **Start** when everyone is in."),
        )
    if tournament.starts_at is None:
        return lang.say("You are in. You will be mentioned when the first round is dealt.")
    start = date_and_time(tournament.starts_at)
    if tournament.stage is Stage.SCHEDULED:
        return lang.say(
            "You are in for {time}. You will be mentioned to check in {duration} before.",
            time=start,
            duration=lang.duration(CHECK_IN_SECONDS),
        )
    if entrant.checked_in:
        return lang.say("You have checked in for {time}.", time=start)
    return lang.say("Check in by {time} to play.", time=start)


def buttons(lang: Language, tournament: Tournament, user_id: int | None) -> list[Component]:
    entrant = tournament.entrant(user_id)
    if tournament.stage is Stage.CHECK_IN and not (entrant and entrant.checked_in):
        return [button(lang.say("Check in"), controls.CheckIn(tournament.id), GREEN)]
    if tournament.stage is Stage.SIGN_UP and entrant and entrant.user_id == tournament.organiser_id:
        return [button(lang.say("Start"), controls.StartTournament(tournament.id), BLUE)]
    may_come_back = (
        entrant and entrant.dropped and not (tournament.over or tournament.has_finalists)
    )
    row = next_week(lang, tournament)
    if may_come_back or (entrant is None and tournament.takes_latecomers):
        row.append(button(lang.say("Join"), controls.EnterTournament(tournament.id), GREEN))
    if tournament.stage is Stage.PLAYING:
        row.append(button(lang.say("Watch"), controls.Watch(tournament.id), BLUE))
    if tournament.round:
        row.append(button(lang.say("Standings"), controls.Standings(tournament.id)))
    return row
