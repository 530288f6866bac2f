"""The least of Discord's JSON that discord.py accepts."""

APPLICATION_ID = 800_000_000_000_000_008
TOKEN = "a.fake.token"
EPHEMERAL = 64
_EVERYTHING = str(2**51 - 1)
_LONG_AGO = "2020-01-01T00:00:00+00:00"


def user(user_id):
    return {"id": str(user_id), "username": f"p{user_id}", "discriminator": "0", "avatar": None}


BOT = user(APPLICATION_ID) | {"bot": True}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Crazy Eights",
    "description": "",
    "icon": None,
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": user(1),
    "verify_key": "",
    "flags": 0,
}
USER_INSTALLS = {"integration_types_config": {"0": {}, "1": {}}}  # more of the application


def guild(guild_id):
    return {"id": str(guild_id), "name": "Club", "unavailable": False, "member_count": 2}


def message(stored):
    return {
        "id": str(stored.id),
        "channel_id": str(stored.channel_id),
        "author": BOT,
        "content": stored.content or "",
        "timestamp": _LONG_AGO,
        "edited_timestamp": None,
        "tts": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "embeds": [],
        "pinned": False,
        "type": 0,
        "flags": (0 if stored.content else 1 << 15) | (EPHEMERAL if stored.owner else 0),
        "components": stored.components,
    }


def _member(user_id):
    return {
        "user": user(user_id),
        "roles": [],
        "joined_at": _LONG_AGO,
        "flags": 0,
        "permissions": _EVERYTHING,
    }


def _in_server(person):
    return {
        "guild_id": str(person.guild_id),
        "channel": {"id": str(person.channel_id), "type": 0, "name": "cards", "position": 0},
        "member": _member(person.id),
    }


def _in_group_dm(person, installer_id):
    return {
        "channel": {"id": str(person.channel_id), "type": 3, "name": "Friends"},
        "user": user(person.id),
        "context": 2,
        "authorizing_integration_owners": {"1": str(installer_id)},
    }


def interaction(call, data, installer_id):
    """Only a group DM has an installer."""
    person = call.person
    return {
        "id": str(call.id),
        "application_id": str(APPLICATION_ID),
        "type": 3 if call.pressed else 2,
        "token": call.token,
        "version": 1,
        "data": data,
        **(_in_group_dm(person, installer_id) if installer_id else _in_server(person)),
        "app_permissions": _EVERYTHING,
        "attachment_size_limit": 10_000_000,
        **({"message": message(call.pressed)} if call.pressed else {}),
    }


def command(name, options):
    """An option's value is text, a number or a person."""
    typed, users, members = [], {}, {}
    for key, value in options.items():
        if isinstance(value, str | int):
            typed.append({"name": key, "value": value, "type": 3 if isinstance(value, str) else 4})
            continue
        typed.append({"name": key, "value": str(value.id), "type": 6})
        users[value.id] = user(value.id)
        if value.guild_id:
            members[value.id] = _member(value.id)
    resolved = {"users": users, "members": members}
    return {"id": "1", "name": name, "type": 1, "options": typed, "resolved": resolved}
