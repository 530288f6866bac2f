"""The database as a file: opening it, backing it up, and the lock on it. All of this blocks."""
