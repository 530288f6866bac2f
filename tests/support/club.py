"""The real bot on SimCord, with players who type commands and press what they see."""

import sqlite3
from contextlib import closing, contextmanager
from itertools import count

import discord
import simcord

from bot.client import create_bot
from bot.screens.kit.language import ENGLISH
from db import preferences
from db.file import backups
from db.play import games
from engine import Rules
from tests.support.screen import Screen
from tests.support.translated import english

# Slower than the bot paces its channel requests, so that no test has to sleep for real.
THINKING_SECONDS = 0.2
DAY = 24 * 3600
_COPIES = count()
BEHIND_MORE = ("Hint", "Rules", "Leave")


class Shown(Screen):
    """A snapshot of a message. Pressing on it later is pressing on an old copy."""

    def __init__(self, env, message):
        super().__init__(message.components, message.content)
        self.id = message.id
        self.stored = message
        self.handle = simcord.ResponseMessage(env, message)
        self.pinged = set(message.ping_user_ids)
        self.private = message.is_ephemeral


class Player:
    def __init__(self, club, actor, channel):
        self.club, self.actor, self.channel = club, actor, channel
        self.id, self.name = actor.id, actor.name
        self.result = None

    def at(self, channel):
        return Player(self.club, self.actor, channel)

    @property
    def private(self):
        return [m for m in self.club.messages(self.channel, viewer=self.id) if m.private]

    @property
    def hand(self):
        """Their newest private message that belongs to a game."""
        return next(
            shown
            for shown in reversed(self.private)
            if shown.is_hand
            if not any(title in shown for title in ("## Review", "## How to play", "## Your games"))
        )

    async def slash(self, command, **options):
        where = () if self.channel.guild is None else (self.channel,)
        return await self._did(self.actor.slash(*where, command, **options))

    async def press(self, label, on=None):
        """Returns the message that answered: a new one, or else the one that was pressed."""
        on = on or self.hand
        if label in BEHIND_MORE and label not in on.labels:
            on = await self.press("More", on)
        return await self.press_id(on.button(label)["custom_id"], on)

    async def press_beside(self, words, on):
        """The button of the entry of a list that has these words."""
        [entry] = [
            p for p in on.parts if "accessory" in p and words in p["components"][0]["content"]
        ]
        return await self.press_id(entry["accessory"]["custom_id"], on)

    async def press_id(self, custom_id, on):
        """Also an id that the message no longer has, as a client with an old picture sends it."""
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._did(
            simcord.actors._component_interaction(self.actor, on.stored, data), on
        )

    async def choose(self, on, words, *choices):
        """Picks options by their labels, or a member."""
        menu = on.menu(words)
        values = {english(option["label"]): option["value"] for option in menu.get("options", ())}
        picked = [values[choice] if isinstance(choice, str) else choice for choice in choices]
        return await self._did(
            self.actor.select(on.handle, picked, custom_id=menu["custom_id"]), on
        )

    async def pick(self, label, on):
        """An option, from whichever menu has it."""
        [menu] = [
            p for p in on.parts if label in [english(o["label"]) for o in p.get("options", ())]
        ]
        [value] = [
            option["value"] for option in menu["options"] if english(option["label"]) == label
        ]
        return await self._did(
            self.actor.select(on.handle, [value], custom_id=menu["custom_id"]), on
        )

    async def fill(self, **answers):
        """Submits the form that is open."""
        return await self._did(self.actor.submit_modal(self.result, answers))

    async def edit(self, editor, topic, *choices):
        """One change from the editor's first screen. `topic` is a button or a special card."""
        if topic in editor.labels:
            page = await self.press(topic, editor)
        else:
            page = await self.choose(editor, "special card", topic)
        return await self.choose(page, "", *choices)

    async def type_target(self, editor, typed):
        """From the editor's first screen, or from Length."""
        length = await self.press("Length", editor) if "Length" in editor.labels else editor
        await self.press("Type a target", length)
        return await self.fill(target=typed)

    async def has_rules(self, notation):
        """Stores them as My rules, which saves a test the presses in the editor."""
        await self.club.bot.db.write(preferences.set_rules, self.id, Rules.parse(notation))

    async def solo(self, notation):
        await self.has_rules(notation)
        return await self.slash("solo", rules="mine")

    async def move(self):
        return await self.press(self.hand.next_press())

    async def play(self, *labels):
        for label in labels:
            shown = await self.press(label)
        return shown

    async def play_out(self):
        """A solo deal, to its end."""
        while self.hand.my_turn:
            await self.move()
        return self.hand

    async def _did(self, action, on=None):
        self.result = result = await action
        assert result.acknowledged
        await self.club.wait(THINKING_SECONDS)
        answer = result.followups[-1] if result.followups else result.response or on
        stored = answer and self.club.env.backend.messages.get(self.channel.id, {}).get(answer.id)
        return stored and Shown(self.club.env, stored)


