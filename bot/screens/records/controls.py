"""The buttons of the leaderboards and of the daily deal."""

from bot.screens.kit.controls import InGame
from bot.screens.kit.ids import Control
from db.record.rankings import Board
from db.record.totals import Period

TODAY, YESTERDAY = 0, 1  # in place of a day: counted back from when the control is pressed


class PlayDaily(Control, name="daily"):
    pass


class ShareDaily(InGame, name="share"):
    pass


class ReviewDaily(Control, name="review_daily"):
    day: int


class DailyRanking(Control, name="daily_ranking"):
    day: int  # or `TODAY` or `YESTERDAY`
    page: int
    tag: str  # as in `Ranking`


class Ranking(Control, name="ranking"):
    board: Board
    period: Period
    season: int
    page: int
    tag: str  # keeps apart buttons that lead to the same page; empty if it is on no leaderboard
