"""The database: the cache of results, saved work and jobs."""
