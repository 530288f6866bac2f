"""The four suits' symbols. A pip's shape tells its suit without the colour."""

from functools import cache
from math import cos, sin, tau

from bot.art.canvas import Canvas, Point
from bot.art.palette import BLACK, RED
from engine import Suit

INK = {Suit.SPADES: BLACK, Suit.HEARTS: RED, Suit.DIAMONDS: RED, Suit.CLUBS: BLACK}


def pip(canvas: Canvas, suit: Suit, centre: Point, radius: float) -> None:
    def placed(points: list[Point]) -> list[Point]:
        return [(centre[0] + x * radius, centre[1] + y * radius) for x, y in points]

    ink = INK[suit]
    if suit is Suit.DIAMONDS:
        canvas.shape(placed([(0, -1.05), (0.88, 0), (0, 1.05), (-0.88, 0)]), ink)
    elif suit is Suit.HEARTS:
        canvas.shape(placed(_heart()), ink)
    else:
        canvas.shape(placed([(0, -0.15), (0.12, 0.6), (0.42, 1), (-0.42, 1), (-0.12, 0.6)]), ink)
        if suit is Suit.SPADES:
            canvas.shape(placed([(x * 0.92, -y * 0.86 - 0.18) for x, y in _heart()]), ink)
        else:
            for leaf in placed([(0, -0.56), (-0.6, 0.22), (0.6, 0.22)]):
                canvas.disc(leaf, 0.44 * radius, ink)
            canvas.disc(centre, 0.26 * radius, ink)


@cache
def _heart() -> list[Point]:
    """The classic heart curve, scaled to reach about 1 in each direction."""
    angles = [tau * step / 80 for step in range(80)]
    return [
        (
            1.06 * sin(t) ** 3,
            -(13 * cos(t) - 5 * cos(2 * t) - 2 * cos(3 * t) - cos(4 * t) + 2.5) / 14.5,
        )
        for t in angles
    ]
