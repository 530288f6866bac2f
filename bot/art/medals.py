"""A medal for each feat. One that is still to be won is only its outline."""

from functools import cache

from bot.art.canvas import Canvas, Sprite, with_shadow
from bot.art.palette import AMBER, BLUE, GOLD, PURPLE, RED
from engine.feats import ANNOUNCED, LADDER, STREAKS, Feat
from engine.table.highlights import BIG_STACK

_X, _Y = 38, 34  # The middle of the disc.
_GOLD, _SILVER, _BRONZE = (GOLD, AMBER), ("#eef2f7", "#a3adbd"), ("#f0ad72", "#b9692c")
_METALS = dict.fromkeys((*ANNOUNCED, Feat.TITLE, Feat.MONTH), _GOLD) | dict.fromkeys(
    (Feat.WILD_FINISH, Feat.PHOTO_FINISH, Feat.EASY, Feat.NORMAL), _BRONZE
)
_RIBBONS = (
    dict.fromkeys(LADDER.values(), BLUE)
    | dict.fromkeys((Feat.UNDER_PAR, *STREAKS), "#ff8a3d")
    | dict.fromkeys((Feat.HAT_TRICK, Feat.TITLE, Feat.MONTH), PURPLE)
)
_FIGURES = {Feat.WILD_FINISH: "8", Feat.BIG_STACK: f"+{BIG_STACK}"} | {
    feat: str(days) for feat, days in STREAKS.items()
}


@cache
def medal(feat: Feat, *, is_earned: bool) -> Sprite:
    canvas = Canvas(76, 80)
    if not is_earned:
        canvas.disc((_X, _Y), 33, "#00000048")
        _emblem(canvas, feat, "#ffffff50")
        return canvas.sprite()
    for side in (-1, 1):
        tail = ((2, 50), (22, 44), (32, 74), (21, 71), (14, 80))
        canvas.shape([(_X + side * x, y) for x, y in tail], _RIBBONS.get(feat, RED))
    face, rim = _METALS.get(feat, _SILVER)
    canvas.star((_X, _Y), 16, 34, 31, rim)
    canvas.disc((_X, _Y), 27.5, face)
    _emblem(canvas, feat, "#33240f")
    return with_shadow(canvas.sprite())


def _emblem(canvas: Canvas, feat: Feat, ink: str) -> None:
    def shape(*points: tuple[float, float]) -> None:
        canvas.shape([(_X + x, _Y + y) for x, y in points], ink)

    def box(left: float, top: float, width: float, height: float) -> None:
        canvas.panel((_X + left, _Y + top), (_X + left + width, _Y + top + height), 1, ink)

    if figure := _FIGURES.get(feat):
        canvas.text((_X, _Y), figure, 50 - 8 * len(figure), ink, bold=0.9)
    elif feat in LADDER.values():
        stripes = 1 + [*LADDER.values()].index(feat)
        for y in range(4 - 5 * stripes, 5 * stripes, 10):
            shape((-15, y + 2), (0, y - 6), (15, y + 2), (15, y + 8), (0, y), (-15, y + 8))
    elif feat is Feat.PHOTO_FINISH:
        for square in range(8):
            row, column = divmod(square, 2)
            box(-17 + 17 * column + 8.5 * (row % 2), -17 + 8.5 * row, 8.5, 8.5)
    elif feat is Feat.NO_DRAWS:
        canvas.star((_X, _Y), 4, 24, 7, ink)
    elif feat is Feat.COMEBACK:
        shape((0, -21), (17, -1), (7, -1), (7, 19), (-7, 19), (-7, -1), (-17, -1))
    elif feat is Feat.UNDER_PAR:
        box(-10, -19, 4, 38)
        shape((-8, -19), (19, -8), (-8, 3))
    elif feat is Feat.HAT_TRICK:
        for x, y in ((0, -11), (-11, 8), (11, 8)):
            canvas.star((_X + x, _Y + y), 5, 12, 5, ink)
    elif feat is Feat.TITLE:
        shape((-16, -17), (16, -17), (12, -1), (3, 5), (3, 13), (-3, 13), (-3, 5), (-12, -1))
        box(-11, 13, 22, 6)
    else:
        shape((-17, 14), (-20, -11), (-9, -1), (0, -18), (9, -1), (20, -11), (17, 14))
