"""The presses that set a lobby up and start it."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES
from bot.screens.game import lobby
from bot.screens.kit import controls, refusals
from cogs.common.router import on_press
from cogs.drafting import DraftingCog, editor
from db.play.drafts import Draft, Purpose
from engine.table import actions
from engine.table.costs import Cost, Terms
from engine.table.refusal import Reason, Refusal, Refused
from engine.table.view import table_view

_UNDEALABLE = (Reason.HANDS_TOO_BIG, Reason.TOO_MANY_SEATS)


class LobbyCog(DraftingCog):
    @on_press
    async def leave(self, reply: Reply, control: controls.LeaveLobby) -> None:
        """Leaving a lobby is free, so it asks only if the game has started meanwhile."""
        person = reply.person
        if await self.act(reply, control.game, actions.Leave(person, Terms(Cost.NOTHING, deal=0))):
            await self.act_in_hand(reply, control.game, actions.Leave(person, agreed=None))
        else:
            await reply.acknowledge()

    @on_press
    async def offer_computers(self, reply: Reply, control: controls.OfferComputers) -> None:
        await self.act(reply, control.game, actions.OpenHostMenu(reply.person))
        await reply.send(lobby.levels(reply.lang, control.game))

    @on_press
    async def add_computer(self, reply: Reply, control: controls.AddComputer) -> None:
        await self.act(reply, control.game, actions.AddComputer(reply.person, control.level))
        await reply.show(lobby.levels(reply.lang, control.game, added=control.level))

    @on_press
    async def remove(self, reply: Reply, control: controls.RemovePlayer) -> None:
        await self._menu_used(reply, control.game)
        whom = lobby.chosen_for_removal("".join(reply.values))
        await self.act(reply, control.game, actions.Remove(reply.person, whom))
        await reply.acknowledge()

    @on_press
    async def start(self, reply: Reply, control: controls.Start) -> None:
        await self.act_in_hand(reply, control.game, actions.Start(reply.person))
        await self._rename_thread(reply, control.game)

    @on_press
    async def make_quick(self, reply: Reply, control: controls.Quick) -> None:
        await self.act(reply, control.game, actions.MakeQuick(reply.person))
        await reply.acknowledge()

    @on_press
    async def rules(self, reply: Reply, control: controls.TableRules) -> None:
        """The host gets the form. Anyone else who presses the button is shown the rules."""
        loaded = await self.game(reply, control.game)
        may_not_edit = await loaded.act(actions.OpenHostMenu(reply.person))
        if isinstance(may_not_edit, Refusal) and not reply.is_submitted_form:
            await self.show_rules(reply, loaded.table)
            return
        start = await self.draft_or(reply, control.draft, await self._current(reply, control.game))
        draft = await self.filled_form(reply, start, control.draft)
        if draft and (refusal := await self._set_rules(reply, control.game, draft)):
            await self.refuse_form(reply, draft, (refusal,))

    @on_press
    async def choose_set(self, reply: Reply, control: controls.TableSet) -> None:
        await self._menu_used(reply, control.game)
        if draft := await self.chosen_set(reply, await self._current(reply, control.game)):
            action = actions.SetRules(reply.person, draft.rules, draft.turn_seconds)
            await self.act(reply, control.game, action)
            await reply.acknowledge()

    @on_press
    async def use_custom_rules(self, reply: Reply, control: controls.UseTableRules) -> None:
        current = await self._current(reply, control.game)
        custom = await self.load_draft(reply, control.draft)
        if refusal := await self._set_rules(
            reply, control.game, replace(current, rules=custom.rules)
        ):
            await reply.show(editor(reply, custom, control.draft, refusal))

    async def _menu_used(self, reply: Reply, game_id: int) -> None:
        loaded = await self.game(reply, game_id)
        if loaded.table.kind.has_board:
            self.delivery.of_table(loaded).renew_menus(reply.nonce)

    async def _rename_thread(self, reply: Reply, game_id: int) -> None:
        """Only once the host and the rules are settled, because Discord allows few renames."""
        thread, table = reply.interaction.channel, (await self.game(reply, game_id)).table
        if not isinstance(thread, discord.Thread) or table.ending or not self.bot.user:
            return
        lang = self.delivery.languages.of(table.guild_id, table.language)
        name = lobby.thread_name(lang, table_view(table, None))
        if thread.owner_id == self.bot.user.id and thread.name != name:

            async def rename() -> None:
                await self.delivery.pacer.turn()
                with suppress(*FAILURES):
                    await thread.edit(name=name)

            self.delivery.tasks.start(rename(), f"renaming the thread of game {game_id}")

    async def _current(self, reply: Reply, game_id: int) -> Draft:
        """The lobby's rules, provided that the person may change them."""
        await self.act(reply, game_id, actions.OpenHostMenu(reply.person))
        table = (await self.game(reply, game_id)).table
        return Draft(Purpose.TABLE, table.rules, table.turn_seconds, game_id)

    async def _set_rules(self, reply: Reply, game_id: int, draft: Draft) -> str | None:
        """Answers the interaction, or returns why the draft cannot be dealt at this table."""
        try:
            await self.act(
                reply, game_id, actions.SetRules(reply.person, draft.rules, draft.turn_seconds)
            )
        except Refused as refused:
            if refused.refusal.reason not in _UNDEALABLE:
                raise
            return refusals.sentence(reply.lang, refused.refusal)
        if reply.on_private_message:
            await reply.update(lobby.rules_set(reply.lang))
        else:
            await reply.acknowledge()
        return None
