"""What a game is, and each family of games."""
