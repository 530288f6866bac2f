"""Everything that goes out to Discord. Trouble here delays a picture and never harms a game."""
