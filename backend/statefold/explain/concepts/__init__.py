"""Concepts: what the boards that share a label have in common."""
