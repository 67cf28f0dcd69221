"""Long work: a queue of jobs in the database, and the worker process that takes them."""
