"""What Discord sends about a middling community to a bot that has only the `guilds` intent."""

from itertools import count
from typing import Any

from tests.fake_discord import payloads

Json = dict[str, Any]

CHANNELS, ROLES, EMOJIS = 40, 30, 40
_CHANNELS_A_CATEGORY = 8  # counting the category itself; the last is a voice channel
_THREADS, _STICKERS = 3, 3
_TEXT, _VOICE, _CATEGORY, _PUBLIC_THREAD = 0, 2, 4, 11
_FIRST_ID = 10**18  # so that ids are as long as real ones
_WHEN = "2024-01-01T00:00:00+00:00"


def typical_server(guild_id: int) -> Json:
    """A GUILD_CREATE payload. With that intent, its only member is the bot."""
    ids = map(str, count(_FIRST_ID + guild_id))
    roles = [_role(next(ids) if n else str(guild_id), n) for n in range(ROLES)]
    channels: list[Json] = []
    for number in range(CHANNELS):
        place = number % _CHANNELS_A_CATEGORY
        category = channels[number - place]["id"] if place else None
        channels.append(_channel(next(ids), number, category, roles))
    return payloads.guild(guild_id) | {
        "icon": f"{guild_id:032x}",
        "owner_id": next(ids),
        "member_count": 500,
        "large": True,
        "joined_at": _WHEN,
        "preferred_locale": "en-US",
        "features": ["COMMUNITY", "NEWS", "INVITE_SPLASH", "ANIMATED_ICON", "SOUNDBOARD"],
        "verification_level": 1,
        "premium_tier": 1,
        "system_channel_id": channels[1]["id"],
        "roles": roles,
        "channels": channels,
        "threads": [thread(next(ids), guild_id, channels[1]["id"]) for _ in range(_THREADS)],
        "emojis": [_emoji(next(ids), n) for n in range(EMOJIS)],
        "stickers": [_sticker(next(ids), guild_id) for _ in range(_STICKERS)],
        "members": [
            {"user": payloads.BOT, "roles": [roles[1]["id"]], "joined_at": _WHEN, "flags": 0}
        ],
    }


def thread(thread_id: str, guild_id: int, parent_id: str) -> Json:
    return {
        "id": thread_id,
        "guild_id": str(guild_id),
        "parent_id": parent_id,
        "owner_id": payloads.BOT["id"],
        "type": _PUBLIC_THREAD,
        "name": "Plans for the weekend",
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 1440,
            "archive_timestamp": _WHEN,
        },
    }


def _role(role_id: str, number: int) -> Json:
    return {
        "id": role_id,
        "name": f"Role number {number}" if number else "@everyone",
        "permissions": "2248473465835073",
        "position": number,
        "color": 3447003,
        "colors": {"primary_color": 3447003, "secondary_color": None, "tertiary_color": None},
        "hoist": False,
        "managed": False,
        "mentionable": False,
        "icon": None,
        "unicode_emoji": None,
        "flags": 0,
    }


def _channel(channel_id: str, number: int, category: str | None, roles: list[Json]) -> Json:
    common = {
        "id": channel_id,
        "name": f"channel-number-{number}",
        "position": number,
        "parent_id": category,
        "flags": 0,
        "permission_overwrites": [
            {"id": role["id"], "type": 0, "allow": "1049600", "deny": "2048"}
            for role in roles[: number % 5]
        ],
    }
    if category is None:
        return common | {"type": _CATEGORY}
    if (number + 1) % _CHANNELS_A_CATEGORY == 0:
        return common | {"type": _VOICE, "bitrate": 64000, "user_limit": 0, "rtc_region": None}
    return common | {
        "type": _TEXT,
        "topic": "What this channel is for, and a rule or two." if number % 2 else None,
        "last_message_id": channel_id,
        "rate_limit_per_user": 0,
        "nsfw": False,
    }


def _emoji(emoji_id: str, number: int) -> Json:
    return {
        "id": emoji_id,
        "name": f"emoji_{number}",
        "roles": [],
        "require_colons": True,
        "managed": False,
        "animated": False,
        "available": True,
    }


def _sticker(sticker_id: str, guild_id: int) -> Json:
    return {
        "id": sticker_id,
        "guild_id": str(guild_id),
        "name": "A sticker",
        "description": "",
        "tags": "wave",
        "type": 2,
        "format_type": 1,
        "available": True,
    }
