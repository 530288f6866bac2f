"""Messages that call people to a new table or tournament."""

from collections.abc import Sequence
from typing import Any

from bot.delivery.boards import Board
from bot.screens.game import invitations as screens
from bot.screens.game.invitations import Guest
from bot.screens.kit.controls import WayIn
from bot.tables import requests
from bot.tables.problems import Problem
from bot.tables.tables import LoadedTable
from db.connection import Connection
from db.play import invitations
from engine.table.refusal import Refused


async def invite(
    board: Board[Any], way_in: WayIn, host: str, guests: Sequence[Guest], *, is_rematch: bool
) -> list[Guest]:
    """Posts one request, and returns the guests whom the gate kept it from mentioning.

    If Discord does not take the message, the request is taken back and the error is raised.
    """
    loaded, channel = board.loaded, board.channel
    db, now = loaded.services.db, loaded.now().wall

    async def through_the_gate(writer: Connection) -> list[Guest]:
        asked = []
        for guest in guests:
            if await invitations.exists(writer, loaded.id, guest.id):
                raise Refused(Problem.ALREADY_INVITED)
            mentions = await requests.ask(writer, loaded.place_id, loaded.id, guest.id, now)
            asked.append(guest._replace(is_mentioned=mentions))
        return asked

    asked = await db.write(through_the_gate)
    try:
        await channel.wait_for_rate_limit()
        pace = loaded.table.turn_seconds if isinstance(loaded, LoadedTable) else None
        screen = screens.request(
            channel.lang, way_in, host, asked, is_rematch=is_rematch, turn_seconds=pace
        )
        message_id = await channel.send(screen, f"invitation {guests[0].id}")
    except Exception:
        for guest in guests:
            await db.write(invitations.take_back, loaded.id, guest.id)
        raise
    if not any(guest.is_mentioned for guest in asked):
        await board.note_quiet_request(message_id)
    return [guest for guest in asked if not guest.is_mentioned]


async def tell_subscribers(board: Board[Any], way_in: WayIn, channel_ids: Sequence[int]) -> None:
    """Mentions those who asked to be told about tables in these channels, if it is still open."""
    loaded, channel = board.loaded, board.channel
    if not (opening := loaded.opening):
        return
    db, asking = loaded.services.db, (channel_ids, opening.user_ids, loaded.now().wall)
    if not await db.look_up(invitations.to_tell, *asking):
        return
    if user_ids := await db.write(invitations.claim_to_tell, *asking):
        await channel.wait_for_rate_limit()
        with channel.giving_up_if_refused():
            screen = screens.has_opened(channel.lang, way_in, opening.host, user_ids)
            await channel.send(screen, "subscribers")
