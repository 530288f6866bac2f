"""The game of Crazy Eights, free of Discord, storage, clocks and global randomness."""

from engine.cards import JOKER, Card, Rank, Suit
from engine.contradiction import Cause, Contradiction
from engine.deal import Deal, IllegalMove
from engine.moves import Move
from engine.powers import Power
from engine.rules import DrawRule, Rules, RuleSet, StackRule
from engine.view import View

__all__ = [
    "JOKER",
    "Card",
    "Cause",
    "Contradiction",
    "Deal",
    "DrawRule",
    "IllegalMove",
    "Move",
    "Power",
    "Rank",
    "RuleSet",
    "Rules",
    "StackRule",
    "Suit",
    "View",
]
