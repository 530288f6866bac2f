"""`python -m tools.bench [name ...]` runs the named benchmarks, or all."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.bench import (
    commits,
    daily,
    flood,
    floor,
    load,
    moves,
    pictures,
    presses,
    rankings,
    servers,
    slow,
)

BENCHMARKS = {
    "master": moves.master,
    "daily": daily.daily,
    "floor": floor.floor,
    "pictures": pictures.pictures,
    "load": load.load,
    "slow": slow.slow,
    "saturation": presses.saturation,
    "memory": presses.memory,
    "rankings": rankings.rankings,
    "servers": servers.servers,
    "commits": commits.commits,
    "flood": flood.flood,
}

for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"{name!r} is not a benchmark; choose from {', '.join(BENCHMARKS)}.")
    print(f"\n{name}: {BENCHMARKS[name].__doc__}", flush=True)
    with TemporaryDirectory() as folder:
        asyncio.run(BENCHMARKS[name](Path(folder)))
