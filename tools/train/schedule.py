"""The course of training: the mix, a challenger that hunts for weaknesses, then the mix with it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from rich.progress import Progress

from engine.ai.network import Network
from tools.train.learn import Learner
from tools.train.mix import duel, training_mix
from tools.train.simulator import Batch, Curiosity, frozen, play

Mix = Callable[[np.random.Generator, int, int], np.ndarray]

_DEALS_A_ROUND = 1000
_RANDOM_MOVES = 0.03
_TRUST = 0.7
_APPETITE = 0.03
_RELUCTANCE = 0.004  # what is left once the appetite has gone
_HUNGRY_DEALS = 300_000  # over which a new network's appetite fades
_FAST, _STEADY, _SLOW = 1e-3, 3e-4, 5e-6


@dataclass
class Course:
    seed: int
    progress: Progress

    def master(self, deals: int) -> Network:
        learner = Learner([self.seed, 0])
        self.stage("The mix", learner, training_mix, [], deals * 5 // 10, (_FAST, _STEADY))
        rival = self.challenger("A challenger", learner.network, deals // 10)
        rates = (_STEADY, _SLOW)
        self.stage("The mix with it", learner, training_mix, [rival], deals * 4 // 10, rates)
        return learner.network

    def challenger(self, name: str, champion: Network, deals: int) -> Network:
        learner = Learner([self.seed, *name.encode()])
        self.stage(name, learner, duel, [champion], deals, (_FAST, _SLOW))
        return learner.network

    def stage(
        self,
        name: str,
        learner: Learner,
        mix: Mix,
        rivals: list[Network],
        deals: int,
        rates: tuple[float, float],
    ) -> None:
        """One thread plays the next round while this one studies the last."""
        others = [frozen(rival) for rival in rivals]
        rounds = max(1, deals // _DEALS_A_ROUND)

        def next_round() -> Future[Batch]:
            appetite = _APPETITE * max(0, 1 - learner.deals / _HUNGRY_DEALS) - _RELUCTANCE
            learner.deals += _DEALS_A_ROUND
            return player.submit(
                play,
                mix(learner.rng, _DEALS_A_ROUND, len(rivals)),
                int(learner.rng.integers(2**63)),
                [frozen(learner.network), *others],
                Curiosity(_RANDOM_MOVES, appetite, _TRUST),
            )

        with ThreadPoolExecutor(1) as player:
            playing = next_round()
            for number in self.progress.track(range(rounds), description=name):
                batch, playing = playing.result(), next_round()
                rate = rates[0] + (rates[1] - rates[0]) * number / rounds
                learner.study(batch.rows, batch.targets, rate)
