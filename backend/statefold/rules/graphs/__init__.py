"""A graph that somebody has brought, as a game."""
