"""Users' work: patterns, recipes and tours, as built in, as saved, and as a link carries them."""
