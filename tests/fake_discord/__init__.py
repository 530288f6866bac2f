"""A fake Discord gateway and REST API on loopback, for the real `crazy-eights run`."""
