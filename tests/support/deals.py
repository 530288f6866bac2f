"""Stacked deals whose course is known, for tests that need a certain ending."""

from tests.support.screen import SUIT_LETTERS

HEARTS = "3♥ 4♥ 5♥ 6♥ 7♥ 9♥ 10♥"
MISFITS = "AS AC AD JS JC JD QS"  # worth 43; none fits a heart of HEARTS
BLANKS = "QC QD KS KC KD 2S 2C"  # nor does any of these; the first six are worth 52
SCORE = 95


def notation(labels):
    return labels.translate(SUIT_LETTERS)


def stack_a_win(stack):
    """Seat 0 runs seven hearts while seat 1 can only draw."""
    stack(notation(HEARTS), MISFITS, top="2H", stock=BLANKS)


def stack_a_slow_win(stack):
    """The same, but seat 1 could follow suit, so a slow game calls them for each turn."""
    stack(notation(HEARTS), "AH JH QH AC AD JS JC", top="2H", stock=BLANKS)


def stack_a_loss(stack):
    """`stack_a_win` with the seats swapped."""
    stack(MISFITS, notation(HEARTS), top="KH", stock="QC QD 2S 2C 2D KS KC")


async def win_solo(player, stack, **options):
    stack_a_win(stack)
    await player.slash("solo", **{"level": "normal", "opponents": 1} | options)
    return await player.play(*HEARTS.split())


async def lose_solo(player, stack, **options):
    stack_a_loss(stack)
    await player.slash("solo", **{"level": "normal", "opponents": 1} | options)
    return await player.play(*["Draw"] * 7)


async def run_hearts(winner, loser):
    """Plays a deal from `stack_a_win` at a shared table."""
    for card in HEARTS.split():
        shown = await winner.press(card)
        if loser.hand.my_turn:
            await loser.press("Draw")
    return shown


async def win_shared(club, stack, winner, loser, **options):
    stack_a_win(stack)
    await club.table(winner, loser, **options)
    return await run_hearts(winner, loser)
