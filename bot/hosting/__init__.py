"""What surrounds the bot in `crazy-eights run`: stopping, daily backups and monitoring."""
