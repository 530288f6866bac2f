"""The portraits on the jack, the queen, the king and the joker."""

from bot.art.canvas import Canvas, Point
from bot.art.palette import AMBER, BLACK, BLUE, GOLD, NAVY, PAPER, PURPLE, RED
from bot.art.pips import INK, pip
from engine import Rank, Suit

_SKIN, _BLUSH, _BROWN, _SILVER = "#ffd9b0", "#ff9d8f", "#7a431d", "#d9dde6"


class _Portrait:
    """Draws in measures from the middle of a card."""

    def __init__(self, canvas: Canvas, middle: Point) -> None:
        self.canvas = canvas
        self._middle = middle

    def at(self, x: float, y: float) -> Point:
        return self._middle[0] + x, self._middle[1] + y

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self.canvas.disc(self.at(x, y), radius, colour)

    def pair(self, x: float, y: float, radius: float, colour: str) -> None:
        self.disc(-x, y, radius, colour)
        self.disc(x, y, radius, colour)

    def shape(self, colour: str, *points: Point) -> None:
        self.canvas.shape([self.at(*point) for point in points], colour)

    def mirrored(self, colour: str, *right_half: Point) -> None:
        self.shape(colour, *right_half, *((-x, y) for x, y in reversed(right_half)))

    def head(self) -> None:
        self.disc(0, -6, 22, _SKIN)
        self.pair(8.5, -8, 2.8, BLACK)
        self.pair(14, 1, 4, _BLUSH)

    def smile(self, colour: str, y: float = 0) -> None:
        self.canvas.arc(self.at(0, y), 8.5, (30, 150), 2.6, colour)


def court(canvas: Canvas, rank: Rank, suit: Suit, middle: Point) -> None:
    portrait, robe = _Portrait(canvas, middle), RED if INK[suit] == RED else NAVY
    if rank is Rank.QUEEN:
        canvas.panel(portrait.at(-28, -30), portrait.at(28, 34), 20, AMBER)
    canvas.panel(portrait.at(-35, 18), portrait.at(35, 60), 11, robe)
    portrait.mirrored(GOLD, (0, 30), (14, 16), (24, 18), (9, 40), (9, 60), (0, 60))
    {Rank.JACK: _jack, Rank.QUEEN: _queen, Rank.KING: _king}[rank](portrait, robe)
    portrait.disc(0, 45, 12, PAPER)
    pip(canvas, suit, portrait.at(0, 45), 8)


def _king(portrait: _Portrait, robe: str) -> None:
    portrait.pair(20, -6, 9, _SILVER)
    portrait.head()
    portrait.mirrored(_SILVER, (0, 1), (9, -1), (22, 3), (19, 17), (10, 27), (0, 33))
    portrait.smile(BLACK, y=3)
    portrait.mirrored(GOLD, (0, -54), (11, -36), (26, -50), (22, -20), (0, -20))
    portrait.mirrored(AMBER, (0, -26), (23, -26), (22, -19), (0, -19))
    portrait.disc(0, -34, 4.5, robe)
    portrait.pair(26, -50, 3.5, robe)


def _queen(portrait: _Portrait, robe: str) -> None:
    portrait.head()
    portrait.mirrored(AMBER, (0, -30), (17, -26), (24, -6), (14, -17), (0, -22))
    portrait.smile(RED)
    portrait.mirrored(GOLD, (0, -50), (7, -37), (19, -44), (17, -26), (0, -29))
    portrait.disc(0, -50, 4, robe)
    portrait.pair(19, -44, 3.5, robe)
    portrait.pair(23, 6, 3.2, PAPER)


def _jack(portrait: _Portrait, robe: str) -> None:
    portrait.pair(19, -9, 9, _BROWN)
    portrait.pair(20, 3, 7, _BROWN)
    portrait.head()
    portrait.smile(BLACK)
    portrait.shape(GOLD, (6, -32), (12, -48), (31, -56), (27, -41), (15, -29))
    portrait.shape(robe, (-29, -22), (-24, -36), (-4, -43), (18, -37), (25, -20), (0, -21))
    portrait.shape(GOLD, (-26, -23), (24, -25), (24, -19), (-24, -17))


def joker(canvas: Canvas, middle: Point) -> None:
    portrait = _Portrait(canvas, (middle[0], middle[1] + 14))
    portrait.mirrored(PURPLE, (0, 8), (24, 8), (46, 34), (22, 30), (20, 54), (0, 34))
    portrait.mirrored(RED, (0, 10), (14, 14), (0, 62))
    portrait.disc(0, -4, 29, _SKIN)
    portrait.pair(11, -8, 3.6, BLACK)
    portrait.pair(20, 2, 5, _BLUSH)
    portrait.mirrored(BLACK, (0, 5), (15, 3), (9, 15), (0, 18))
    portrait.disc(0, 0, 4.5, RED)
    for side, colour in ((-1, PURPLE), (1, BLUE)):
        horn = (28, -17), (32, -38), (54, -34), (42, -58), (16, -52), (0, -20)
        portrait.shape(colour, *((side * x, y) for x, y in horn))
    portrait.mirrored(RED, (0, -84), (14, -50), (13, -19), (0, -20))
    portrait.mirrored(GOLD, (0, -26), (29, -23), (29, -15), (0, -18))
    for x, y in ((54, -31), (0, -84), (46, 34), (20, 54), (0, 62)):
        portrait.pair(x, y, 6, GOLD)
