"""The game of Crazy Eights, free of Discord, storage, clocks and global randomness."""

from engine.cards import Card, Rank, Suit
from engine.deal import Deal, IllegalMove
from engine.moves import Move
from engine.rules import DrawRule, Rules
from engine.view import View

__all__ = ["Card", "Deal", "DrawRule", "IllegalMove", "Move", "Rank", "Rules", "Suit", "View"]
