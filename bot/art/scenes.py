"""Turns a scene into the bytes of a picture."""

from collections.abc import Mapping
from io import BytesIO

from bot.art.table import table
from bot.art.win import win
from bot.screens.kit.scenes import Scene, TableScene


def jpeg(scene: Scene, avatars: Mapping[int, bytes]) -> bytes:
    """`avatars` are by user id. JPEG encodes several times faster than PNG or WebP."""
    picture = table(scene, avatars) if isinstance(scene, TableScene) else win(scene, avatars)
    file = BytesIO()
    picture.save(file, "JPEG", quality=76)
    return file.getvalue()
