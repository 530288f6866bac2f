"""The kinds of table. Code asks for one of these traits, never for the kind by name."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Kind:
    name: str  # as it is stored
    has_board: bool  # a public message in one channel; a game without one follows its player
    has_clock: bool  # a game without one expires after `play.EXPIRES_AFTER_SECONDS` instead
    has_hints: bool
    has_stand_ins: bool  # without them, leaving resigns the game
    has_feats: bool  # a win can be a best result or a milestone


SOLO = Kind(
    "solo", has_board=False, has_clock=False, has_hints=True, has_stand_ins=False, has_feats=True
)
SHARED = Kind(
    "shared", has_board=True, has_clock=True, has_hints=False, has_stand_ins=True, has_feats=False
)

KINDS = {kind.name: kind for kind in (SOLO, SHARED)}
