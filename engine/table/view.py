"""A table as one person, or an onlooker, may see it. A screen is given nothing else."""

from dataclasses import dataclass

from engine.cards import Cards
from engine.rules import Rules
from engine.table import scoring
from engine.table.kinds import Kind
from engine.table.model import Award, Ending, Moment, Phase, Seat, Table
from engine.table.scoring import Uncounted
from engine.view import View


@dataclass(frozen=True, slots=True)
class TableView:
    id: int
    channel_id: int
    kind: Kind
    rules: Rules
    turn_seconds: int
    seats: tuple[Seat, ...]
    phase: Phase
    ending: Ending | None
    practice: bool
    me: int | None  # None for an onlooker
    number: int  # of the deal; 0 in the lobby
    deal: View | None
    stand_in_turns: tuple[int, ...]  # places in the deal's history
    hinted: bool  # a hint has given up what is at stake
    deadline: float | None
    revealed: tuple[Cards, ...]  # every hand, once the deal is over
    champion: int | None
    uncounted_deal: Uncounted | None
    uncounted_match: Uncounted | None
    awards: tuple[Award, ...]
    changed_at: float

    @property
    def moment(self) -> Moment:
        return Moment(self.number, self.deal.step if self.deal else 0)


def table_view(table: Table, user_id: int | None, deadline: float | None = None) -> TableView:
    log = table.log
    me = None if user_id is None else table.seat_of(user_id)
    return TableView(
        id=table.id,
        channel_id=table.channel_id,
        kind=table.kind,
        rules=table.rules,
        turn_seconds=table.turn_seconds,
        seats=table.seats,
        phase=table.phase,
        ending=table.ending,
        practice=table.practice,
        me=me,
        number=table.deal_number,
        deal=log.deal.view(me) if log else None,
        stand_in_turns=log.stand_in_turns if log else (),
        hinted=bool(log and (log.hinted or (table.hinted_earlier and table.rules.countdown))),
        deadline=deadline,
        revealed=log.deal.hands if log and log.deal.over else (),
        champion=scoring.champion(table),
        uncounted_deal=scoring.uncounted_deal(table),
        uncounted_match=scoring.uncounted_match(table),
        awards=table.awards,
        changed_at=table.active_at,
    )
