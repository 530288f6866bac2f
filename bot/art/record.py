"""A player's record: the medals, beside a calendar of their daily deals."""

from functools import cache

from PIL import Image

from bot.art.canvas import Canvas, Sprite, put
from bot.art.felt import felt
from bot.art.medals import medal
from bot.art.palette import AMBER, GOLD, PAPER, RED
from bot.screens.kit.scenes import RecordScene
from engine.feats import Feat
from engine.table.daily import Mark

_CELL = 42


def record(scene: RecordScene) -> Image.Image:
    picture = felt().copy()
    for place, feat in enumerate(Feat):
        row, column = divmod(place, 4)
        put(picture, medal(feat, is_earned=feat in scene.earned), (56 + 90 * column, 48 + 87 * row))
    for place, mark in enumerate(scene.days):
        week, weekday = divmod(place, 7)
        day = _day(mark, is_today=place == len(scene.days) - 1)
        put(picture, day, (414 + (_CELL + 3) * weekday, 82 + (_CELL + 7) * week))
    return picture


@cache
def _day(mark: Mark | None, *, is_today: bool) -> Sprite:
    """Each mark has a shape of its own, so that colour alone tells nothing."""
    canvas, corners = Canvas(_CELL, _CELL), ((0, 0), (_CELL - 0.4, _CELL - 0.4))
    colours = {None: "#00000048", Mark.LOST: RED, Mark.WON: PAPER, Mark.AT_PAR: GOLD}
    canvas.panel(*corners, 9, colours[mark])
    if mark is Mark.AT_PAR:
        canvas.star((21, 22), 5, 17, 7, "#7a4a00")
    elif mark is Mark.WON:
        canvas.line([(10, 22), (18, 30), (32, 12)], 6, "#127a45")
    elif mark is Mark.LOST:
        canvas.line([(13, 13), (29, 29)], 5, PAPER)
        canvas.line([(13, 29), (29, 13)], 5, PAPER)
    elif is_today:
        canvas.frame(*corners, 9, 3, AMBER)
    return canvas.sprite()
