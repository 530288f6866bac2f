"""Benchmarks of the real process on the fake Discord server. Linux only, as they read /proc."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the crazy-eights program does
