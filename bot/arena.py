"""`crazy-eights arena`: runs a contest on every core and prints the verdict."""

import signal
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager

from rich.console import Console
from rich.progress import track
from rich.table import Table

from engine.ai.levels import STRATEGIES, Strategy
from engine.ai.simple import beginner, textbook
from engine.arena import Contest, Verdict

PLAYERS: dict[str, Strategy] = {level.value: play for level, play in STRATEGIES.items()}
PLAYERS |= {"textbook": textbook, "beginner": beginner}

_DEALS_A_JOB = 50
_MATCHES_A_JOB = 4


@contextmanager
def worker_pool() -> Iterator[ProcessPoolExecutor]:
    """A process for each core. Ctrl-C drops the jobs that have not begun."""
    workers = ProcessPoolExecutor(initializer=_leave_interrupts_to_the_parent)
    try:
        yield workers
    finally:
        workers.shutdown(cancel_futures=True)


def measure(contest: Contest, deals: int) -> Verdict:
    progress = Console(stderr=True)
    job_size = _MATCHES_A_JOB if contest.rules.is_match else _DEALS_A_JOB
    with worker_pool() as workers:
        pairings = workers.map(contest.pairing, range(deals), chunksize=job_size)
        return Verdict.of(list(track(pairings, "Playing", deals, console=progress, transient=True)))


def report(challenger: str, field: str, contest: Contest, deals: int, verdict: Verdict) -> None:
    others = field.title() if contest.seats == 2 else f"{contest.seats - 1} × {field.title()}"
    table = Table(title=f"{challenger.title()} against {others}", show_header=False)
    table.add_row("Win rate, 95% interval", f"{verdict.win_rate:.1%} ± {100 * verdict.margin:.1f}")
    table.add_row("An even share", f"{1 / contest.seats:.1%}")
    table.add_row("Turns a deal, median", f"{verdict.median_turns:.0f}")
    table.add_row("Turns a deal, 90th percentile", f"{verdict.long_turns:.0f}")
    games = "Matches" if contest.rules.is_match else "Deals"
    table.add_row(games, f"{deals:,}, each from {contest.seats} seats")
    table.add_row("Rules", contest.rules.notation)
    Console().print(table)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
