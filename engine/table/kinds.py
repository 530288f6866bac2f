"""The kinds of table, and the traits in which they differ."""

from dataclasses import dataclass

DEAL_SECONDS = 8 * 60  # in a tournament


@dataclass(frozen=True, slots=True)
class Kind:
    name: str  # as it is stored
    has_owner: bool = False  # it is one person's: it follows them, and ends when they leave
    has_board: bool = False  # a public message, with a host and a rematch
    is_challenge: bool = False  # one named person is asked, and nobody else can join
    has_clock: bool = False  # a game without one expires instead
    has_hints: bool = False
    counts_best_score: bool = False
    # Others are waiting for such a deal. It is stopped after this much play, every turn is timed,
    # and the stand-ins play on even with nobody present.
    deal_seconds: int | None = None


SOLO = Kind("solo", has_owner=True, has_hints=True, counts_best_score=True)
DAILY = Kind("daily", has_owner=True)
SHARED = Kind("shared", has_board=True, has_clock=True)
CHALLENGE = Kind("challenge", has_board=True, has_clock=True, is_challenge=True)
TOURNAMENT = Kind("tournament", has_clock=True, deal_seconds=DEAL_SECONDS)

KINDS = {kind.name: kind for kind in (SOLO, DAILY, SHARED, CHALLENGE, TOURNAMENT)}
