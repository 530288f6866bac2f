"""The emojis: 52 faces, the joker and four suits.

They are read at about 20 pixels, so a face is one big rank over one big pip, on white with a dark
edge for either theme.
"""

from functools import cache

from bot.art.canvas import Canvas
from bot.art.palette import AMBER, BLACK, EDGE, PAPER, PURPLE, RED
from bot.art.pips import INK, pip
from bot.screens.kit.faces import emoji_name
from engine import Card, Suit
from engine.cards import EVERY_CARD

_SIZE = 128

PICTURED: dict[str, Card | Suit] = {
    **{emoji_name(suit): suit for suit in Suit},
    **{emoji_name(card): card for card in EVERY_CARD},
}


@cache
def png(name: str) -> bytes:
    canvas = Canvas(_SIZE, _SIZE)
    pictured = PICTURED[name]
    if isinstance(pictured, Suit):
        canvas.disc((64, 64), 64, EDGE)
        canvas.disc((64, 64), 60, PAPER)
        pip(canvas, pictured, (64, 64), 44)
        return canvas.png()

    canvas.panel((10, 0), (118, 127.6), 16, EDGE)
    canvas.panel((13, 3), (115, 124.6), 13, PAPER)
    if pictured.suit is None:
        _jester(canvas)
    else:
        canvas.text((64, 58), str(pictured.rank), 68, INK[pictured.suit], "ms", bold=2.4)
        pip(canvas, pictured.suit, (64, 93), 28)
    return canvas.png()


def _jester(canvas: Canvas) -> None:
    """A grin under a cap with three bells."""
    canvas.disc((64, 88), 30, AMBER)
    canvas.shape([(36, 76), (35, 54), (23, 48), (40, 35), (58, 48), (70, 76)], PURPLE)
    canvas.shape([(92, 76), (93, 54), (105, 48), (88, 35), (70, 48), (58, 76)], PURPLE)
    canvas.shape([(50, 76), (51, 44), (64, 16), (77, 44), (78, 76)], RED)
    for bell in ((24, 53), (64, 16), (104, 53)):
        canvas.disc(bell, 8, AMBER)
    for eye in ((53, 86), (75, 86)):
        canvas.disc(eye, 4.5, BLACK)
    canvas.shape([(47, 96), (81, 96), (74, 107), (64, 110), (54, 107)], BLACK)
