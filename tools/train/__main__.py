import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.progress import track

from bot.arena import worker_pool
from engine import Rules
from tools.train.calibration import by_tenth, forecasts
from tools.train.coaching import follow_hints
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
def hints(
    rules: str = "classic", margins: str = "3 4 5", deals: int = 4000, seed: int = 11
) -> None:
    """Win against Expert as Master, and by following the hints at each margin, in points."""
    for margin in (None, *map(float, margins.split())):
        play = partial(follow_hints, Rules.parse(rules), margin and margin / 100)
        won, choices, not_experts = map(
            sum, zip(*_played(play, f"hints {seed}", deals), strict=True)
        )
        name = "Master" if margin is None else f"Margin {margin:g}"
        print(f"{name:10} wins {won / deals:.1%}; {not_experts / choices:.0%} not Expert's moves")


def _played(play: Callable[[str], T], name: str, deals: int) -> list[T]:
    seeds = [f"{name} {number}" for number in range(deals)]
    with worker_pool() as workers:
        results = workers.map(play, seeds, chunksize=_DEALS_A_JOB)
        return list(track(results, "Playing", deals, transient=True))


if __name__ == "__main__":
    app()
