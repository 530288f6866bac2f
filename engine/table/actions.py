"""Everything that can happen to a table, as values for `step.step`."""

from dataclasses import dataclass

from engine.ai import Level
from engine.cards import Suit
from engine.moves import Move
from engine.rules import Rules
from engine.table.costs import Terms
from engine.table.model import Ending, Moment, Person


@dataclass(frozen=True)
class ByPerson:
    """Any of these brings an away player back."""

    person: Person


@dataclass(frozen=True)
class Costly(ByPerson):
    """Is done only if `agreed` covers what it costs now. Otherwise the person is asked."""

    agreed: Terms | None


@dataclass(frozen=True)
class Arrive(ByPerson):
    """Notes only that the person is there. It follows each action that was refused."""


@dataclass(frozen=True)
class Look(ByPerson):
    """Asks to see the hand."""


@dataclass(frozen=True)
class Join(ByPerson):
    """Takes a seat in the lobby, waits for one in a running game, or takes back one's own.

    The person who was challenged accepts with it.
    """


@dataclass(frozen=True)
class OpenHostMenu(ByPerson):
    """Changes nothing, and is refused unless the person may set the lobby up."""


@dataclass(frozen=True)
class AddComputer(ByPerson):
    level: Level


@dataclass(frozen=True)
class Remove(ByPerson):
    whom: int | str  # a user id, or a computer's name


@dataclass(frozen=True)
class SetRules(ByPerson):
    rules: Rules


@dataclass(frozen=True)
class SetClock(ByPerson):
    turn_seconds: int


@dataclass(frozen=True)
class Start(ByPerson):
    pass


@dataclass(frozen=True)
class PlayCard(ByPerson):
    moment: Moment
    place: int  # in the hand
    named: Suit | None = None


@dataclass(frozen=True)
class MakeMove(ByPerson):
    """A draw or a pass."""

    moment: Moment
    move: Move


@dataclass(frozen=True)
class CallLastCard(ByPerson):
    moment: Moment


@dataclass(frozen=True)
class TakeHint(Costly):
    moment: Moment


@dataclass(frozen=True)
class PlayTheirTurn(ByPerson):
    """Has the stand-in play another person's turn, whose deadline the caller has seen pass."""

    overdue_turn: int | None


@dataclass(frozen=True)
class Ready(ByPerson):
    after_deal: int


@dataclass(frozen=True)
class Leave(Costly):
    pass


@dataclass(frozen=True)
class Resign(ByPerson):
    """Leaves a solo game, at the cost that the person was told at `moment`."""

    moment: Moment


@dataclass(frozen=True)
class Forget(ByPerson):
    """Leaves, and takes the person's id and name off the seat."""


@dataclass(frozen=True)
class FinishMatch(Costly):
    pass


@dataclass(frozen=True)
class EndTable(Costly):
    """The caller has checked that the person may. If they sit at the table, it is their loss."""

    ending: Ending = Ending.MODERATOR


@dataclass(frozen=True)
class CardsShown:
    """Discord has accepted the first screen with this person's cards on it."""

    user_id: int


@dataclass(frozen=True)
class Remind:
    """A third of a wait is gone. It changes nothing but the clock."""


@dataclass(frozen=True)
class TimeOut:
    """The stand-in plays the turn of the person whose time is up."""


@dataclass(frozen=True)
class DealAgain:
    """The pause between two deals of a match is over."""


@dataclass(frozen=True)
class CloseIdle:
    """Nobody has played for too long."""


@dataclass(frozen=True)
class CallOff:
    """Closes the game unrecorded, for a reason that is no one player's fault."""

    ending: Ending


Action = (
    Arrive
    | Look
    | Join
    | OpenHostMenu
    | AddComputer
    | Remove
    | SetRules
    | SetClock
    | Start
    | PlayCard
    | MakeMove
    | CallLastCard
    | TakeHint
    | PlayTheirTurn
    | Ready
    | Leave
    | Resign
    | Forget
    | FinishMatch
    | EndTable
    | CardsShown
    | Remind
    | TimeOut
    | DealAgain
    | CloseIdle
    | CallOff
)


# Anyone at the table may do these once its host is idle or away, and then hosts it.
ByHost = OpenHostMenu | AddComputer | Remove | SetRules | SetClock | Start | FinishMatch
