"""A table as one person, or an onlooker, may see it. A screen is given nothing else."""

from typing import NamedTuple

from engine.cards import Cards
from engine.rules import Rules
from engine.table import scoring
from engine.table.kinds import Kind
from engine.table.model import (
    Award,
    DailyAward,
    DailyTry,
    Ending,
    InTournament,
    Moment,
    Phase,
    Rivalry,
    Seat,
    Table,
    Tally,
)
from engine.table.scoring import Uncounted
from engine.table.victories import victory_in
from engine.view import View


class TableView(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    kind: Kind
    rules: Rules
    turn_seconds: int
    seats: tuple[Seat, ...]
    phase: Phase
    ending: Ending | None
    practice: bool
    is_slow: bool
    belongs_to_chat: bool
    is_without_bot: bool
    challenged: Seat | None
    is_quiet: bool
    unseated: tuple[Seat, ...]
    tournament: InTournament | None
    daily: DailyTry | None
    me: int | None  # None for an onlooker
    is_waiting: bool  # the reader is a latecomer
    number: int  # of the deal; 0 in the lobby
    deal: View | None
    moment: Moment
    stand_in_turns: tuple[int, ...]  # places in the deal's history
    automatic_turns: tuple[int, ...]
    drew_automatically: bool  # The reader's turn has begun with a draw that was made for them.
    hinted: bool  # a hint has given up what is at stake
    hinted_earlier: bool  # in an earlier deal, which has given up the match
    deadline: float | None
    revealed: tuple[Cards, ...]  # every hand, once the deal is over
    first_place: int | None  # of a tournament's deal that was played out or stopped
    first_place_counts: bool  # not if it is a stand-in's
    champion: int | None
    uncounted_deal: Uncounted | None
    uncounted_match: Uncounted | None
    awards: tuple[Award, ...]
    match_bonus: int
    daily_award: DailyAward | None
    rivalry: Rivalry | None
    scorer: int | None  # The seat for which a closed game counts in the scores between people.
    tonight: tuple[Tally, ...]

    @property
    def waits_for_people(self) -> bool:
        """Whether no computer would move while the reader is gone, since nobody else is here."""
        others_here = any(seat.here for number, seat in enumerate(self.seats) if number != self.me)
        return not (others_here or self.kind.deal_seconds)


def table_view(table: Table, user_id: int | None, deadline: float | None = None) -> TableView:
    log = table.log
    me = None if user_id is None else table.seat_of(user_id)
    deal = log.deal.view(me) if log else None
    first = scoring.first_place(table)
    return TableView(
        id=table.id,
        guild_id=table.guild_id,
        channel_id=table.channel_id,
        kind=table.kind,
        rules=table.rules,
        turn_seconds=table.turn_seconds,
        seats=table.seats,
        phase=table.phase,
        ending=table.ending,
        practice=table.practice,
        is_slow=table.is_slow,
        belongs_to_chat=table.belongs_to_chat,
        is_without_bot=table.is_without_bot,
        challenged=table.challenged,
        is_quiet=table.is_quiet,
        unseated=table.unseated,
        tournament=table.tournament,
        daily=table.daily,
        me=me,
        is_waiting=any(seat.user_id == user_id for seat in table.waiting),
        number=table.deal_number,
        deal=deal,
        moment=table.moment_in(deal) if deal else Moment(0, 0),
        stand_in_turns=log.stand_in_turns if log else (),
        automatic_turns=log.automatic_turns if log else (),
        drew_automatically=bool(log and deal and deal.deciding and log.last_move_was_automatic),
        hinted=bool(log and (log.hinted or (table.hinted_earlier and table.rules.countdown))),
        hinted_earlier=table.hinted_earlier,
        deadline=deadline,
        revealed=log.deal.hands if log and (log.deal.over or first is not None) else (),
        first_place=first,
        first_place_counts=first is not None and scoring.played_in_person(table, first),
        champion=scoring.champion(table),
        uncounted_deal=scoring.uncounted_deal(table),
        uncounted_match=scoring.uncounted_match(table),
        awards=table.awards,
        match_bonus=scoring.match_bonus(table),
        daily_award=table.daily_award,
        rivalry=table.rivalry,
        scorer=victory.winner if (victory := victory_in(table)) else None,
        tonight=table.tonight,
    )
