"""Live games. Pure changes from table to table, and the one place that commits them."""
