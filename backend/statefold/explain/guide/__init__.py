"""A game's guide: who wins, how to play, a whole game, and its traps, tactics and concepts."""
