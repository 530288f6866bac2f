import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.progress import track

from bot.arena import worker_pool
from engine import Rules, RuleSet
from tools.train.calibration import by_tenth, forecasts
from tools.train.coaching import Reasons, reasons_given
from tools.train.run import OtherPlan, Plan, Run

ROOT = Path(__file__).parents[2]
SHIPPED = ROOT / "engine" / "ai" / "master.npz"
CHECKPOINT = ROOT / "build" / "training.checkpoint"

_DEALS_A_JOB = 25

T = TypeVar("T")

app = typer.Typer(add_completion=False, no_args_is_help=True)


@app.command()
def master(
    seed: Annotated[int, typer.Option(min=0)] = 13,
    deals: Annotated[int, typer.Option(min=0)] = 120_000,
    from_random: Annotated[bool, typer.Option(help="Start from random weights.")] = False,
    checkpoint: Path = CHECKPOINT,
    out: Path = SHIPPED,
) -> None:
    """Train on from the shipped weights. The same command resumes a run that was stopped."""
    try:
        run = Run.resume_or_start(Plan(seed, deals, from_random), checkpoint)
    except OtherPlan as error:
        sys.exit(str(error))
    with worker_pool() as workers:
        for _ in track(range(run.rounds_done, run.plan.rounds), "Training"):
            run.play_round(partial(workers.map, chunksize=_DEALS_A_JOB))
            run.save(checkpoint)
    with out.open("wb") as file:
        run.optimizer.network.save(file)
    checkpoint.unlink(missing_ok=True)
    print(f"Wrote {out}")


@app.command()
def calibration(rules: str = "classic", deals: int = 4000, seed: int = 10) -> None:
    """Compare the shipped network's win chances with what happens against the training mix."""
    played = _played(partial(forecasts, Rules.parse(rules)), f"calibration {seed}", deals)
    print(f"{'Moves':>7} {'Forecast':>9} {'Won':>7}  Gap, 95% interval")
    for tenth in by_tenth(played):
        gap = f"{100 * (tenth.won - tenth.forecast):+.1f} ± {100 * tenth.margin:.1f}"
        print(f"{tenth.moves:7} {tenth.forecast:9.1%} {tenth.won:7.1%}  {gap}")


@app.command()
def reasons(deals: int = 300, seed: int = 11) -> None:
    """Count the coach's reasons over this many deals of each named set."""
    played: list[Reasons] = []
    for rule_set in RuleSet:
        name = f"reasons {seed} {rule_set.value}"
        played += _played(partial(reasons_given, rule_set.rules), name, deals)
    hints = Counter(type(reason).__name__ for deal in played for reason in deal.hints)
    slips = Counter(type(reason).__name__ for deal in played for reason in deal.slips)
    print(f"{hints.total():,} hints and {slips.total():,} review items")
    for kind, _ in (hints + slips).most_common():
        print(f"{kind:16} {hints[kind] / hints.total():6.1%} {slips[kind] / slips.total():6.1%}")


def _played(play: Callable[[str], T], name: str, deals: int) -> list[T]:
    seeds = [f"{name} {number}" for number in range(deals)]
    with worker_pool() as workers:
        results = workers.map(play, seeds, chunksize=_DEALS_A_JOB)
        return list(track(results, "Playing", deals, transient=True))


if __name__ == "__main__":
    app()
