"""Runs the tables of engine/table: a lock, a commit and one timer for each."""
