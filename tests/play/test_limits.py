"""What keeps one member from using up what the others need."""

from tests.support.deals import stack_a_win


async def test_only_the_three_copies_pressed_last_are_redrawn(club, ann, bob, stack):
    stack_a_win(stack)
    await club.table(ann, bob)
    for _ in range(4):
        await club.restart()  # after which the older copy cannot be deleted
        await bob.slash("hand")
    copies = bob.private
    for copy in [*copies, copies[0]]:
        assert "Ann's turn" in await bob.press("Back", await bob.press("More", copy))
    await ann.slash("hand")
    await ann.press("3♥")
    assert [copy.my_turn for copy in bob.private] == [True, False, False, True, True]

    assert (await bob.press("Draw", bob.private[1])).my_turn  # an old one still answers
    await bob.slash("hand")
    assert len(bob.private) == 1


async def test_each_person_opens_one_thread_a_minute(club, ann, bob):
    start = int(club.env.now().timestamp())
    await ann.slash("eights", thread=True)
    refusal = await ann.slash("eights", thread=True)
    assert f"one thread a minute, so try again at <t:{start + 60}:T>" in refusal
    assert refusal.private
    await bob.slash("eights", thread=True)
    assert len(club.channel.threads) == 2
    await club.wait(60)
    await ann.slash("eights", thread=True)
    assert len(club.channel.threads) == 3


async def test_a_thread_that_discord_refused_does_not_count(club, ann):
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    assert "would not open a thread" in await ann.slash("eights", thread=True)
    await ann.slash("eights", thread=True)
    assert len(club.channel.threads) == 1
