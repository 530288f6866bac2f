from random import Random

import numpy as np
import pytest

from engine import Rules
from engine.ai.features import LIMITS, describe
from engine.ai.master import best_move, shipped_network
from engine.ai.network import Network
from engine.ai.simple import easy
from engine.arena import Contest, Verdict
from engine.moves import DRAW
from tests.support.rules import NAMED_SETS, random_deal
from tools.train.calibration import Forecasts, by_tenth
from tools.train.examples import LAMBDA, Decision, examples_from
from tools.train.learn import gradients, random_network, widened
from tools.train.run import OtherPlan, Plan, Run


def finished(run):
    while run.rounds_done < run.plan.rounds:
        run.play_round()
    return run.optimizer.network


def test_a_stopped_run_resumes_and_ends_with_the_same_weights(tmp_path):
    plan, checkpoint = Plan(1, deals=9, from_random=False, deals_a_round=3), tmp_path / "run"
    whole = finished(Run.resume_or_start(plan, checkpoint))
    stopped = Run.resume_or_start(plan, checkpoint)
    stopped.play_round()
    stopped.save(checkpoint)
    resumed = Run.resume_or_start(plan, checkpoint)
    assert resumed.rounds_done == 1
    assert all(map(np.array_equal, finished(resumed).arrays, whole.arrays))
    assert not np.array_equal(whole.arrays[0], shipped_network().arrays[0])
    with pytest.raises(OtherPlan):
        Run.resume_or_start(Plan(2, deals=9, from_random=False), checkpoint)


def test_a_widened_network_ignores_its_new_features():
    first, *rest = shipped_network().arrays
    network = widened(Network([first[: -LIMITS[-1]], *rest]))
    view = random_deal(NAMED_SETS[0], 2, Random(0)).view(None)
    [row] = describe(view._replace(seat=view.turn), [DRAW])
    rows = [row[:-1] + bytes([last]) for last in (0, LIMITS[-1])]
    low, high = network.chances(rows)
    assert low == pytest.approx(high, abs=1e-6)


def test_an_outcome_is_not_credited_to_moves_before_a_random_one():
    decisions = [Decision(DRAW, b"", 0.5, explored) for explored in (False, True, False)]
    targets = [example.target for example in examples_from(decisions, won=True)]
    assert targets == pytest.approx([1, LAMBDA + (1 - LAMBDA) * 0.5, 0.5])


def test_calibration_groups_forecasts_by_tenth():
    low, high = by_tenth([Forecasts([0.12, 0.18, 1.0], True), Forecasts([0.15], False)])
    assert low[:3] == pytest.approx((3, 0.15, 2 / 3))
    assert high[:3] == (1, 1, 1)


def test_the_gradient_is_the_slope_of_the_loss():
    network = Network([array.astype(float) for array in random_network(0).arrays])
    numbers = np.random.default_rng(0).integers(3, size=(8, len(LIMITS)), dtype=np.uint8)
    targets = np.linspace(0, 1, len(numbers))

    def loss():
        chances = network.activations(numbers)[-1].ravel()
        return -np.mean(targets * np.log(chances) + (1 - targets) * np.log(1 - chances))

    for array, gradient in zip(network.arrays, gradients(network, numbers, targets), strict=True):
        steepest, before = np.abs(gradient).argmax(), loss()
        array.flat[steepest] += 1e-7
        assert (loss() - before) / 1e-7 == pytest.approx(gradient.flat[steepest], rel=1e-3)


def test_a_network_improves_from_random_weights(tmp_path):
    """Rounding differs between processors, and moves the result by up to 0.1.

    So it starts from typical weights, which win a fifth of their deals, and not from lucky ones.
    """

    def win_rate(network):
        contest = Contest(lambda view, rng: best_move(view, network)[0], easy, Rules(), 2, seed=1)
        return Verdict.of([contest.pairing(number) for number in range(40)]).win_rate

    run = Run.resume_or_start(Plan(3, 150, from_random=True, deals_a_round=5), tmp_path / "run")
    before = win_rate(run.optimizer.network)
    assert win_rate(finished(run)) > before + 0.1
