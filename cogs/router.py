"""Routes every press by its id, and sees to it that every interaction gets an answer."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import discord
from discord.ext import commands

from bot.client import EightsBot
from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, cause
from bot.screens.ids import Action, decode
from bot.screens.refusals import refusal
from bot.tables.refusal import Reason, Refused
from db.database import Unavailable

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[None]]

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_DRAIN_SECONDS = 3
_INVALID_MESSAGE = 50035  # Discord's code; for one, a card picture that the host has deleted


class Router(commands.Cog):
    def __init__(self, bot: EightsBot) -> None:
        self.bot = bot
        self.handlers: dict[Action, Handler] = {}  # each takes a Reply and the id's arguments
        self._under_way: set[asyncio.Task[object]] = set()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            async with self.answering(interaction) as reply:
                action, arguments = decode(reply.data["custom_id"])
                await self.handlers[action](reply, *arguments)

    @asynccontextmanager
    async def answering(
        self, interaction: discord.Interaction, *, public: bool = False
    ) -> AsyncIterator[Reply]:
        """Whatever the block raises becomes one private sentence."""
        task = asyncio.current_task()
        assert task
        self._under_way.add(task)
        reply = Reply(interaction, self.bot.room.now(), public=public)
        try:
            yield reply
        except Refused as refused:
            await self._refuse(reply, refused)
        except Unavailable as error:
            await self._refuse(reply, storage_refusal(reply, error))
        except FAILURES as error:
            log.warning("Could not answer %s: %s", reply.subject, cause(error))
            if isinstance(error, discord.HTTPException) and error.code == _INVALID_MESSAGE:
                reply.answered = reply.response.is_done()
                await self._refuse(reply, Refused(Reason.NOT_SHOWN))
            elif not reply.answered:
                await self._refuse(reply, Refused(Reason.FAULT))
        except Exception:
            log.exception("Fault in %s", reply.subject)
            await self._refuse(reply, Refused(Reason.FAULT))
        finally:
            reply.close()
            self._under_way.discard(task)

    async def _refuse(self, reply: Reply, refused: Refused) -> None:
        with suppress(*FAILURES):
            await reply.send(refusal(refused))

    async def cog_unload(self) -> None:
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=_DRAIN_SECONDS)


def storage_refusal(reply: Reply, error: Unavailable) -> Refused:
    log.warning("The database refused %s: %s", reply.subject, error)
    return Refused(Reason.STORAGE)
