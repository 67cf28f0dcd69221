"""Enumerating, solving and folding a game's space."""
