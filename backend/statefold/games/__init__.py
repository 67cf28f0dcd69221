"""Rules: boards, pieces, moves, endings, notation and symmetry."""
