"""Measures: whole numbers read from a board, in one language for concepts, tactics, strategies and pattern tests.

`terms` says what a term is. The operators are in `pieces`, `places`, `lines`, `distances`, `counts`, `chains`,
`moves`, `options`, `formations`, `shapes`, `mirrors` and `walls`. `notation` reads a term from text, `words` says it,
and `vocabulary` generates a game's own.
"""
