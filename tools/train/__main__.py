from pathlib import Path

import typer
from rich.progress import Progress

from engine.ai.master import shipped_network
from tools.train.audit import against, calibrate
from tools.train.schedule import Course

SHIPPED = Path(__file__).parents[2] / "engine" / "ai" / "master.npz"

app = typer.Typer(add_completion=False, no_args_is_help=True)


@app.command()
def master(seed: int = 8, deals: int = 1_000_000, out: Path = SHIPPED) -> None:
    """Train from nothing. The defaults made the weights that ship."""
    with Progress() as progress:
        network = Course(seed, progress).master(deals)
    with out.open("wb") as file:
        network.save(file)
    print(f"Wrote {out}")


@app.command()
def challenge(seed: int = 9, deals: int = 600_000, trials: int = 10_000) -> None:
    """Train a fresh network only to beat the shipped one, then pit them in the arena."""
    with Progress() as progress:
        rival = Course(seed, progress).challenger("A fresh challenger", shipped_network(), deals)
    against(rival, trials)


@app.command()
def calibration(seed: int = 10, deals: int = 20_000) -> None:
    """Compare the shipped network's win chances with what happens against the training mix."""
    calibrate(seed, deals)


if __name__ == "__main__":
    app()
