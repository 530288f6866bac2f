"""Rules on the screen: their names, the guide that teaches them, and their editor."""
