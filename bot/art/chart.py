"""The review's chart: a player's estimated chance to win, move by move. It has no words."""

from bot.art.canvas import Canvas, Point
from engine.ai.coach import Review

_WIDTH, _HEIGHT = 720, 360
_LEFT, _RIGHT, _TOP, _BOTTOM = 92, 684, 32, 304
_GROUND, _GRID, _TEXT, _LINE, _SLIP = "#1e1f24", "#41444d", "#dbdee1", "#4cc983", "#f2b632"


def png(review: Review, won: bool | None) -> bytes:
    """`won` is None for a deal that nobody won, whose line has no last step."""
    chances = [*review.chances, *([] if won is None else [float(won)])]

    def point(place: float, chance: float) -> Point:
        across = place / max(1, len(chances) - 1)
        return _LEFT + across * (_RIGHT - _LEFT), _BOTTOM - chance * (_BOTTOM - _TOP)

    canvas = Canvas(_WIDTH, _HEIGHT)
    canvas.panel((0, 0), (_WIDTH, _HEIGHT), 16, _GROUND)
    for chance in (0, 0.5, 1):
        _, y = point(0, chance)
        canvas.line([(_LEFT, y), (_RIGHT, y)], 1, _GRID)
        canvas.text((_LEFT - 14, y), f"{chance:.0%}", 24, _TEXT, "rm")
    for place in range(0, len(review.chances), 1 + len(chances) // 9):
        canvas.text((point(place, 0)[0], _BOTTOM + 30), str(place + 1), 24, _TEXT)

    points = [point(place, chance) for place, chance in enumerate(chances)]
    canvas.line(points, 5, _LINE)
    canvas.disc(points[-1], 8, _LINE)
    for letter, slip in zip("ABC", review.slips, strict=False):
        canvas.disc(points[slip.place], 17, _SLIP)
        canvas.text(points[slip.place], letter, 24, _GROUND, bold=0.7)
    return canvas.png()
