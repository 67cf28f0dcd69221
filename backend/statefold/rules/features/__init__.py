"""What can be said of a board or a move: signs, roles and plans, and their words."""
