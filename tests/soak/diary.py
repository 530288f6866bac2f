"""What the bot posted and what people did, as an outside witness would note it."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from tests.support.screen import Screen

_REQUEST = re.compile("challenges you|invites you|offers you a rematch")
_RUNAWAY = 40  # posts about one moment of one game


class Post(NamedTuple):
    at: float
    place: int
    moment: tuple | None  # the game, its deal and turn, and whether it is over
    pinged: set
    is_request: bool
    disturbances: int  # so far in the whole run


def moment_of(table):
    turns = len(table.log.deal.history) if table.log else 0
    return table.id, table.deal_number, turns, table.ending is not None


def game_on(screen):
    ids = (part["custom_id"] for part in screen.parts if "custom_id" in part)
    found = (re.match(r"(?:hand|more|back|join|accept|rematch):(\d+)", each) for each in ids)
    return next((int(match[1]) for match in found if match), None)


class Diary:
    def __init__(self, club, patch):
        self.club = club
        self.counts = Counter()
        self.posts = []
        self.disturbances = 0  # presses, restarts and faults: all that can call for another post
        self.fresh_starts = defaultdict(list)  # by user id, the posts before each press of Join
        self.restored_at = 0  # the number of posts before the latest restore
        self.caused = set()  # a person, and a moment that their own press brought about
        self.ever_muted = set()
        self._about = Counter()
        commit = club.env.backend.commit_message

        def noted(message, **options):
            if not message.is_ephemeral and message.author_id == club.bot.user.id:
                self._note(message)
            return commit(message, **options)

        patch(club.env.backend, "commit_message", noted)

    @property
    def now(self):
        return self.club.env.now().timestamp()

    def note_press(self, player, custom_id, began_at):
        self.disturbances += 1
        if re.match("accept|join|invited|rematch|enter|open_table|forget", custom_id):
            self.fresh_starts[player.id].append(len(self.posts))
        if custom_id.startswith("reminders"):
            self.ever_muted.add(player.id)
        for loaded in self.club.bot.tables.in_memory():
            if loaded.table.active_at >= began_at:
                self.caused.add((player.id, moment_of(loaded.table)))

    def _note(self, message):
        screen = Screen(message.components, message.content)
        tables = {loaded.id: loaded.table for loaded in self.club.bot.tables.in_memory()}
        table = tables.get(game_on(screen))
        moment = table and moment_of(table)
        in_server = message.channel_id != self.club.group_dm.id
        place = self.club.guild.id if in_server else message.channel_id
        pinged, is_request = set(message.ping_user_ids), bool(_REQUEST.search(screen.text))
        self.posts.append(Post(self.now, place, moment, pinged, is_request, self.disturbances))
        self.counts.update(posts=1, mentions=len(pinged))
        self._about[moment, self.disturbances] += 1
        assert not moment or self._about[moment, self.disturbances] < _RUNAWAY, "endless posts"
