"""The training simulator is the game written a second time, so it is held to the engine."""

import shutil
from itertools import product
from random import Random

import numpy as np
import pytest

import engine.deal
from engine import Deal, DrawRule, Move, Rules, Suit
from engine.ai.features import LIMITS, describe
from engine.ai.levels import decide, winning_move
from engine.ai.master import candidates, shipped_network
from engine.cards import DECK
from engine.moves import DRAW, PASS
from tools.train import learn, mix, simulator

EVERY_COMBINATION = [
    Rules(draw, *switches) for draw in DrawRule for switches in product((False, True), repeat=4)
]

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")


def move_of(code):
    if code >= 260:
        return (DRAW, PASS)[code - 260]
    card, named = divmod(code, 5)
    return Move("play", DECK[card], Suit(named) if named < 4 else None)


def check_choice(view, player, move):
    if player < mix.LEARNER:
        rng = Random(0)
        assert any(decide(view, mix.WRITTEN[player], rng) == move for _ in range(400))
    elif won := winning_move(view):
        assert move == won
    else:
        moves = candidates(view)
        chances = shipped_network().chances(describe(view, moves))
        assert chances[moves.index(move)] == pytest.approx(max(chances), abs=1e-4)


@pytest.mark.parametrize("rules", EVERY_COMBINATION, ids=lambda rules: rules.notation)
def test_it_agrees_with_the_engine_move_for_move(rules, monkeypatch):
    def their_shuffle(cards, seed, number):
        order = tuple(DECK[next(trace)] for _ in range(-next(trace)))
        assert sorted(order) == sorted(cards)
        return order

    monkeypatch.setattr(engine.deal, "shuffled", their_shuffle)
    rng = Random(rules.notation)
    for seats in (2, 2, rng.randint(3, 5), rng.randint(6, 16)):
        players = rng.choices(range(mix.LEARNER + 2), k=seats)
        written = np.zeros(4_000_000, np.int32)
        batch = simulator.play(
            np.array([mix.setup(rules, players)], np.int32),
            rng.getrandbits(63),
            [simulator.frozen(shipped_network())] * 2,
            simulator.Curiosity(),
            written,
        )
        trace = map(int, written)
        deal = Deal.start(rules, seats, bytes(32), dealer=(next(trace) - 1) % seats)
        while not deal.over:
            view = deal.view(deal.turn)
            assert next(trace) == len(view.moves)
            for move, row in zip(view.moves, describe(view, view.moves), strict=True):
                assert move_of(next(trace)) == move
                assert [next(trace) for _ in LIMITS] == list(row)
            move = move_of(next(trace))
            check_choice(view, players[deal.turn], move)
            deal = deal.after(move)
        assert (deal.winner, len(deal.history)) == (batch.winners[0], batch.turns[0])


def test_a_fresh_network_learns_to_beat_easy():
    learner = learn.Learner([0])
    setups = np.array([mix.setup(EVERY_COMBINATION[0], [mix.LEARNER, 0])] * 400, np.int32)
    for seed in range(20):
        networks = [simulator.frozen(learner.network)]
        batch = simulator.play(setups, seed, networks, simulator.Curiosity(random_moves=0.03))
        learner.study(batch.rows, batch.targets, rate=2e-3)
    assert (batch.winners == 0).mean() > 0.55
