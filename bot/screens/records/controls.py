"""The buttons of the leaderboards and of the daily deal."""

from bot.screens.kit.controls import InGame
from bot.screens.kit.ids import Control
from db.record.rankings import CURRENT_SEASON, Measure
from db.record.totals import Period

TODAY, YESTERDAY = 0, 1  # in place of a day: counted back from when the control is pressed


class PlayDaily(Control, name="daily"):
    pass


class PlayPostedDaily(Control, name="daily_of"):
    """On a public message, which stays in its channel when its day is over."""

    day: int


class ShareDaily(InGame, name="share"):
    pass


class ReviewDaily(Control, name="review_daily"):
    day: int


class AllFeats(Control, name="feats"):
    user: str  # An id, which has more digits than a number here may have.


class PickBoard(Control, name="pick_board"):
    """A menu, each of whose values is the id of a `Leaderboard`."""

    row: int


class Leaderboard(Control, name="ranking"):
    measure: Measure
    period: Period = Period.ALL
    season: int = CURRENT_SEASON
    page: int = 0
    tag: str = ""  # keeps apart buttons that lead to the same page; empty if on no leaderboard
    day: int = TODAY  # or `YESTERDAY`, or a day's number
