"""Finding what the boards behind a label have in common, and how their wins are won."""
