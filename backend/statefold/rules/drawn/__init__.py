"""Games and puzzles whose game files draw their moves as before-and-after pictures."""
