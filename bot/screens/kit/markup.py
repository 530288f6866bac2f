"""Joining texts, and Discord's markup within them."""

from collections.abc import Mapping

from bot.screens.kit.language import Language

_WIDE_STOPS = tuple("\N{IDEOGRAPHIC FULL STOP}\N{FULLWIDTH EXCLAMATION MARK}")


def length(text: str) -> int:
    """In UTF-16 units, the strictest way in which Discord may count."""
    return len(text.encode("utf-16-le")) // 2


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def sentences(*texts: str | None) -> str:
    """Chinese and Japanese have no space between sentences, since their stops bring their own."""
    spaced = (text if text.endswith(_WIDE_STOPS) else f"{text} " for text in texts if text)
    return "".join(spaced).removesuffix(" ")


def dots(*texts: str | None) -> str:
    return " · ".join(filter(None, texts))


def heading(text: str, level: int = 3) -> str:
    return f"{'#' * level} {text}"


def bold(text: str) -> str:
    return f"**{text}**" if text else ""


def unbroken(text: str) -> str:
    """It stays on one line."""
    return text.replace(" ", "\u00a0")


def small(text: str) -> str:
    return f"-# {text}" if text else ""


def score(lang: Language, won: int, lost: int) -> str:
    return f"{lang.number(won)}\N{EN DASH}{lang.number(lost)}"


def countdown_to(at: float) -> str:
    """Shown as "in 52 seconds". A phone may never update that, so give the length too."""
    return f"<t:{int(at)}:R>"


def date_and_time(at: int) -> str:
    """Discord writes it in the reader's own zone and language."""
    return f"<t:{at}:f>"


def time_of_day(at: int) -> str:
    return f"<t:{at}:T>"


def link(text: str, url: str) -> str:
    """The angle brackets keep a bracket in the address from ending it."""
    return f"[{text}](<{url}>)"


def monospace(text: str) -> str:
    return f"`{text}`"


def user_mentions(*user_ids: int) -> str:
    return " ".join(f"<@{user_id}>" for user_id in user_ids)


def role_mention(role_id: int) -> str:
    return f"<@&{role_id}>"


def channel_links(*channel_ids: int) -> str:
    return " ".join(f"<#{channel_id}>" for channel_id in channel_ids)


def command_mention(name: str, ids: Mapping[str, int]) -> str:
    """It can be tapped, once Discord has told us the command's id."""
    return f"</{name}:{ids[name]}>" if name in ids else bold(f"/{name}")
