"""Turns a scene into the bytes of a picture."""

from collections.abc import Mapping
from io import BytesIO

from bot.art.record import record
from bot.art.table import table
from bot.art.win import win
from bot.screens.kit.scenes import RecordScene, Scene, TableScene, WinScene


def jpeg(scene: Scene, avatars: Mapping[int, bytes]) -> bytes:
    """`avatars` are by user id. JPEG encodes several times faster than PNG or WebP."""
    match scene:
        case TableScene():
            picture = table(scene, avatars)
        case WinScene():
            picture = win(scene, avatars)
        case RecordScene():
            picture = record(scene)
    file = BytesIO()
    picture.save(file, "JPEG", quality=76)
    return file.getvalue()
