"""The cards as they lie on the table: faces with big indexes, backs, fans and the stock."""

from functools import cache
from math import cos, radians, sin

from PIL import Image

from bot.art import courts
from bot.art.canvas import Canvas, Point, Sprite, with_shadow
from bot.art.palette import BLUE, GOLD, NAVY, PAPER, PURPLE
from bot.art.pips import INK, pip
from engine import Card, Rank, Suit
from engine.cards import EVERY_CARD

_WIDTH, _HEIGHT = 160, 220
_MIDDLE = _WIDTH / 2, _HEIGHT / 2
_TILTS = (-6, 3, -2, 7, -4, 5, 1)  # In degrees. Each card keeps its own, wherever it lies.
_RIM, _CREAM, _GILT = "#c9ccd6", "#fff4d6", "#e8c36a"

# A pip's place is in columns and rows from the middle. These pips are drawn in both halves.
_CORNERS: list[Point] = [(-1, -1), (1, -1)]
_HALVES: dict[int, list[Point]] = {
    **{count: [(0, -1)] for count in (2, 3)},
    **dict.fromkeys((4, 5, 6, 7), _CORNERS),
    8: [*_CORNERS, (0, -0.5)],
    9: [*_CORNERS, (-1, -0.34), (1, -0.34)],
    10: [*_CORNERS, (-1, -0.34), (1, -0.34), (0, -0.67)],
}
_SIDES: list[Point] = [(-1, 0), (1, 0)]
_UNPAIRED: dict[int, list[Point]] = {
    3: [(0, 0)],
    5: [(0, 0)],
    6: _SIDES,
    7: [*_SIDES, (0, -0.5)],
    8: _SIDES,
    9: [(0, 0)],
}
_COLUMN, _ROW = 19.5, 43

MOST_FANNED = 10


@cache
def face(card: Card) -> Sprite:
    canvas, (x, y) = _blank(_WIDTH, _HEIGHT, 14), _MIDDLE
    # A panel keeps the pips apart from the big ones in the corners.
    panel = (x - 37, y - 62), (x + 37, y + 62)
    if card.rank not in (None, Rank.ACE):
        canvas.panel(*panel, 12, _CREAM)
        canvas.frame(*panel, 12, 2, _GILT)
    for _ in range(2):
        _index(canvas, card)
        if card.suit is not None and card.rank in _HALVES:
            _pips(canvas, card.suit, card.rank, _HALVES[card.rank])
        canvas.turn_around()
    if card.suit is None or card.rank is None:
        courts.joker(canvas, _MIDDLE)
    elif card.rank is Rank.ACE:
        pip(canvas, card.suit, _MIDDLE, 42)
    elif card.rank > Rank.TEN:
        courts.court(canvas, card.rank, card.suit, _MIDDLE)
    else:
        _pips(canvas, card.suit, card.rank, _UNPAIRED.get(card.rank, []))
    return with_shadow(canvas.sprite(_TILTS[EVERY_CARD.index(card) % len(_TILTS)]))


@cache
def stock(layers: int) -> Sprite:
    """With no layers, it is the empty place where the stock lay."""
    width, height, step = 92, 128, 3
    if not layers:
        canvas = Canvas(width, height)
        canvas.frame((0, 0), (width - 1, height - 1), 10, 3, "#ffffff50")
        return canvas.sprite()
    top, rise = _back(width, height).sprite(), step * (layers - 1)
    pile = Image.new("RGBA", (width + rise, height + rise))
    for offset in range(rise, -1, -step):
        pile.alpha_composite(top, (offset, offset))
    return with_shadow(pile)


@cache
def fan(count: int, height: int) -> Sprite:
    """Backs of that height, spread upward around the middle of the sprite."""
    reach, spread = round(height * 1.35), min(19, 130 / max(count, 1))
    spread_out = Image.new("RGBA", (2 * reach, 2 * reach))
    back = _back(round(height * 0.7), height)
    for place in range(count):
        degrees = (place - (count - 1) / 2) * spread
        card, angle, lift = back.sprite(degrees), radians(degrees), height * 0.72
        x, y = (
            reach + lift * sin(angle) - card.width / 2,
            reach - lift * cos(angle) - card.height / 2,
        )
        spread_out.alpha_composite(card, (round(x), round(y)))
    return with_shadow(spread_out)


def _blank(width: int, height: int, radius: float) -> Canvas:
    canvas = Canvas(width, height)
    canvas.panel((0, 0), (width - 0.4, height - 0.4), radius, _RIM)
    canvas.panel((1, 1), (width - 1.4, height - 1.4), radius - 1, PAPER)
    return canvas


def _back(width: int, height: int) -> Canvas:
    """A lattice of diamonds, and on a big card a medallion with an eight."""
    edge, middle = width / 15, (width / 2, height / 2)
    canvas = _blank(width, height, width / 9)
    canvas.panel((edge, edge), (width - edge, height - edge), width / 16, NAVY)
    columns, rows = (4, 5) if width > 60 else (2, 3)
    across, down = (width - 3 * edge) / columns, (height - 3 * edge) / rows
    for column in range(columns):
        for row in range(rows):
            x, y = 1.5 * edge + (column + 0.5) * across, 1.5 * edge + (row + 0.5) * down
            sides = (x - across / 2, y), (x, y - down / 2), (x + across / 2, y), (x, y + down / 2)
            canvas.shape([*sides], BLUE)
    if width > 60:
        canvas.star(middle, 16, width * 0.36, width * 0.3, GOLD)
        canvas.disc(middle, width * 0.26, NAVY)
        canvas.text(middle, "8", round(width * 0.4), GOLD, bold=1.2)
    return canvas


def _index(canvas: Canvas, card: Card) -> None:
    if card.suit is None:
        canvas.star((26, 29), 5, 20, 9, PURPLE)
        return
    ink = INK[card.suit]
    if card.rank is Rank.TEN:  # Its figures stand closer together than the font's.
        canvas.text((13, 43), "1", 43, ink, "ms", bold=1.5)
        canvas.text((33, 43), "0", 43, ink, "ms", bold=1.5)
    else:
        canvas.text((25, 46), str(card.rank), 48, ink, "ms", bold=1.7)
    pip(canvas, card.suit, (22, 73), 15)


def _pips(canvas: Canvas, suit: Suit, rank: Rank, places: list[Point]) -> None:
    radius = 15.5 if rank <= Rank.THREE else 13 if rank <= Rank.SEVEN else 11
    for column, row in places:
        pip(canvas, suit, (_MIDDLE[0] + column * _COLUMN, _MIDDLE[1] + row * _ROW), radius)
