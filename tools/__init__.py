"""Development tools: benchmarks, training and screenshots. Not part of the wheel."""
