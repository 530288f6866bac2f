"""The way of the rules form, which a lobby, /solo and /settings share."""

from collections.abc import Callable
from dataclasses import replace

import discord

from bot.delivery.reply import Reply
from bot.screens import form
from bot.screens.controls import NO_DRAFT, Control
from bot.tables.problems import Problem
from cogs.base import Cog
from db import drafts
from db.drafts import Draft
from engine.table.refusal import Refused


class FormCog(Cog):
    async def load_draft(self, reply: Reply, draft_id: int) -> Draft:
        draft = await drafts.load(self.db.lookups, draft_id, reply.person.user_id)
        if draft is None:
            raise Refused(Problem.DRAFT_GONE)
        return draft

    async def store_draft(self, reply: Reply, draft: Draft) -> int:
        return await drafts.create(self.db, reply.person.user_id, draft, self.now())

    async def filled_form(
        self,
        reply: Reply,
        control: Callable[[int], Control],
        draft_id: int,
        current: Draft | None = None,
    ) -> Draft | None:
        """Opens the form on a press or a command, and reads it when it is submitted.

        It starts from the draft, or from the `current` settings of a lobby or a server, which
        also have a turn's length. None means that the interaction has had its answer.
        """
        start = (
            current if current and draft_id == NO_DRAFT else await self.load_draft(reply, draft_id)
        )
        if reply.interaction.type is not discord.InteractionType.modal_submit:
            turn_seconds = start.turn_seconds if current else None
            if not await reply.ask(form.form(control(draft_id), start.rules, turn_seconds)):
                raise Refused(Problem.TOO_SLOW)
            return None
        filled = form.read(reply.data["components"])
        draft = replace(start, rules=filled.rules, turn_seconds=filled.turn_seconds)
        if filled.problems:
            await self.refuse_form(reply, control, draft, filled.problems)
            return None
        return draft

    async def refuse_form(
        self, reply: Reply, control: Callable[[int], Control], draft: Draft, why: tuple[str, ...]
    ) -> None:
        """Keeps the answers that were good, so that none has to be given again."""
        await reply.show(form.not_accepted(why, control(await self.store_draft(reply, draft))))
