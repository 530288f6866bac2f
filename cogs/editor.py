"""The rules editor, for /solo, a lobby and /settings alike.

It edits a stored draft, which belongs to one person and changes nothing else until it is used.
The cog that opened it handles Use these rules, and gets the result from `finish`.
"""

from dataclasses import replace

from bot.delivery.reply import Reply
from bot.screens.kit import controls, refusals
from bot.screens.rules import editor as screens
from bot.screens.rules import names, topics
from bot.screens.rules.editor import OpenDraft
from bot.screens.rules.length import Players
from bot.screens.rules.topics import Change, Topic
from bot.tables.problems import Problem
from cogs.common.base import Cog
from cogs.common.router import Router, on_press
from cogs.common.rule_choices import rules_named
from db import preferences
from db.play import drafts
from db.play.drafts import Draft, Purpose
from engine import Contradiction, Rules, RuleSet
from engine.rules import SEATS
from engine.table.actions import OpenHostMenu
from engine.table.lobby import undealable
from engine.table.refusal import Refused
from engine.table.view import table_view


class EditorCog(Cog):
    async def open(self, reply: Reply, draft: Draft) -> None:
        players = await self._players(reply, draft)
        opened = OpenDraft(await self.store(reply, draft), draft, players, reply.nonce)
        await reply.show(screens.overview(reply.lang, opened))

    async def chosen_set(self, reply: Reply, current: Draft) -> Rules | None:
        """Reads a `set_menu`. None if the choice was to open the editor, which is the answer."""
        if (choice := "".join(reply.values)) == screens.CUSTOM:
            await self.open(reply, current)
            return None
        return await rules_named(self.db, reply.person, choice, current.rules)

    async def finish(self, reply: Reply, draft_id: int) -> Draft | None:
        """The draft to use. Call `keep` once a game or a setting has taken its rules.

        None if it cannot be dealt. The editor then says why, which is the answer.
        """
        opened = await self._resume(reply, draft_id)
        if refusal := undealable(opened.rules, opened.players.seats):
            why = refusals.sentence(reply.lang, refusal)
            await reply.show(screens.overview(reply.lang, opened, refusal=why))
            return None
        return opened.draft

    async def keep(self, reply: Reply, rules: Rules) -> None:
        """They become My rules, unless they are just a named set."""
        if RuleSet.of(rules) is None:
            await self.db.write(preferences.set_rules, reply.person.user_id, rules)

    async def store(self, reply: Reply, draft: Draft) -> int:
        return await self.db.write(drafts.create, reply.person.user_id, draft, self.now())

    async def load(self, reply: Reply, draft_id: int) -> Draft:
        draft = await self.db.look_up(drafts.load, draft_id, reply.person.user_id)
        if draft is None:
            raise Refused(Problem.DRAFT_GONE)
        return draft

    @on_press
    async def back(self, reply: Reply, control: controls.ShowDraft) -> None:
        await reply.show(screens.overview(reply.lang, await self._resume(reply, control.draft)))

    @on_press
    async def start_from_set(self, reply: Reply, control: controls.StartFromSet) -> None:
        opened, lang = await self._resume(reply, control.draft), reply.lang
        try:
            rules = await rules_named(self.db, reply.person, "".join(reply.values), opened.rules)
        except Refused as refused:
            why = refusals.sentence(lang, refused.refusal)
            await reply.show(screens.overview(lang, opened, refusal=why))
        else:
            news = names.replaced(lang, opened.rules, rules)
            await reply.show(screens.overview(lang, await self._saved(opened, rules), news=news))

    @on_press
    async def open_topic(
        self, reply: Reply, control: controls.OpenTopic | controls.PickSpecialCard
    ) -> None:
        name = control.topic if isinstance(control, controls.OpenTopic) else "".join(reply.values)
        opened = await self._resume(reply, control.draft)
        await reply.show(screens.topic_screen(reply.lang, opened, _topic(name)))

    @on_press
    async def choose(self, reply: Reply, control: controls.EditRules) -> None:
        opened, topic = await self._resume(reply, control.draft), _topic(control.topic)
        offered = {o.value for o in topic.options(reply.lang, opened.rules, opened.players)}
        if not (offered.issuperset(reply.values) and (reply.values or topic.several)):
            raise Refused(Problem.MALFORMED)
        await self._change(reply, opened, topic, topic.changes(reply.values))

    @on_press
    async def type_target(self, reply: Reply, control: controls.TypeTarget) -> None:
        opened, lang = await self._resume(reply, control.draft), reply.lang
        if (typed := reply.typed) is None:
            await reply.ask(screens.target_form(lang, control))
        elif target := topics.typed_target(lang, typed):
            changes = topics.LENGTH.changes([Rules(target=target).notation])
            await self._change(reply, opened, topics.LENGTH, changes)
        else:
            why = screens.bad_target(lang, typed)
            await reply.show(screens.topic_screen(lang, opened, topics.LENGTH, why))

    async def _change(
        self, reply: Reply, opened: OpenDraft, topic: Topic, changes: list[Change]
    ) -> None:
        """Makes each change that can hold. If one cannot, the topic stays open and says why."""
        rules, seats, lang, why = opened.rules, opened.players.seats, reply.lang, ""
        for change in changes:
            try:
                changed = change(rules)
            except Contradiction as error:
                why = names.contradiction(lang, error, rules)
                continue
            # Rules that were too big for the table already must not block an unrelated change.
            if (refusal := undealable(changed, seats)) and refusal != undealable(rules, seats):
                why = refusals.sentence(lang, refusal)
            else:
                rules = changed
        opened = await self._saved(opened, rules)
        await reply.show(
            screens.topic_screen(lang, opened, topic, why)
            if why
            else screens.overview(lang, opened)
        )

    async def _resume(self, reply: Reply, draft_id: int) -> OpenDraft:
        draft = await self.load(reply, draft_id)
        return OpenDraft(draft_id, draft, await self._players(reply, draft), reply.nonce)

    async def _saved(self, opened: OpenDraft, rules: Rules) -> OpenDraft:
        await self.db.write(drafts.set_rules, opened.id, rules)
        return replace(opened, draft=replace(opened.draft, rules=rules))

    async def _players(self, reply: Reply, draft: Draft) -> Players:
        """For a lobby it is refused unless the person hosts, and keeps the lobby from idling."""
        match draft.purpose:
            case Purpose.SOLO:
                return Players(draft.opponents + 1, people=1)
            case Purpose.TABLE:
                await self.act(reply, draft.game_id, OpenHostMenu(reply.person))
                return Players.at(table_view((await self.game(reply, draft.game_id)).table, None))
            case Purpose.SERVER:
                return Players(SEATS[0], people=SEATS[0])


class CogWithEditor(Cog):
    def __init__(self, router: Router, editor: EditorCog) -> None:
        super().__init__(router)
        self.editor = editor


def _topic(name: str) -> Topic:
    if name not in topics.TOPICS:
        raise Refused(Problem.MALFORMED)
    return topics.TOPICS[name]
