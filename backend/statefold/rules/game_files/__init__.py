"""Board games that a file defines."""
