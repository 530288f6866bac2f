"""The feats that a player can earn. Each is earned once in a record, and gives no points."""

from enum import Enum

from engine.ai import Level

LADDER_DEALS = 5  # The wins of a ladder's feat have to come within so many deals running.


class Feat(Enum):
    """The values are stored. Within each group the easiest comes first."""

    WILD_FINISH = "wild finish"
    PHOTO_FINISH = "photo finish"
    NO_DRAWS = "no draws"
    COMEBACK = "comeback"
    BIG_STACK = "big stack"
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"
    MASTER = "master"
    UNDER_PAR = "under par"
    DAYS_7 = "7 days"
    DAYS_30 = "30 days"
    DAYS_100 = "100 days"
    HAT_TRICK = "hat trick"
    TITLE = "title"
    MONTH = "month"

    @property
    def goal(self) -> int:
        """The number of wins or days that it takes."""
        return STREAKS.get(self, 3 if self in (*LADDER.values(), Feat.HAT_TRICK) else 1)


LADDER = {level: Feat(level.value) for level in Level}
STREAKS = {Feat.DAYS_7: 7, Feat.DAYS_30: 30, Feat.DAYS_100: 100}
ANNOUNCED = (Feat.MASTER, Feat.DAYS_30, Feat.DAYS_100)
