"""The database, and the results that are cached in it."""
