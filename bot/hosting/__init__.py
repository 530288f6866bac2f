"""`crazy-eights run` and `check`, and what surrounds the bot there: its log, backups and health."""
