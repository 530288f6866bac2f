"""A second opinion: OpenSpiel's Crazy Eights, fed our cards, must agree on moves and turn order.

Its known differences are stepped around: after a draw it allows any playable card, it names a
suit and passes as actions of their own, an upturned special card has its effect, and it reshuffles
in its own way, so a comparison ends with the stock.
"""

from random import Random

import pytest

from engine import Deal, Rank, Rules
from engine.moves import DRAW, PASS

pyspiel = pytest.importorskip("pyspiel", reason="OpenSpiel is not installed (the dev extra)")

SPECIAL = (Rank.EIGHT, Rank.TWO, Rank.QUEEN, Rank.ACE)
THEIR_DRAW, THEIR_PASS, THEIR_FIRST_SUIT = 52, 53, 54


def their_suit(suit):
    return "CDHS".index(str(suit))


def their_card(card):
    return 4 * ((card.rank - 2) % 13) + their_suit(card.suit)


def compare(deal, game, rng):
    """Returns how many positions agreed."""
    seats = len(deal.hands)
    theirs = game.new_initial_state()
    theirs.apply_action(52 + deal.dealer)
    for place in range(len(deal.hands[0])):
        for step in range(seats):
            theirs.apply_action(their_card(deal.hands[(deal.turn + step) % seats][place]))
    theirs.apply_action(their_card(deal.top))

    compared = 0
    while not deal.over and len(deal.stock) > max(1, deal.debt):
        assert theirs.current_player() == deal.turn
        moves = deal.legal_moves()
        ours = {
            their_card(m.card) if m.card else THEIR_DRAW if m == DRAW else THEIR_PASS for m in moves
        }
        if deal.before_turn:
            assert ours <= set(theirs.legal_actions())
        else:
            assert ours == set(theirs.legal_actions())
        compared += 1

        move = rng.choice(moves)
        before, deal = deal, deal.after(move)
        if move == DRAW:
            theirs.apply_action(THEIR_DRAW)
            for card in deal.received[before.turn]:
                theirs.apply_action(their_card(card))
            if not deal.before_turn and theirs.current_player() == before.turn:
                theirs.apply_action(THEIR_PASS)
        else:
            theirs.apply_action(THEIR_PASS if move == PASS else their_card(move.card))
            if move.named is not None:
                theirs.apply_action(THEIR_FIRST_SUIT + their_suit(move.named))
    assert theirs.is_terminal() == deal.over
    return compared


@pytest.mark.parametrize("special", [False, True], ids=["standard", "special cards"])
@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6, 10, 15])
def test_legal_moves_and_turn_order_agree(seats, special):
    game = pyspiel.load_game(
        "crazy_eights",
        {
            "players": seats,
            "max_draw_cards": 1,
            "use_special_cards": special,
            "reshuffle": True,
            "max_turns": 10000,
        },
    )
    rules = Rules(queens_skip=special, twos_draw=special, aces_reverse=special)
    rng = Random(seats)
    deals = (Deal.start(rules, seats, rng.randbytes(32), rng.randrange(seats)) for _ in range(100))
    assert sum(compare(deal, game, rng) for deal in deals if deal.top.rank not in SPECIAL) > 800
