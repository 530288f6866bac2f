"""Whatever a name holds, it is shown as text."""

import re

import pytest

from bot.screens.kit.names import cut, short_names
from tests.support.club import DAY
from tests.support.deals import run_hearts, stack_a_win, win_solo
from tests.support.ledger import ledger_of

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
    stack_a_win(stack)
    await club.table(odd, bob, start=False)
    seen.append(club.board)
    await odd.press("Start", club.board)
    seen += [club.board, bob.hand]
    await run_hearts(odd, bob)
    seen += [club.board, bob.hand, await bob.slash("review"), await bob.slash("leaderboard")]
    seen.append(await bob.slash("stats", player=odd.actor))
    bars = await mod.press("Seasons and bars", await mod.slash("settings"))
    seen.append(await mod.choose(bars, "Bar", odd.actor))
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
    for name in ("Ann (seat 1)", "ann (seat 2)", "You (seat 3)", "Bolt (seat 4)", "· Bolt"):
        assert f"{name} 5" in club.board


@pytest.mark.parametrize("character", ["🇧🇷", "👩\u200d👩\u200d👧", "👍🏽", "e\u0301", "कि"])
def test_a_cut_keeps_a_character_whole_or_drops_it(character):
    text = f"ab{character}cd"
    cuts = [cut(text, most) for most in range(3, len(text) + 1)]
    assert cuts == [*["ab…"] * len(character), f"ab{character}…", text]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Sam", "Zoé", "Zoe"], ["Sam", "Zoé", "Zoe"]),
        (["Sam", "Ann", "sam"], ["Sam (1)", "Ann", "sam (2)"]),
        (["Sam", "Sam", "Sam (1)"], ["Sam (2)", "Sam (3)", "Sam (1)"]),
        (["Sam", "Sam\u200b"], ["Sam (1)", "Sam\u200b (2)"]),
        (["Zoé", "Zoe\u0301"], ["Zoé (1)", "Zoe\u0301 (2)"]),
    ],
)
def test_names_that_look_the_same_are_numbered_whatever_their_order(names, shown):
    keyed = list(enumerate(names))
    for order in (keyed, keyed[::-1]):
        assert short_names(dict(order)) == dict(enumerate(shown))


async def test_a_flag_is_not_cut_in_half(club):
    await club.member("Maria do Brasil 🇧🇷🇧🇷").slash("tournament")
    assert "Maria do Brasil …" in club.board


async def test_namesakes_are_told_apart_on_leaderboards_and_the_daily_post(club, mod):
    for sam in (club.member("Sam"), club.member("Sam")):
        await sam.slash("daily")
        await sam.play_out()
    shown = [await mod.slash("leaderboard", board=board) for board in ("points", "daily")]
    await mod.choose(await mod.slash("settings"), "daily post", club.channel)
    await club.wait(DAY + 2 * 3600)
    assert "Yesterday:" in club.board
    for screen in (*shown, club.board):
        assert "Sam (1) ·" in screen
        assert "Sam (2) ·" in screen


async def test_entrants_whose_names_begin_alike_keep_the_part_that_differs(club, ann, bob):
    await ann.slash("tournament")
    for player in (bob, *(club.member(f"Bartholomew the Great {n}") for n in ("I", "II"))):
        await player.press("Join", club.board)
    shown = [club.board]
    await ann.press("Start", club.board)
    for screen in (*shown, await ann.press("Standings", club.board)):
        assert re.search(r"Barth…I\b", screen.text)
        assert "Barth…II" in screen


async def test_namesakes_are_told_apart_while_waiting_and_in_the_score(club, stack):
    first, second, *late = (club.member(name) for name in ("Sam", "Sam", "Kim", "Kim"))
    stack_a_win(stack)
    await club.table(first, second)
    for player in late:
        await player.press("Join", club.board)
    assert "Waiting for a seat: Kim (1) · Kim (2)" in club.board
    await run_hearts(first, second)
    assert "Sam (seat 1) wins, and leads Sam (seat 2) 1–0" in club.board


async def test_a_namesake_keeps_one_number_on_every_page(club, ann):
    ledger = ledger_of(club)
    for number in range(12):
        await ledger.deal(f"P{number}", 30 + number, against=None)
    club.sql("UPDATE players SET name = 'Sam' WHERE name IN ('P0', 'P10', 'P11')")
    first = await ann.slash("leaderboard")
    assert "Sam (3) · 41" in first and "Sam (2) · 40" in first
    assert "Sam (1) · 30" in await ann.press("Next", first)
