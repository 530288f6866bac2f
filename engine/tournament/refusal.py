"""What the rules of a tournament forbid."""

from enum import Enum, auto


class TournamentReason(Enum):
    NO_MATCHES_IN_TOURNAMENTS = auto()
    TOO_FEW_FOR_A_TOURNAMENT = auto()
    TOURNAMENT_FULL = auto()
    TOURNAMENT_OVER = auto()
    ONLY_THE_FINAL_IS_LEFT = auto()
    NOT_ENTERED = auto()
    NOT_ORGANISER = auto()
    FINAL_IS_DEALT = auto()
    ORGANISER_IS_ACTIVE = auto()
    STARTS_BY_ITSELF = auto()
    TOO_MANY_SCHEDULED = auto()
    OWN_SLOTS_ARE_USED = auto()
    FINAL_IS_FULL = auto()
