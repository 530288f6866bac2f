"""Trains Master's network on the engine. Run `python -m tools.train --help`."""

import os

# The workers already fill the cores, and one thread keeps the sums in a repeatable order.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
