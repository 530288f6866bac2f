"""The cloth that every picture is drawn on."""

from functools import cache

from PIL import Image, ImageOps

WIDTH, HEIGHT = 720, 360


@cache
def felt() -> Image.Image:
    """It is lit from above the pile. Copy it before drawing on it."""
    light = Image.radial_gradient("L").resize((WIDTH + 120, 2 * HEIGHT), Image.Resampling.BICUBIC)
    light = light.crop((60, 140, 60 + WIDTH, 140 + HEIGHT))
    return ImageOps.colorize(light, "#23a065", "#06301f", "#126b44")
