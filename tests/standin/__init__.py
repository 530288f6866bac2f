"""A stand-in for Discord's gateway and REST API on loopback, for the real `crazy-eights run`."""
