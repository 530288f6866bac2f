"""Syncing the slash commands, and /help."""

import re

import discord
import pytest

from bot.screens.kit.language import CODES, language_of
from bot.slash_commands import CommandSync

SLASH, IN_USER_MENU = 1, 2

pytestmark = pytest.mark.first_start


def syncs(club):
    return [request.json for request in club.env.http_requests if request.method == "PUT"]


async def test_commands_are_synced_only_when_they_have_changed(club, monkeypatch):
    await club.restart()
    assert len(syncs(club)) == 1
    monkeypatch.setattr(type(language_of("de")), "say", lambda _, message: message)
    await club.restart()
    assert len(syncs(club)) == 2


async def test_commands_that_another_program_replaced_are_synced_again(club, ann):
    await club.bot.http.bulk_upsert_global_commands(club.bot.application_id, [])
    await club.restart()
    assert (await ann.slash("solo")).cards


async def test_a_refused_sync_is_logged_and_tried_again_while_the_bot_runs(club, ann, complaints):
    club.sql("DELETE FROM synced_commands")
    club.env.inject_error("PUT", "/applications/*", status=400, code=30034)
    await club.restart()
    assert "could not be synced (HTTP 400, code 30034)" in complaints.take()
    assert (await ann.slash("solo")).cards
    assert not club.sql("SELECT * FROM synced_commands")
    await club.wait(600)
    assert club.sql("SELECT * FROM synced_commands")


async def test_a_command_in_a_users_menu_is_synced_with_its_name_translated(
    club, ann, bob, monkeypatch
):
    chosen, start = [], CommandSync.start

    @discord.app_commands.context_menu(name="Delete my data")  # any text that the catalogues have
    async def in_menu(interaction: discord.Interaction, member: discord.Member):
        chosen.append(member.id)
        await interaction.response.defer()

    def start_with_it(sync):
        sync._tree.add_command(in_menu)
        start(sync)

    monkeypatch.setattr(CommandSync, "start", start_with_it)
    await club.restart()
    menus = {c["name"]: c for c in syncs(club)[-1] if c["type"] == IN_USER_MENU}
    names = menus["Delete my data"]["name_localizations"]
    assert names["de"] == language_of("de").say("Delete my data") != "Delete my data"
    assert "Delete my data" not in club.bot.command_sync.ids
    await ann.actor.context_menu(ann.channel, "Delete my data", bob.actor)
    assert chosen == [bob.id]

    for name, menu in menus.items():  # the bot's own too: one that is too long fails the whole sync
        assert all(len(text) <= 32 for text in (name, *menu["name_localizations"].values()))


async def test_help_mentions_every_other_command(club, ann):
    await club.restart()  # so that the ids do not come from a sync
    mentioned = dict(re.findall(r"</([\w-]+):(\d+)>", (await ann.slash("help")).raw_text))
    commands = await club.bot.tree.fetch_commands()
    registered = {c.name: str(c.id) for c in commands if c.type.value == SLASH}
    assert mentioned | {"help": registered["help"]} == registered


async def test_commands_are_translated_within_discords_limits(club):
    commands = [command for command in syncs(club)[-1] if command["type"] == SLASH]
    options = [option for command in commands for option in command.get("options", ())]
    choices = [choice for option in options for choice in option.get("choices", ())]
    descriptions = [item["description_localizations"] for item in (*commands, *options)]
    for texts in (*descriptions, *(item["name_localizations"] for item in (*options, *choices))):
        assert {language_of(locale).code for locale in texts} == set(CODES[1:])
        assert texts["es-419"] == texts["es-ES"]
        assert all(1 <= len(text) <= 100 for text in texts.values())
    for option in options:
        for name in option["name_localizations"].values():
            assert re.fullmatch(r"[\w-]{1,32}", name) and name == name.lower()
    for command in commands:
        assert not command.get("name_localizations")
        for locale in descriptions[0]:
            names = [option["name_localizations"][locale] for option in command.get("options", ())]
            assert len(set(names)) == len(names)
    [solo] = [command for command in commands if command["name"] == "solo"]
    assert "Computer" in solo["description_localizations"]["de"]
    assert [choice["value"] for choice in solo["options"][0]["choices"]][-1] == "master"


@pytest.mark.parametrize(("installed_by", "said"), [("0", "is closed"), ("1", "Manage Messages")])
async def test_end_trusts_discords_check_only_for_the_servers_own_install(
    club, ann, mod, clients, installed_by, said
):
    """Discord lets a command through for a role that was granted it, or for a person's install."""
    await ann.slash("eights")
    clients.may_only(mod, send_messages=True)
    clients.set(mod, authorizing_integration_owners={installed_by: str(club.guild.id)})
    assert said in await mod.slash("end")


async def test_help_has_the_hosts_policy_and_contact(club, ann):
    assert "Privacy" not in await ann.slash("help")
    club.bot.application.privacy_policy_url = "https://example.com/privacy"
    club.bot.application.description = "Write to\ncards@example.com"
    footer = (await ann.slash("help")).text.splitlines()[-1]
    assert "[Privacy policy](<https://example.com/privacy>)" in footer
    assert "host: Write to cards@example.com" in footer
