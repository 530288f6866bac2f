"""What the cogs share: the router, their base class, grants, limits and permissions."""
