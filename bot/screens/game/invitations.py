"""The plain messages that call people to a new table or tournament."""

from collections.abc import Sequence

from bot.screens.kit import controls
from bot.screens.kit.language import Language
from bot.screens.kit.layout import GREEN, Component, Screen, button, plain_message
from bot.screens.kit.markup import role_mention, user_mentions
from bot.screens.kit.names import plain


def invitation(
    lang: Language, way_in: controls.WayIn, host: str, whom: int, *, is_role: bool
) -> Screen:
    mention = role_mention(whom) if is_role else user_mentions(whom)
    gaps = {"mention": mention, "name": plain(host)}
    text = lang.say("{mention}, {name} invites you to Crazy Eights.", **gaps)
    if isinstance(way_in, controls.EnterTournament):
        text = lang.say("{mention}, {name} invites you to a Crazy Eights tournament.", **gaps)
    user_ids, role_ids = ([], [whom]) if is_role else ([whom], [])
    return plain_message(text, [_join(lang, way_in)], user_ids, role_ids)


def rematch(lang: Language, way_in: controls.WayIn, host: str, user_ids: Sequence[int]) -> Screen:
    text = lang.say(
        "{mention}, {name} offers you a rematch.",
        mention=user_mentions(*user_ids),
        name=plain(host),
    )
    return plain_message(text, [_join(lang, way_in)], user_ids)


def has_opened(
    lang: Language, way_in: controls.WayIn, host: str, user_ids: Sequence[int]
) -> Screen:
    """For those who asked to be told."""
    gaps = {"name": plain(host), "players": user_mentions(*user_ids)}
    text = lang.say("{name} has opened a Crazy Eights table: {players}", **gaps)
    if isinstance(way_in, controls.EnterTournament):
        text = lang.say("{name} has opened a Crazy Eights tournament: {players}", **gaps)
    stop = button(lang.say("Stop telling me"), controls.Subscribe(on=False))
    return plain_message(text, [_join(lang, way_in), stop], user_ids)


def _join(lang: Language, way_in: controls.WayIn) -> Component:
    return button(lang.say("Join"), way_in, GREEN)
