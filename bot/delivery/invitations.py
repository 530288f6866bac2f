"""Messages that call people to a new table or tournament."""

from collections.abc import Sequence

import discord

from bot.delivery.channels import Channel
from bot.screens.game import invitations as screens
from bot.screens.kit.controls import Invited, WayIn
from bot.tables.loaded import Services
from db.play import invitations
from engine.table.model import Person

Invitee = discord.Member | discord.User | discord.Role


async def invite(
    services: Services, channel: Channel, way_in: WayIn, host: Person, whom: Invitee
) -> bool:
    """False if they have been invited to it already. It raises if Discord does not send it."""
    db, subject_id = services.db, way_in.game if isinstance(way_in, Invited) else way_in.tournament
    if not await db.write(invitations.note, subject_id, whom.id, services.now().wall):
        return False
    is_role = isinstance(whom, discord.Role)
    try:
        await channel.wait_for_rate_limit()
        screen = screens.invitation(channel.lang, way_in, host.name, whom.id, is_role=is_role)
        await channel.send(screen, f"invitation {whom.id}")
    except Exception:
        await db.write(invitations.take_back, subject_id, whom.id)
        raise
    return True


async def offer_rematch(
    channel: Channel, way_in: WayIn, host: Person, user_ids: Sequence[int]
) -> None:
    """For a slow game, whose players are not there to see its lobby."""
    await channel.wait_for_rate_limit()
    with channel.giving_up_if_refused():
        screen = screens.rematch(channel.lang, way_in, host.name, user_ids)
        await channel.send(screen, "rematch")


async def tell_subscribers(
    services: Services, channel: Channel, way_in: WayIn, host: Person, channel_ids: Sequence[int]
) -> None:
    """Mentions those who asked to be told about tables in these channels."""
    asking = channel_ids, host.user_id, services.now().wall
    if not await services.db.look_up(invitations.to_tell, *asking):
        return
    if user_ids := await services.db.write(invitations.claim_to_tell, *asking):
        await channel.wait_for_rate_limit()
        with channel.giving_up_if_refused():
            screen = screens.has_opened(channel.lang, way_in, host.name, user_ids)
            await channel.send(screen, "subscribers")
