"""Runs the tables and tournaments of the engine: a lock, a commit and one timer for each."""
