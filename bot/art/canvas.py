"""Pillow draws jagged shapes, so everything is drawn large and scaled down."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]

_SCALE = 3


class Canvas:
    """Measures are in pixels of the finished picture."""

    def __init__(self, width: int, height: int) -> None:
        self._image = Image.new("RGBA", (width * _SCALE, height * _SCALE))
        self._draw = ImageDraw.Draw(self._image)

    def panel(self, corner: Point, opposite: Point, radius: float, colour: str) -> None:
        self._draw.rounded_rectangle(_scaled([corner, opposite]), radius * _SCALE, colour)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self._draw.circle(_scaled([centre])[0], radius * _SCALE, colour)

    def shape(self, points: list[Point], colour: str) -> None:
        self._draw.polygon(_scaled(points), colour)

    def line(self, points: list[Point], width: int, colour: str) -> None:
        self._draw.line(_scaled(points), colour, width * _SCALE, joint="curve")

    def text(
        self, at: Point, text: str, size: int, colour: str, anchor: str = "mm", bold: float = 0
    ) -> None:
        font = ImageFont.load_default(size * _SCALE)
        self._draw.text(_scaled([at])[0], text, colour, font, anchor, stroke_width=bold * _SCALE)

    def png(self) -> bytes:
        file = BytesIO()
        self._image.reduce(_SCALE).save(file, "PNG")
        return file.getvalue()


def _scaled(points: list[Point]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]
