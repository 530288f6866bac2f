"""A result: the winner under a crown, beside the card that won."""

from collections.abc import Mapping
from functools import cache, lru_cache
from math import cos, sin, tau
from random import Random

from PIL import Image

from bot.art import cards, tokens
from bot.art.canvas import Canvas, Point, Sprite, put, with_shadow
from bot.art.felt import HEIGHT, WIDTH, felt
from bot.art.palette import AMBER, BLACK, GOLD, PAPER, RED
from bot.art.portraits import portrait
from bot.screens.kit.scenes import Face, WinScene

_RAYS = 14
_CONFETTI = (GOLD, PAPER, "#ff5d8f", "#5ad1ff", "#ff8a3d", "#b98bff")


def win(scene: WinScene, avatars: Mapping[int, bytes]) -> Image.Image:
    picture = _celebration().copy()
    radius, (x, y), card_x = (68, (140, 160), 365) if scene.score else (84, (250, 205), 490)
    put(picture, tokens.spotlight(2 * radius), (x, y))
    put(picture, cards.face(scene.card) if scene.card else _cup(), (card_x, 184))
    _person(picture, scene.winner, avatars, radius, (x, y), is_lit=True)
    put(picture, _crown(), (x - 20, y - radius - 26))
    if score := scene.score:
        _person(picture, score.rival, avatars, 56, (WIDTH - x, y + 8), is_lit=False)
        put(picture, _plate(score.winners, GOLD, BLACK), (x, 284))
        put(picture, _plate(score.rivals, BLACK, PAPER), (WIDTH - x, 284))
    return picture


def _person(
    picture: Image.Image,
    face: Face,
    avatars: Mapping[int, bytes],
    radius: int,
    at: Point,
    *,
    is_lit: bool,
) -> None:
    put(picture, tokens.ring(radius, is_lit=is_lit), at)
    put(picture, portrait(face, avatars.get(face.user_id or 0), radius), at)


@lru_cache(maxsize=32)
def _plate(wins: int, colour: str, ink: str) -> Sprite:
    width = 50 + 42 * len(str(wins))
    canvas = Canvas(width, 84)
    canvas.panel((0, 0), (width - 0.4, 83.6), 20, colour)
    canvas.text((width / 2, 42), str(wins), 70, ink, bold=2.2)
    return with_shadow(canvas.sprite())


@cache
def _celebration() -> Image.Image:
    """Rays and confetti, which fall in the same places every time."""
    rays, confetti, chance = Canvas(WIDTH, HEIGHT), Canvas(WIDTH, HEIGHT), Random(8)
    x, y = WIDTH / 2, HEIGHT / 2
    for ray in range(_RAYS):
        edges = (tau * ray / _RAYS, tau * (ray + 0.5) / _RAYS)
        rays.shape(
            [(x, y), *((x + WIDTH * cos(a), y + WIDTH * sin(a)) for a in edges)], "#fff3b01c"
        )
    for _ in range(80):
        x, y, angle = chance.uniform(0, WIDTH), chance.uniform(0, HEIGHT), chance.uniform(0, tau)
        length, colour = chance.uniform(9, 17), chance.choice(_CONFETTI)
        if chance.random() < 0.2:
            confetti.star((x, y), 4, length * 0.8, length * 0.25, GOLD)
        else:
            confetti.line([(x, y), (x + length * cos(angle), y + length * sin(angle))], 7, colour)
    picture = felt().copy()
    for layer in (rays, confetti):
        put(picture, layer.sprite(), (WIDTH / 2, HEIGHT / 2))
    return picture


@cache
def _crown() -> Sprite:
    canvas = Canvas(124, 84)
    canvas.shape([(18, 80), (8, 22), (38, 46), (62, 10), (86, 46), (116, 22), (106, 80)], GOLD)
    canvas.panel((16, 66), (108, 83), 5, AMBER)
    for tip in ((8, 22), (62, 9), (116, 22)):
        canvas.disc(tip, 8, PAPER)
    canvas.star((62, 49), 2, 13, 9, RED)
    return with_shadow(canvas.sprite(-12))


@cache
def _cup() -> Sprite:
    canvas = Canvas(190, 210)
    for x in (36, 154):
        canvas.arc((x, 56), 35, (0, 360), 11, AMBER)
    canvas.panel((83, 110), (107, 180), 4, AMBER)
    canvas.disc((95, 74), 58, GOLD)
    canvas.panel((37, 6), (153, 76), 4, GOLD)
    canvas.panel((29, 0), (161, 16), 7, AMBER)
    canvas.panel((58, 166), (132, 186), 7, GOLD)
    canvas.panel((42, 182), (148, 209), 7, "#6b3d17")
    canvas.star((95, 68), 5, 32, 14, PAPER)
    return with_shadow(canvas.sprite())
