"""What is being played: games, their seats, tournaments, and drafts of rules."""
