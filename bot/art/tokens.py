"""The small round things on the table: counts, the cards owed, a named suit and a seat's ring."""

from functools import cache, lru_cache

from PIL import Image

from bot.art.canvas import Canvas, Sprite, with_shadow
from bot.art.palette import BLACK, GOLD, PAPER, PURPLE, RED
from bot.art.pips import INK, pip
from engine import Rank, Suit

_NIGHT = "#27315c"


@lru_cache(maxsize=128)
def count(cards: int, radius: int) -> Sprite:
    """A last card gets a red burst."""
    canvas, middle = Canvas(3 * radius, 3 * radius), (1.5 * radius, 1.5 * radius)
    if cards == 1:
        canvas.star(middle, 10, 1.5 * radius, 1.15 * radius, PAPER)
        canvas.star(middle, 10, 1.33 * radius, radius, RED)
    else:
        canvas.disc(middle, radius, BLACK)
    size = radius * (1.55, 1.35, 0.95)[len(str(cards)) - 1]
    canvas.text(middle, str(cards), round(size), PAPER, bold=radius / 24)
    return canvas.sprite()


@cache
def own_wild(rank: Rank, radius: int) -> Sprite:
    """A little card, for the rank that is wild in one seat's hand."""
    width, height = round(1.5 * radius), 2 * radius
    canvas = Canvas(width, height)
    canvas.panel((0, 0), (width - 0.4, height - 0.4), 5, PAPER)
    canvas.panel((2, 2), (width - 2.4, height - 2.4), 4, PURPLE)
    canvas.text((width / 2, radius), str(rank), round(1.4 * radius), PAPER, bold=radius / 24)
    return canvas.sprite(-8)


@cache
def moon(radius: int) -> Sprite:
    canvas = Canvas(2 * radius, 2 * radius)
    canvas.disc((radius, radius), radius - 0.4, _NIGHT)
    canvas.disc((radius, radius), 0.68 * radius, GOLD)
    canvas.disc((1.3 * radius, 0.8 * radius), 0.56 * radius, _NIGHT)
    return canvas.sprite()


@lru_cache(maxsize=32)
def debt(cards: int) -> Sprite:
    canvas = Canvas(128, 128)
    canvas.star((64, 64), 14, 63, 51, GOLD)
    canvas.star((64, 64), 14, 56, 46, RED)
    canvas.text((62, 63), f"+{cards}", 58 if cards < 10 else 44, PAPER, bold=2)
    return with_shadow(canvas.sprite(8))


@cache
def named(suit: Suit) -> Sprite:
    canvas = Canvas(104, 104)
    canvas.disc((52, 52), 51, PAPER)
    canvas.disc((52, 52), 47, INK[suit])
    canvas.disc((52, 52), 43, PAPER)
    pip(canvas, suit, (52, 52), 30)
    return with_shadow(canvas.sprite())


@cache
def ring(radius: int, *, is_lit: bool) -> Sprite:
    """It goes behind a portrait of that radius. A lit one is broad and gold."""
    reach = radius + (8 if is_lit else 3)
    canvas = Canvas(2 * reach, 2 * reach)
    canvas.disc((reach, reach), reach - 0.4, GOLD if is_lit else PAPER)
    if is_lit:
        canvas.disc((reach, reach), radius + 2, PAPER)
    return with_shadow(canvas.sprite())


@cache
def spotlight(radius: int) -> Sprite:
    light = Image.new("RGBA", (2 * radius, 2 * radius), "#ffe680")
    # The gradient is 0 in its middle, and 181 at the middle of each edge.
    fade = Image.radial_gradient("L").point(lambda far: min(235, max(0, 181 - far) * 2.6))
    light.putalpha(fade.resize(light.size))
    return light
