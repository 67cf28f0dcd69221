"""Tactics: a context on the board, with the winning and saving moves described relative to it."""
