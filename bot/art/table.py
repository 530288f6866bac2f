"""A deal in play. The seats form a horseshoe around the stock and the discards."""

from collections.abc import Mapping
from functools import cache
from math import atan2, cos, dist, radians, sin
from typing import NamedTuple

from PIL import Image

from bot.art import cards, tokens
from bot.art.canvas import Canvas, Point, put
from bot.art.felt import HEIGHT, WIDTH, felt
from bot.art.portraits import portrait
from bot.screens.kit.scenes import Sitter, TableScene

_TOP_CARD_X, _STOCK_X, _TOKEN_X = 390, 208, 532
_UNDER_BY = 24  # How far each discard shows from under the next.
_CARDS_A_LAYER, _MOST_LAYERS = 9, 4
_NARROW = 280  # The height for two seats, which need no row above the pile.
_CHALK = "#ffffff66"


class _Size(NamedTuple):
    portrait: int  # A radius.
    fan: int  # The height of a card.
    badge: int  # A radius.


def table(scene: TableScene, avatars: Mapping[int, bytes]) -> Image.Image:
    seats = len(scene.seats)
    picture = (_narrow_cloth() if seats == 2 else _cloth(scene.direction)).copy()
    size, places = _size(seats), _places(seats)
    put(picture, tokens.spotlight(round(size.fan * 1.75)), places[scene.turn])
    _pile(picture, scene, y=_NARROW / 2 if seats == 2 else 238)
    for sitter, at in zip(scene.seats, places, strict=True):
        put(picture, cards.fan(min(sitter.cards, cards.MOST_FANNED), size.fan), at)
    for number, (sitter, at) in enumerate(zip(scene.seats, places, strict=True)):
        put(picture, tokens.ring(size.portrait, is_lit=number == scene.turn), at)
        avatar = avatars.get(sitter.face.user_id or 0)
        put(picture, portrait(sitter.face, avatar, size.portrait, is_away=sitter.is_away), at)
    for sitter, at in zip(scene.seats, places, strict=True):
        _marks(picture, sitter, at, size)
    return picture


def _pile(picture: Image.Image, scene: TableScene, y: float) -> None:
    layers = min(-(-scene.stock // _CARDS_A_LAYER), _MOST_LAYERS)
    put(picture, cards.stock(layers), (_STOCK_X, y + 12))
    for depth, card in zip(range(len(scene.discards) - 1, -1, -1), scene.discards, strict=True):
        put(picture, cards.face(card), (_TOP_CARD_X - depth * _UNDER_BY, y + depth * 2))
    shown = [tokens.debt(scene.debt)] if scene.debt else []
    shown += [] if scene.named is None else [tokens.named(scene.named)]
    for place, token in enumerate(shown):
        put(picture, token, (_TOKEN_X - 8 * len(shown), y + 108 * (place - (len(shown) - 1) / 2)))


def _marks(picture: Image.Image, sitter: Sitter, at: Point, size: _Size) -> None:
    (x, y), away = at, size.portrait * 0.95
    put(picture, tokens.count(sitter.cards, size.badge), (x + away, y + away * 0.8))
    if sitter.wild:
        put(picture, tokens.own_wild(sitter.wild, size.badge), (x - away, y + away * 0.8))
    if sitter.is_away:
        put(picture, tokens.moon(size.badge - 3), (x - away, y - away * 0.6))


def _size(seats: int) -> _Size:
    if seats == 2:
        return _Size(42, 60, 25)
    return (
        _Size(33, 50, 21) if seats <= 7 else _Size(28, 40, 19) if seats <= 11 else _Size(22, 30, 17)
    )


@cache
def _places(seats: int) -> list[Point]:
    """Evenly spaced along the left, the top and the right edge."""
    size = _size(seats)
    side, top, corner = size.fan * 1.1 + 16, size.fan * 1.3 + 6, 40
    bottom = {2: _NARROW / 2 + 18, 3: 240, 4: 270}.get(seats, HEIGHT - size.portrait - 22)
    left: list[Point] = [(side, bottom), (side, top + corner), (side + corner, top)]
    path = [*left, *((WIDTH - x, y) for x, y in reversed(left))]
    length = sum(map(dist, path, path[1:]))
    return [_along(path, length * number / (seats - 1)) for number in range(seats)]


def _along(path: list[Point], distance: float) -> Point:
    start, end, *rest = path
    if rest and distance > dist(start, end):
        return _along(path[1:], distance - dist(start, end))
    share = distance / dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@cache
def _narrow_cloth() -> Image.Image:
    return felt().resize((WIDTH, _NARROW))


@cache
def _cloth(direction: int) -> Image.Image:
    """The felt, with arrows in the direction of play."""
    canvas, cloth = Canvas(WIDTH, HEIGHT), felt().copy()
    for angles in (range(204, 236), range(304, 336)):
        arc = [(360 + 222 * cos(radians(a)), 204 + 90 * sin(radians(a))) for a in angles]
        _arrow(canvas, arc[::direction])
    put(cloth, canvas.sprite(), (WIDTH / 2, HEIGHT / 2))
    return cloth


def _arrow(canvas: Canvas, points: list[Point]) -> None:
    (x, y), (before_x, before_y) = points[-1], points[-4]
    heading = atan2(y - before_y, x - before_x)
    canvas.line(points, 9, _CHALK)
    head = [(x + 18 * cos(heading + turn), y + 18 * sin(heading + turn)) for turn in (0, 2, -2)]
    canvas.shape(head, _CHALK)
