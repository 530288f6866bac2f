"""All of the SQL: the schema, the move log, results, rankings and server settings."""
