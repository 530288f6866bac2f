"""The plain messages that call people to a new table or tournament, and the switch for them."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.screens.kit import controls
from bot.screens.kit.language import Language
from bot.screens.kit.layout import GREEN, Accent, Component, Screen, button, plain_message, screen
from bot.screens.kit.markup import lines, role_mention, sentences, small, user_mentions
from bot.screens.kit.names import plain
from bot.screens.rules.clock import turn_length


class Guest(NamedTuple):
    """A person or a role that is asked to play."""

    id: int
    name: str
    is_role: bool = False
    is_mentioned: bool = False

    def __str__(self) -> str:
        if not self.is_mentioned:
            return plain(self.name)
        return role_mention(self.id) if self.is_role else user_mentions(self.id)


def request(
    lang: Language,
    way_in: controls.WayIn,
    host: str,
    guests: Sequence[Guest],
    *,
    is_rematch: bool,
    turn_seconds: int | None,
) -> Screen:
    gaps = {"mention": lang.listing([*map(str, guests)]), "name": plain(host)}
    text = lang.say("{mention}, {name} invites you to Crazy Eights.", **gaps)
    if is_rematch:
        text = lang.say("{mention}, {name} offers you a rematch.", **gaps)
    elif isinstance(way_in, controls.EnterTournament):
        text = lang.say("{mention}, {name} invites you to a Crazy Eights tournament.", **gaps)
    # The switch cannot keep a role's members from being notified.
    switch = [] if any(guest.is_role for guest in guests) else [challenges_button(lang, on=True)]
    return plain_message(
        lines(text, small(turn_length(lang, turn_seconds)) if turn_seconds else None),
        [_join(lang, way_in), *switch],
        user_ids=[guest.id for guest in guests if guest.is_mentioned and not guest.is_role],
        role_ids=[guest.id for guest in guests if guest.is_mentioned and guest.is_role],
    )


def not_notified(lang: Language, names: Sequence[str]) -> str:
    return lang.say(
        "It is posted, but without notifying {names}: they have turned that off, or have had "
        "three unanswered requests in the last day.",
        names=lang.listing(names),
    )


def sent_quietly(lang: Language, guests: Sequence[Guest]) -> Screen:
    return screen(Accent.WAIT, not_notified(lang, [*map(str, guests)]))


def challenges_set(lang: Language, *, on: bool, declined: bool) -> Screen:
    text = lang.say("People can challenge you and invite you.")
    if not on:
        text = lang.say(
            "Nobody can challenge you now, in any server or chat, and invitations to you will not "
            "notify you."
        )
    text = sentences(lang.say("You have declined that challenge.") if declined else None, text)
    return screen(Accent.WAIT, text, [challenges_button(lang, on=on)])


def challenges_button(lang: Language, game_id: int = 0, *, on: bool) -> Component:
    """For someone whose challenges are `on`, or off. With a game, it declines that challenge."""
    label = lang.say("Allow challenges and invitations")
    if on:
        label = lang.say("Stop challenges and invitations")
    return button(label, controls.SetChallenges(not on, game_id))


def has_opened(
    lang: Language, way_in: controls.WayIn, host: str, user_ids: Sequence[int]
) -> Screen:
    """For those who asked to be told."""
    gaps = {"name": plain(host), "players": user_mentions(*user_ids)}
    text = lang.say("{name} has opened a Crazy Eights table: {players}", **gaps)
    if isinstance(way_in, controls.EnterTournament):
        text = lang.say("A Crazy Eights tournament is open: {players}", **gaps)
    stop = button(lang.say("Stop telling me"), controls.Subscribe(on=False))
    return plain_message(text, [_join(lang, way_in), stop], user_ids)


def _join(lang: Language, way_in: controls.WayIn) -> Component:
    return button(lang.say("Join"), way_in, GREEN)
