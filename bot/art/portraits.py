"""The round portrait of a player: an avatar, a computer's face, or a disc with an initial."""

from functools import cache, lru_cache
from io import BytesIO

from PIL import Image, ImageOps

from bot.art.canvas import Canvas, Sprite
from bot.art.palette import BLACK, GOLD, PAPER, RED
from bot.screens.kit.scenes import Face

AVATAR_SIZE = 128
_LARGEST_DOWNLOAD = 1024  # In pixels, each way. Anything bigger is not what was asked for.

_COLOURS = (
    *("#2f8fe0", "#d9412f", "#7f9e12", "#5b3fb5", "#c99700", "#6b7a90", "#0e8f84", "#8a5a2b"),
    *("#b02a5b", "#e0694f", "#ef6fb7", "#4f6bed", "#a24fd6", "#12a5c4", "#f07f1d", "#e5487a"),
)
_METAL, _SCREEN, _GLOW = "#e8ecf3", "#1d2433", "#6ff3ff"


def avatar_from(download: bytes) -> bytes | None:
    """A small JPEG to keep in memory, or None if the download is not a picture."""
    try:
        with Image.open(BytesIO(download), formats=("PNG", "WEBP", "JPEG")) as image:
            if max(image.size) > _LARGEST_DOWNLOAD:
                return None
            fitted = ImageOps.fit(image.convert("RGBA"), (AVATAR_SIZE, AVATAR_SIZE))
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    flat, file = Image.new("RGB", fitted.size, _METAL), BytesIO()
    flat.paste(fitted, mask=fitted)
    flat.save(file, "JPEG", quality=88)
    return file.getvalue()


def portrait(face: Face, avatar: bytes | None, radius: int, *, is_away: bool = False) -> Sprite:
    plain = face._replace(colour=face.colour % len(_COLOURS), user_id=None)
    return _portrait(plain, avatar, radius, is_away)


@lru_cache(maxsize=128)
def _portrait(face: Face, avatar: bytes | None, radius: int, is_away: bool) -> Sprite:
    square = Image.open(BytesIO(avatar)) if avatar else _drawn(face)
    square = square.resize((2 * radius, 2 * radius), Image.Resampling.BILINEAR)
    if is_away:
        square = ImageOps.colorize(square.convert("L"), "#1b2a24", "#8d9a94")
    square.putalpha(_circle(radius))
    return square


@cache
def _circle(radius: int) -> Image.Image:
    canvas = Canvas(2 * radius, 2 * radius)
    canvas.disc((radius, radius), radius - 0.4, PAPER)
    return canvas.sprite().getchannel("A")


@lru_cache(maxsize=48)
def _drawn(face: Face) -> Image.Image:
    canvas, colour = Canvas(160, 160), _COLOURS[face.colour]
    canvas.panel((0, 0), (160, 160), 0, colour)
    if face.is_computer:
        _robot(canvas, face.colour)
    elif face.initial:
        canvas.text((80, 80), face.initial, 100, PAPER, bold=3)
    else:
        canvas.disc((80, 62), 28, PAPER)
        canvas.disc((80, 150), 52, PAPER)
    return canvas.sprite().convert("RGB")


def _robot(canvas: Canvas, number: int) -> None:
    """Three heads and five pairs of eyes make fifteen faces, and each has its own colour too."""
    head, eyes = number % 3, number % 5
    for x in ((80,), (56, 104), ())[head]:
        canvas.line([(x, 44), (x + (x - 80) / 3, 22)], 6, _METAL)
        canvas.disc((x + (x - 80) / 3, 21), 9, GOLD)
    if head == 2:
        canvas.shape([(62, 46), (68, 20), (80, 32), (92, 20), (98, 46)], GOLD)
    canvas.panel((16, 74), (144, 104), 8, _SCREEN)
    canvas.panel((27, 40), (133, 136), (18, 34, 46)[head], _METAL)
    canvas.panel((38, 57), (122, 99), (12, 20, 21)[head], _SCREEN)
    if eyes == 0:
        for x in (61, 99):
            canvas.disc((x, 78), 12, _GLOW)
    elif eyes == 1:
        for x in (61, 99):
            canvas.arc((x, 85), 15, (190, 350), 7, _GLOW)
    elif eyes == 2:
        canvas.panel((48, 71), (112, 85), 7, "#ff5964")
    elif eyes == 3:
        canvas.disc((80, 78), 18, GOLD)
        canvas.disc((80, 78), 8, BLACK)
    else:
        canvas.panel((49, 67), (71, 89), 4, "#8dff7a")
        canvas.panel((88, 75), (112, 82), 3, "#8dff7a")
    if number % 2:
        for x in range(58, 100, 12):
            canvas.panel((x, 109), (x + 8, 123), 2, _SCREEN)
    else:
        canvas.arc((80, 98), 27, (40, 140), 7, RED if number % 4 else _SCREEN)
