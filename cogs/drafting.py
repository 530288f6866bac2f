"""Choosing rules, by the form or by menus. /solo, a lobby and /settings all do it this way."""

from dataclasses import replace

from bot.delivery.reply import Reply
from bot.screens.kit import controls
from bot.screens.kit.controls import NO_DRAFT
from bot.screens.kit.ids import Control
from bot.screens.kit.layout import Screen
from bot.screens.rules import custom_rules, form
from bot.screens.rules.names import contradiction
from bot.tables.problems import Problem
from cogs.common.base import Cog
from cogs.common.router import on_press
from db.play import drafts
from db.play.drafts import Draft, Purpose
from engine import RuleSet
from engine.table.actions import OpenHostMenu
from engine.table.lobby import switched_to
from engine.table.refusal import Refused


class DraftingCog(Cog):
    """Each method that returns a draft returns None instead if it has answered the interaction."""

    async def load_draft(self, reply: Reply, draft_id: int) -> Draft:
        draft = await self.db.look_up(drafts.load, draft_id, reply.person.user_id)
        if draft is None:
            raise Refused(Problem.DRAFT_GONE)
        return draft

    async def draft_or(self, reply: Reply, draft_id: int, current: Draft) -> Draft:
        """A form opens with the current rules, unless the person is going back to a draft."""
        return current if draft_id == NO_DRAFT else await self.load_draft(reply, draft_id)

    async def store_draft(self, reply: Reply, draft: Draft) -> int:
        return await self.db.write(drafts.create, reply.person.user_id, draft, self.now())

    async def filled_form(self, reply: Reply, draft: Draft, draft_id: int) -> Draft | None:
        """Opens the form on a press or a command, and reads it when it is submitted."""
        if not reply.is_submitted_form:
            seconds = None if draft.purpose is Purpose.SOLO else draft.turn_seconds
            asking = form.form(reply.lang, _form_control(draft, draft_id), draft.rules, seconds)
            if not await reply.ask(asking):
                raise Refused(Problem.TOO_SLOW)
            return None
        filled = form.read(reply.lang, reply.data["components"], draft.rules)
        draft = replace(draft, rules=filled.rules, turn_seconds=filled.turn_seconds)
        if filled.problems:
            await self.refuse_form(reply, draft, filled.problems)
            return None
        return draft

    async def refuse_form(self, reply: Reply, draft: Draft, why: tuple[str, ...]) -> None:
        """Keeps the answers that were good, so that none has to be given again."""
        reopen = _form_control(draft, await self.store_draft(reply, draft))
        await reply.show(form.not_accepted(reply.lang, why, reopen))

    async def chosen_set(self, reply: Reply, current: Draft) -> Draft | None:
        """Reads a `set_menu`, whose last option opens the menus of custom rules."""
        chosen = "".join(reply.values)
        if chosen == custom_rules.CUSTOM:
            await self.open_editor(reply, current)
            return None
        if chosen not in {rule_set.value for rule_set in RuleSet}:
            raise Refused(Problem.MALFORMED)
        return replace(current, rules=switched_to(RuleSet(chosen), current.rules))

    async def open_editor(self, reply: Reply, draft: Draft) -> None:
        await reply.show(editor(reply, draft, await self.store_draft(reply, draft)))


class CustomRulesCog(DraftingCog):
    """A draft belongs to one person and changes nothing else until it is used."""

    @on_press
    async def edit(self, reply: Reply, control: controls.EditRules) -> None:
        draft = await self.load_draft(reply, control.draft)
        if draft.purpose is Purpose.TABLE:  # it is a press at that lobby, which is then not idle
            await self.act(reply, draft.game_id, OpenHostMenu(reply.person))
        try:
            rules, refused = custom_rules.edited(draft.rules, control.part, reply.values)
        except ValueError:
            raise Refused(Problem.MALFORMED) from None
        await self.db.write(drafts.set_rules, control.draft, rules)
        refusal = contradiction(reply.lang, refused) if refused else ""
        await reply.show(editor(reply, replace(draft, rules=rules), control.draft, refusal))


def editor(reply: Reply, draft: Draft, draft_id: int, refusal: str = "") -> Screen:
    apply = {
        Purpose.SOLO: controls.UseSoloRules(draft_id),
        Purpose.TABLE: controls.UseTableRules(draft.game_id, draft_id),
        Purpose.SERVER: controls.UseServerRules(draft_id),
    }[draft.purpose]
    return custom_rules.editor(reply.lang, draft.rules, draft_id, apply, reply.nonce, refusal)


def _form_control(draft: Draft, draft_id: int) -> Control:
    return {
        Purpose.SOLO: controls.SoloRules(draft_id),
        Purpose.TABLE: controls.TableRules(draft.game_id, draft_id),
        Purpose.SERVER: controls.ServerRules(draft_id),
    }[draft.purpose]
