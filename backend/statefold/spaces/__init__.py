"""Spaces: every position that a start reaches, the moves between them, and their values."""
