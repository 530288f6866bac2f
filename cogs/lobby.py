"""The presses that set a lobby up and start it."""

from contextlib import suppress

import discord

from bot.delivery.reply import Reply
from bot.delivery.requests import FAILURES
from bot.screens.game import lobby
from bot.screens.kit import controls
from bot.screens.rules.clock import IN_A_LOBBY, chosen_seconds
from bot.screens.rules.names import replaced
from cogs.common.router import on_press
from cogs.editor import CogWithEditor
from db.play.drafts import Draft, Purpose
from engine.table import actions
from engine.table.model import Phase, Table
from engine.table.view import table_view


class LobbyCog(CogWithEditor):
    @on_press
    async def leave(self, reply: Reply, control: controls.LeaveLobby) -> None:
        if await self.leave_before_the_deal(reply, control.game):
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
    async def set_clock(self, reply: Reply, control: controls.TableClock) -> None:
        await self._menu_used(reply, control.game)
        action = actions.SetClock(reply.person, chosen_seconds(reply.values, IN_A_LOBBY))
        await self.act(reply, control.game, action)
        await reply.acknowledge()

    @on_press
    async def rules(self, reply: Reply, control: controls.TableRules) -> None:
        """The host gets the editor. Anyone else who presses the button is shown the rules."""
        loaded = await self.game(reply, control.game)
        await self.note_press(reply, loaded)
        table = loaded.table
        if table.phase is Phase.LOBBY and table.host_id == reply.person.user_id:
            await self.editor.open(reply, _draft_of(table))
        else:
            await self.show_rules(reply, table)

    @on_press
    async def choose_set(self, reply: Reply, control: controls.TableSet) -> None:
        await self._menu_used(reply, control.game)
        await self.act(reply, control.game, actions.OpenHostMenu(reply.person))
        current = _draft_of((await self.game(reply, control.game)).table)
        if rules := await self.editor.chosen_set(reply, current):
            await self.act(reply, control.game, actions.SetRules(reply.person, rules))
            if news := replaced(reply.lang, current.rules, rules):
                await reply.send(lobby.rules_set(reply.lang, news))
            else:
                await reply.acknowledge()

    @on_press
    async def use_custom_rules(self, reply: Reply, control: controls.UseTableRules) -> None:
        if draft := await self.editor.finish(reply, control.draft):
            await self.act(reply, control.game, actions.SetRules(reply.person, draft.rules))
            await self.editor.keep(reply, draft.rules)
            await reply.show(lobby.rules_set(reply.lang))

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
                await self.delivery.pacer.wait_for_rate_limit()
                with suppress(*FAILURES):
                    await thread.edit(name=name)

            self.delivery.tasks.start(rename(), f"renaming the thread of game {game_id}")


def _draft_of(table: Table) -> Draft:
    return Draft(Purpose.TABLE, table.rules, game_id=table.id)
