"""Puzzle levels as people write them: Sokoban, Rush Hour and sliding blocks."""