class Club:
    def __init__(self, env, channel, settings=None):
        self.env, self.settings = env, settings
        self.guild, self.channel = channel.guild, channel

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, channel=None, user=None, **permissions):
        channel = channel or self.channel
        guild = channel.guild
        roles = [guild.create_role("Staff", permissions=discord.Permissions(**permissions))]
        user = user or self.env.create_user(f"user{len(self.env.backend.users)}")
        actor = guild.add_member(user, nick=name, roles=roles if permissions else ())
        player = Player(self, actor, channel)
        player.user, player.name = user, name
        return player

    def messages(self, channel=None, viewer=None):
        stored = self.env.backend.messages[(channel or self.channel).id].values()
        return [Shown(self.env, message) for message in stored if message.visible_to(viewer)]

    def board_in(self, channel):
        return next(m for m in reversed(self.messages(channel)) if not m.content)

    @property
    def board(self):
        return self.board_in(self.channel)

    @property
    def plain(self):
        """The messages that can notify: a slow game's, a challenge, and all mentions."""
        return [shown for shown in self.messages() if shown.content]

    @property
    def reminders(self):
        return [shown for shown in self.messages() if "it is your turn" in shown]

    async def table(
        self, *players, computers=(), start=True, game=None, rules=None, target=None, clock=None
    ):
        """The first player hosts. `game` is a set's name, `rules` notation, and `clock` seconds."""
        host = players[0]
        await host.slash("eights")
        for player in players[1:]:
            await player.press("Join", self.board_in(host.channel))
        for level in computers:
            await host.press(level, await host.press("Add computer", self.board_in(host.channel)))
        if game:
            await host.choose(self.board_in(host.channel), "Choose the game", game)
        if rules or target:
            await host.has_rules(f"{rules or 'one'},to={target}" if target else rules)
            await host.choose(self.board_in(host.channel), "Choose the game", "My rules")
        if clock:
            length = f"{ENGLISH.duration(int(clock))} a turn"
            await host.choose(self.board_in(host.channel), "a turn", length)
        if start:
            await host.press("Start", self.board_in(host.channel))

    async def wait(self, seconds):
        """A day at a time, since SimCord allows one step only five real seconds."""
        days, rest = divmod(seconds, DAY)
        for step in [DAY] * int(days) + [rest]:
            await self.env.advance_time(step)

    async def restart(self, after=0, meanwhile=None):
        with self.env.time_context():
            await self.bot.close()
        await self.wait(after)
        if meanwhile:
            self.env.backend.subscribers.clear()  # a stopped bot hears nothing
            meanwhile()
        await self.env.restart_bot(create_bot(self.settings))
        await self.wait(THINKING_SECONDS)

    async def restore(self, backup, after=0):
        """Stops the bot, and starts it on a file from `back_up`."""
        path = self.settings.eights_database
        await self.restart(after, meanwhile=lambda: backups.restore(path, backup))

    def back_up(self):
        path = self.settings.eights_database
        backups.back_up(path, backup := path.with_name(f"copy-{next(_COPIES)}"))
        return backup

    @contextmanager
    def failing(self, method, path, status, code=0):
        """Discord answers every such request with this error, for the length of the block."""
        self.env.inject_error(method, path, status=status, code=code, times=None)
        fault = self.env.backend.faults[-1]
        yield
        self.env.backend.faults.remove(fault)

    def posts(self):
        """Every attempt so far to post in a channel."""
        requests = self.env.http_requests
        return [r.json for r in requests if r.method == "POST" and r.path.endswith("/messages")]

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.settings.eights_database)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def dump(self):
        with closing(sqlite3.connect(self.settings.eights_database)) as connection:
            return "\n".join(connection.iterdump())

    def results(self):
        """Name, won and points of every result, in order."""
        return self.sql(
            """SELECT name, won, points FROM results JOIN players USING (guild_id, user_id)
               ORDER BY game_id, deal, name"""
        )

    def stored_rules(self, table="games"):
        """Of the newest row."""
        [(notation,)] = self.sql(f"SELECT rules FROM {table} ORDER BY rowid DESC LIMIT 1")
        return Rules.parse(notation)

    @property
    def game_id(self):
        """Of the newest game."""
        return self.sql("SELECT max(id) FROM games")[0][0]

    @contextmanager
    def locked(self):
        """Another program holds the database's write lock."""
        with closing(sqlite3.connect(self.settings.eights_database, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    def in_memory(self):
        """The ids of the games."""
        return [loaded.id for loaded in self.bot.tables.in_memory()]

    async def turns(self):
        return len((await self.deal()).history)

    async def deal(self):
        """The newest game's deal, secrets and all, rebuilt from the database."""
        table, _ = await self.bot.db.look_up(games.load, self.game_id)
        return table.log.deal
