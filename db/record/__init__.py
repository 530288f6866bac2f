"""What outlives a game: results, their totals, rankings, daily tries and players."""
