"""Whatever a name holds, it is shown as text."""

import re

import pytest

from tests.support.deals import run_hearts, stack_a_win, win_solo

BREAK = "\u200b"
NAMES = {
    "@everyone": f"@{BREAK}everyone",
    "**x**": r"\*\*x\*\*",
    "# big": r"\# big",
    "[a](http://b)": rf"\[a\](http\:{BREAK}/{BREAK}/b)",
    "<t:0>": rf"<{BREAK}t\:0\>",
    "- item": r"\- item",
    "1. `first`": r"1\. \`first\`",
    "\u202eשלום": "\u2068שלום\u2069",
    "'); DROP TABLE games;--{x}": "'); DROP TABLE games;--{x}",
}


@pytest.mark.parametrize(("name", "written"), NAMES.items(), ids=range(len(NAMES)))
async def test_on_every_screen(club, bob, mod, stack, name, written):
    odd = club.member(name)
    seen = [await odd.slash("stats")]
    await win_solo(odd, stack)
    seen.append(club.board)  # the milestone
    stack_a_win(stack)
    await club.table(odd, bob, start=False)
    seen.append(club.board)
    await odd.press("Start", club.board)
    seen += [club.board, bob.hand]
    await run_hearts(odd, bob)
    seen += [club.board, bob.hand, await bob.slash("review"), await bob.slash("leaderboard")]
    seen.append(await bob.slash("stats", player=odd.actor))
    seen.append(await mod.choose(await mod.slash("settings"), "Bar", odd.actor))
    for shown in seen:
        assert written in shown.raw_text
        assert not re.search(re.escape(name), shown.raw_text.replace(written, ""))
        assert not (shown.stored.mention_everyone or shown.stored.ping_user_ids)


async def test_people_whose_names_are_taken_are_told_apart(club, ann):
    others = [club.member(name) for name in ("ann", "You", "Bolt")]
    await club.table(ann, *others, computers=["Normal"], start=False)
    offered = [option["label"] for option in club.board.menu("Remove")["options"]]
    assert offered == ["ann (seat 2)", "You (seat 3)", "Bolt (seat 4)", "Bolt (Normal)"]
    await ann.press("Start", club.board)
    for name in ("Ann (seat 1)", "ann (seat 2)", "You (seat 3)", "Bolt (seat 4)", "Bolt (Normal)"):
        assert f"{name} 5\n" in club.board
