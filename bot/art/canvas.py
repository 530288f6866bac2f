"""Pillow draws jagged shapes, so everything is drawn large and scaled down."""

from functools import cache
from io import BytesIO
from math import cos, pi, sin

from PIL import Image, ImageDraw, ImageFilter, ImageFont

Point = tuple[float, float]
Sprite = Image.Image  # It has transparent surroundings, and is cached, so it is never changed.

_SCALE = 3
_SHADOW_BLUR, _SHADOW_DROP, _SHADOW_DARKNESS = 4, 4, 0.5


class Canvas:
    """Measures are in pixels of the finished picture."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGBA", (width * _SCALE, height * _SCALE))
        self._draw = ImageDraw.Draw(self._image)

    def panel(self, corner: Point, opposite: Point, radius: float, colour: str) -> None:
        self._draw.rounded_rectangle(_scaled([corner, opposite]), radius * _SCALE, colour)

    def frame(
        self, corner: Point, opposite: Point, radius: float, width: float, colour: str
    ) -> None:
        box = _scaled([corner, opposite])
        self._draw.rounded_rectangle(box, radius * _SCALE, None, colour, round(width * _SCALE))

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self._draw.circle(_scaled([centre])[0], radius * _SCALE, colour)

    def arc(self, centre: Point, radius: float, angles: Point, width: float, colour: str) -> None:
        """The angles are in degrees, clockwise from the right."""
        x, y = centre
        box = _scaled([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.arc(box, *angles, colour, round(width * _SCALE))

    def shape(self, points: list[Point], colour: str) -> None:
        self._draw.polygon(_scaled(points), colour)

    def star(self, centre: Point, tips: int, outer: float, inner: float, colour: str) -> None:
        corners = ((pi * n / tips, inner if n % 2 else outer) for n in range(2 * tips))
        self.shape([(centre[0] + r * sin(a), centre[1] - r * cos(a)) for a, r in corners], colour)

    def line(self, points: list[Point], width: float, colour: str) -> None:
        self._draw.line(_scaled(points), colour, round(width * _SCALE), joint="curve")

    def text(
        self, at: Point, text: str, size: int, colour: str, anchor: str = "mm", bold: float = 0
    ) -> None:
        font = _font(size * _SCALE)
        self._draw.text(_scaled([at])[0], text, colour, font, anchor, stroke_width=bold * _SCALE)

    def turn_around(self) -> None:
        """Turns all that has been drawn upside down, as a card's other half needs."""
        self._image = self._image.transpose(Image.Transpose.ROTATE_180)
        self._draw = ImageDraw.Draw(self._image)

    def sprite(self, degrees: float = 0) -> Sprite:
        """It is turned clockwise by that much, and grows to hold its corners."""
        turned = self._image.rotate(-degrees, Image.Resampling.BILINEAR, expand=True)
        return turned.reduce(_SCALE)

    def png(self) -> bytes:
        file = BytesIO()
        self.sprite().save(file, "PNG")
        return file.getvalue()


def with_shadow(sprite: Sprite) -> Sprite:
    margin = 2 * _SHADOW_BLUR + _SHADOW_DROP
    darkness = Image.new("L", (sprite.width + 2 * margin, sprite.height + 2 * margin))
    outline = sprite.getchannel("A").point(lambda opacity: opacity * _SHADOW_DARKNESS)
    darkness.paste(outline, (margin, margin + _SHADOW_DROP))
    shadowed = Image.new("RGBA", darkness.size)
    shadowed.putalpha(darkness.filter(ImageFilter.GaussianBlur(_SHADOW_BLUR)))
    shadowed.alpha_composite(sprite, (margin, margin))
    return shadowed


def put(picture: Image.Image, sprite: Sprite, centre: Point) -> None:
    corner = round(centre[0] - sprite.width / 2), round(centre[1] - sprite.height / 2)
    picture.paste(sprite, corner, sprite)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _scaled(points: list[Point]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]
