"""Feats: earning them, and where they show."""

from datetime import UTC, datetime

from engine.ai import Level
from tests.play.test_daily import finish, play_masters_line
from tests.support.deals import HEARTS, lose_solo, stack_a_win, win_shared, win_solo
from tests.support.ledger import ledger_of


def feats(club):
    return {feat for (feat,) in club.sql("SELECT feat FROM feats")}


async def test_a_new_feat_is_a_line_on_its_result_alone_and_outlasts_a_restart(club, ann, stack):
    assert "New feat: Clean run" in await win_solo(ann, stack)
    await club.restart()
    assert "New feat: Clean run" in await ann.press_id(f"hand:{club.game_id}", ann.hand)
    assert "New feat" not in await win_solo(ann, stack)


async def test_three_wins_in_five_deals_running_beat_a_level(club, ann, stack):
    for play in (win_solo, lose_solo, lose_solo, lose_solo, win_solo):
        result = await play(ann, stack)
    assert "Wins against Normal: 2 of your last 5 · A medal takes 3 of 5" in result
    await win_solo(ann, stack, level="easy")
    assert "Steady hand" not in await win_solo(ann, stack)  # The first win has dropped out.
    result = await win_solo(ann, stack)
    assert "New feat: Steady hand" in result and "A medal takes" not in result
    assert club.results()[-1] == ("Ann", 1, 30)


async def test_none_is_earned_with_a_hint_in_practice_or_by_a_stand_in(club, ann, bob, stack):
    stack_a_win(stack)
    await ann.slash("solo", level="normal", opponents=1)
    await ann.play("More", "Hint", "Take the hint", *HEARTS.split())
    stack("3H 4H 5H", "AS AC AD", top="2H", stock="QC QD KS")
    await ann.solo("hand=3")
    await ann.play("3♥", "4♥", "5♥")
    stack_a_win(stack)
    await club.table(ann, bob)
    await club.wait(61)
    await bob.press("Draw")
    while ann.hand.my_turn:
        await ann.move()
        if bob.hand.my_turn:
            await bob.press("Draw")
    assert ("Ann", 1, 50) in club.results()
    assert feats(club) == set()


async def test_three_in_a_row_against_people(club, ann, bob, stack):
    for _ in range(2):
        assert "Hat-trick" not in await win_shared(club, stack, ann, bob)
    assert "Hat-trick" in await win_shared(club, stack, ann, bob)
    assert "Hat-trick" in club.board and "Hat-trick" not in bob.hand


async def test_only_a_rare_one_is_announced_and_only_if_the_server_wants_that(
    club, ann, bob, mod, stack
):
    ledger = ledger_of(club, ann, bob)
    for name in ("Ann", "Bob") * 2:
        await ledger.deal(name, 250, against=Level.MASTER)
    await win_solo(ann, stack, level="master")
    await win_solo(ann, stack, level="master")
    [announced] = club.messages()
    assert "Ann has earned Giant killer!" in announced and not announced.pinged
    await mod.press("Quiet feats", await mod.slash("settings"))
    assert "Giant killer" in await win_solo(bob, stack, level="master")
    assert len(club.messages()) == 1


async def test_stats_count_them_and_name_the_nearest(club, ann, bob, stack):
    for _ in range(2):
        await win_solo(ann, stack)
    stats = await bob.slash("stats", player=ann.actor)
    assert "Feats: 1 of 16 · Nearest: Steady hand" in stats
    assert "Beat Normal three times in five deals running. (2/3)" in stats
    listed = await bob.press("All feats", stats)
    assert listed.text.index("Clean run") < listed.text.index("Still to win")


async def test_a_month_won_is_on_the_next_result(club, ann, stack):
    await win_solo(ann, stack)
    await club.restart(after=32 * 86400)
    assert "Feats: 2 of 16" in await ann.slash("stats")
    assert "New feat: Player of the month" in await win_solo(ann, stack)


async def test_a_month_is_not_won_while_its_last_daily_can_be_finished(club, ann, bob):
    late = datetime(2026, 1, 31, 23, 55, tzinfo=UTC)
    await club.restart(after=(late - club.env.now()).total_seconds())
    for player in (ann, bob):
        await player.slash("daily")
    await club.wait(7 * 60)
    assert "Player of the month" not in await finish(ann)
    assert "Months won" not in await ann.slash("stats")
    await play_masters_line(club, bob)
    await club.wait(3600)
    assert "Months won 1" in await bob.slash("stats")
    assert "Months won" not in await ann.slash("stats")
