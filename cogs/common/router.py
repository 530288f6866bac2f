"""Routes every press to the handler of its control, and sees that every interaction is answered."""

import asyncio
import inspect
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from enum import Enum
from typing import Any, TypeVar, get_args, get_type_hints

import discord
from discord.ext import commands

from bot import metrics
from bot.client import EightsBot
from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES, INVALID_MESSAGE, cause
from bot.screens.kit.ids import Control, decode
from bot.screens.kit.refusals import OUT_OF_DATE, refusal
from bot.tables.problems import ActionFailed, Problem
from cogs.common.grants import Grants
from cogs.common.limits import ThreadLimit
from db.connection import Unavailable
from engine.table.refusal import Refusal, Refused

log = logging.getLogger(__name__)

Handler = TypeVar("Handler", bound=Callable[[Any, Reply, Any], Awaitable[None]])

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_DRAIN_SECONDS = 2  # half of the time that the bot has to tidy up when it is stopped

_HANDLED: dict[object, tuple[type[Control], ...]] = {}


def on_press(method: Handler) -> Handler:
    """Makes a cog's method the handler of the controls that its `control` parameter is typed as."""
    annotation = get_type_hints(method)["control"]
    _HANDLED[method] = get_args(annotation) or (annotation,)
    return method


class Router(commands.Cog):
    def __init__(self, bot: EightsBot) -> None:
        self.bot = bot
        self.handlers: dict[type[Control], Callable[[Reply, Control], Awaitable[None]]] = {}
        self.grants = Grants()
        self.thread_limit = ThreadLimit()
        self._under_way: set[asyncio.Task[object]] = set()

    def add_handlers(self, cog: commands.Cog) -> None:
        for name, method in inspect.getmembers(type(cog), inspect.isfunction):
            self.handlers |= dict.fromkeys(_HANDLED.get(method, ()), getattr(cog, name))

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _PRESSES:
            async with self.answering(interaction) as reply:
                control = reply.control = control_of(reply.data["custom_id"])
                await self.handlers[type(control)](reply, control)

    @asynccontextmanager
    async def answering(
        self, interaction: discord.Interaction, *, public: bool = False
    ) -> AsyncIterator[Reply]:
        """Whatever the block raises becomes one private sentence."""
        task = asyncio.current_task()
        assert task
        self._under_way.add(task)
        lang = self.bot.word_readers.variant(self.bot.language_of(interaction), interaction.user.id)
        delivery, now = self.bot.delivery, self.bot.services.now().wall
        delivery.pictures.note(interaction)
        reply = Reply(interaction, lang, delivery.chats, delivery.pictures, now, public=public)
        started, outcome = time.monotonic(), "failed"
        try:
            yield reply
            outcome = "failed" if reply.was_not_stored else "answered"
        except Refused as refused:
            outcome = "failed" if reply.was_not_stored else "refused"
            await self._refuse(reply, refused.refusal)
        except Exception as error:
            if problem := _logged_problem(reply, error):
                await self._refuse(reply, Refusal(problem))
        finally:
            reply.close()
            self._under_way.discard(task)
            kind = "press" if interaction.type in _PRESSES else "command"
            metrics.INTERACTIONS.labels(kind, outcome).inc()
            metrics.INTERACTION_SECONDS.observe(time.monotonic() - started)

    async def cog_unload(self) -> None:
        if self._under_way:
            await asyncio.wait(self._under_way, timeout=_DRAIN_SECONDS)

    async def _refuse(self, reply: Reply, refused: Refusal) -> None:
        """The refusal replaces a private message that turns out to be out of date."""
        reply.make_private()
        if reply.pressed_id and reply.on_private_message and refused.reason in OUT_OF_DATE:
            self.bot.delivery.hands.give_up(reply.pressed_id)
        else:
            reply.keep_pressed_message()
        with suppress(*FAILURES):
            await reply.show(refusal(reply.lang, refused, reply.game_id))


def control_of(custom_id: str) -> Control:
    try:
        return decode(custom_id)
    except ValueError:
        raise Refused(Problem.MALFORMED) from None


def id_of(value: str) -> int:
    """A user's or a channel's."""
    if not (value.isascii() and value.isdigit() and int(value) < 2**63):
        raise Refused(Problem.MALFORMED)
    return int(value)


def _logged_problem(reply: Reply, error: Exception) -> Enum | None:
    """What to tell the person about an error, or None if they cannot be told any more."""
    if isinstance(error, Unavailable):
        log.warning("The database refused %s: %s", reply.subject, error)
        return Problem.STORAGE
    if not isinstance(error, FAILURES):
        log.error("Fault in %s", reply.subject, exc_info=error)
        return Problem.ACTION_FAILED if isinstance(error, ActionFailed) else Problem.FAULT
    log.warning("Could not answer %s: %s", reply.subject, cause(error))
    if isinstance(error, discord.HTTPException) and error.code == INVALID_MESSAGE:
        return Problem.NOT_SHOWN
    return None if reply.answered else Problem.FAULT
