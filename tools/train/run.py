"""A run of training: rounds of playing and learning, with a checkpoint after each."""

import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from math import ceil
from pathlib import Path

import numpy as np

from engine.ai.master import shipped_network
from tools.train.examples import Example, play_deal
from tools.train.learn import Optimizer, random_network, widened

# Like the built-in `map`, which will do; a pool's spreads the deals over its workers.
Map = Callable[[Callable[[str], list[Example]], list[str]], Iterable[list[Example]]]

_RATE_FROM_RANDOM, _RATE_FROM_TRAINED, _LAST_RATE = 1e-3, 2.5e-4, 5e-6
_RELUCTANCE = 0.004

# One draw by choice only does harm, and a run of them wins. So a network that starts from random
# weights gets a bonus for such draws, which fades over these deals; else it learns never to try.
_DRAW_BONUS = 0.03
_DRAW_BONUS_DEALS = 300_000


@dataclass(frozen=True)
class Plan:
    """Everything that decides the outcome of a run, given the weights that it starts from."""

    seed: int
    deals: int
    from_random: bool
    deals_a_round: int = 500

    @property
    def rounds(self) -> int:
        return ceil(self.deals / self.deals_a_round)

    def rate(self, played: int) -> float:
        first = _RATE_FROM_RANDOM if self.from_random else _RATE_FROM_TRAINED
        return first + (_LAST_RATE - first) * played / self.deals

    def reluctance(self, played: int) -> float:
        bonus = _DRAW_BONUS * max(0, 1 - played / _DRAW_BONUS_DEALS) if self.from_random else 0
        return _RELUCTANCE - bonus


class OtherPlan(Exception):
    """The checkpoint was written by a run with other options."""


@dataclass
class Run:
    plan: Plan
    optimizer: Optimizer
    rounds_done: int = 0

    @staticmethod
    def resume_or_start(plan: Plan, checkpoint: Path) -> "Run":
        """The checkpoint is a pickle, so use only one that you wrote."""
        if not checkpoint.exists():
            network = random_network(plan.seed) if plan.from_random else widened(shipped_network())
            return Run(plan, Optimizer.of(network))
        run: Run = pickle.loads(checkpoint.read_bytes())
        if run.plan != plan:
            raise OtherPlan(f"{checkpoint} belongs to {run.plan}; delete it or name another.")
        return run

    def play_round(self, map_deals: Map = map) -> None:
        plan = self.plan
        played = self.rounds_done * plan.deals_a_round
        numbers = range(played, min(played + plan.deals_a_round, plan.deals))
        deals = map_deals(
            partial(play_deal, self.optimizer.network, plan.reluctance(played)),
            [f"training {plan.seed} {number}" for number in numbers],
        )
        examples = [example for deal in deals for example in deal]
        rng = np.random.default_rng([plan.seed, self.rounds_done])
        self.optimizer.learn(examples, plan.rate(played), rng)
        self.rounds_done += 1

    def save(self, checkpoint: Path) -> None:
        """Replace the checkpoint in one step, so that a stop at any moment leaves a whole one."""
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        draft = checkpoint.with_name(f"{checkpoint.name}.part")
        draft.write_bytes(pickle.dumps(self))
        draft.replace(checkpoint)
