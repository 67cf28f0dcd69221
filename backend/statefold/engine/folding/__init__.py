"""Folding: patterns, recipes, and the engine that applies them to a space."""
