"""Leaderboards, a player's record, and the daily deal's results."""
