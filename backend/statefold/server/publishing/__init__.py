"""Publishing: one HTML file that holds the pages, and the replies that they need for a chosen part of a game."""
