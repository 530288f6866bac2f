"""The emojis: 52 faces, the joker, the back and four suits.

They are read at about 20 pixels, so a face is one big rank over one big pip, on white with a dark
edge for either theme. A pip's shape tells its suit without the colour.
"""

from functools import cache
from math import cos, sin, tau

from bot.art.canvas import Canvas, Point
from bot.screens.kit.faces import BACK, emoji_name
from engine import Card, Suit
from engine.cards import EVERY_CARD

_SIZE = 128
_EDGE, _PAPER, _BLUE = "#3b3f47", "#ffffff", "#4450d8"
_BLACK, _RED = "#15171c", "#d3122a"
_PURPLE, _GOLD = "#7a2fc4", "#e39b00"
_INK = {Suit.SPADES: _BLACK, Suit.HEARTS: _RED, Suit.DIAMONDS: _RED, Suit.CLUBS: _BLACK}

PICTURED: dict[str, Card | Suit | None] = {
    **{emoji_name(suit): suit for suit in Suit},
    BACK: None,
    **{emoji_name(card): card for card in EVERY_CARD},
}


@cache
def png(name: str) -> bytes:
    canvas = Canvas(_SIZE, _SIZE)
    pictured = PICTURED[name]
    if isinstance(pictured, Suit):
        canvas.disc((64, 64), 64, _EDGE)
        canvas.disc((64, 64), 60, _PAPER)
        _pip(canvas, pictured, (64, 64), 44)
        return canvas.png()

    canvas.panel((10, 0), (118, 127.6), 16, _EDGE)
    canvas.panel((13, 3), (115, 124.6), 13, _PAPER)
    if pictured is None:
        canvas.panel((20, 10), (108, 117.6), 8, _BLUE)
        for centre in ((64, 30), (64, 64), (64, 98), (40, 47), (88, 47), (40, 81), (88, 81)):
            canvas.disc(centre, 9, _PAPER)
    elif pictured.suit is None:
        _jester(canvas)
    else:
        canvas.text((64, 58), str(pictured.rank), 68, _INK[pictured.suit], "ms", bold=2.4)
        _pip(canvas, pictured.suit, (64, 93), 28)
    return canvas.png()


def _jester(canvas: Canvas) -> None:
    """A grin under a cap with three bells."""
    canvas.disc((64, 88), 30, _GOLD)
    canvas.shape([(36, 76), (35, 54), (23, 48), (40, 35), (58, 48), (70, 76)], _PURPLE)
    canvas.shape([(92, 76), (93, 54), (105, 48), (88, 35), (70, 48), (58, 76)], _PURPLE)
    canvas.shape([(50, 76), (51, 44), (64, 16), (77, 44), (78, 76)], _RED)
    for bell in ((24, 53), (64, 16), (104, 53)):
        canvas.disc(bell, 8, _GOLD)
    for eye in ((53, 86), (75, 86)):
        canvas.disc(eye, 4.5, _BLACK)
    canvas.shape([(47, 96), (81, 96), (74, 107), (64, 110), (54, 107)], _BLACK)


def _pip(canvas: Canvas, suit: Suit, centre: Point, radius: float) -> None:
    def placed(points: list[Point]) -> list[Point]:
        return [(centre[0] + x * radius, centre[1] + y * radius) for x, y in points]

    ink = _INK[suit]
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
