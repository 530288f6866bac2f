"""Everything that goes out to Discord. Trouble here delays a screen and never harms a game."""
