"""A table as one person, or an onlooker, may see it: all that a screen is given."""

from dataclasses import dataclass

from bot.tables.play import Moment, champion
from db.table import Award, Ending, Phase, Seat, Table
from engine import Rules, View
from engine.cards import Cards


@dataclass(frozen=True, slots=True)
class TableView:
    id: int
    channel_id: int
    solo: bool
    rules: Rules
    clock: int
    seats: tuple[Seat, ...]
    phase: Phase
    ending: Ending | None
    me: int | None
    number: int  # of the deal; 0 in the lobby
    deal: View | None
    hinted: bool
    deadline: float | None
    revealed: tuple[Cards, ...]  # every hand, once the deal is over
    champion: int | None
    awards: tuple[Award, ...]

    @property
    def moment(self) -> Moment:
        return Moment(self.number, self.deal.step if self.deal else 0)

    @property
    def practice(self) -> bool:
        return self.rules.is_practice(max(len(self.seats), 2))

    @property
    def at_stake(self) -> bool:
        """Whether a deal is running that can be lost."""
        return self.phase is Phase.PLAYING and not self.practice


def table_view(table: Table, user_id: int | None, deadline: float | None = None) -> TableView:
    log = table.log
    me = None if user_id is None else table.seat_of(user_id)
    return TableView(
        id=table.id,
        channel_id=table.channel_id,
        solo=table.solo,
        rules=table.rules,
        clock=table.clock,
        seats=table.seats,
        phase=table.phase,
        ending=table.ending,
        me=me,
        number=log.number if log else 0,
        deal=log.deal.view(me) if log else None,
        hinted=bool(log and log.hinted),
        deadline=deadline,
        revealed=log.deal.hands if log and log.deal.over else (),
        champion=champion(table) if table.ending is Ending.PLAYED_OUT else None,
        awards=table.awards,
    )
