"""Makes SimCord quick, and its clock steady. All use of its private names for that is here."""

import pickle
import sys
import time
from types import SimpleNamespace

import simcord
from discord import app_commands
from discord.ext.commands.bot import BotBase

from bot.art.emojis import PICTURED
from bot.delivery import emojis, pictures
from db import database

_translated = {}


def speed_up(patch):
    # SimCord polls every 50 ms for the bot to settle, which would be half of a test's time.
    patch("simcord.Env._validate_idle", staticmethod(lambda _: 0.001))
    patch("simcord.components.deepcopy", _copy)
    for module in ("gateway", "http.router"):
        patch(f"simcord.{module}.copy", SimpleNamespace(deepcopy=_copy))

    # Tests press faster than people can, so the rate of pictures goes by the simulated clock.
    patch(pictures, "perf_counter", lambda: time.monotonic())

    schedule = simcord.Env._schedule_timer

    def unless_long(env, record, *rest):
        """SimCord also fires a timer once its delay has really passed, in a slow test too."""
        if record.when - env._virtual_time <= 2:
            schedule(env, record, *rest)

    patch(simcord.Env, "_schedule_timer", unless_long)

    finalize = BotBase._call_module_finalizers

    async def keeping_modules(bot, *extension):
        """discord.py forgets the cogs' modules, so every start would import them again."""
        modules = sys.modules.copy()
        await finalize(bot, *extension)
        sys.modules.update(modules)

    patch(BotBase, "_call_module_finalizers", keeping_modules)


def skip_first_start(patch):
    """The pictures are uploaded already, and each command is translated once for all tests."""
    start, translate = simcord.Env.start, app_commands.Command.get_translated_payload

    async def with_pictures(env):
        for name in PICTURED:
            env.backend.create_application_emoji(name)
        await start(env)

    async def remembered(command, tree, translator):
        key = repr(command.to_dict(tree))
        if key not in _translated:
            _translated[key] = await translate(command, tree, translator)
        return _translated[key]

    patch(simcord.Env, "start", with_pictures)
    patch(app_commands.Command, "get_translated_payload", remembered)
    patch(emojis, "_BETWEEN_CHECKS_SECONDS", 10**9)


def skip_waiting_for_the_disk(patch):
    """Only a power cut could show the difference."""
    patch(database, "_WRITER", (*database._WRITER, "synchronous = OFF"))


def draw_one_picture(patch):
    """Every screen still has its scene and its upload, but all get the same few bytes."""
    patch(pictures, "jpeg", lambda *_: b"a picture")


def _copy(payload):
    return pickle.loads(pickle.dumps(payload))
