"""Trains Master's network from nothing. Run `python -m tools.train --help`."""

import os

# The workers already fill the cores, and one thread keeps the sums in a repeatable order.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
