"""Pure functions from a view to a Discord layout, and all of the bot's wording."""
