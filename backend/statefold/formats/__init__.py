"""Graph and SGF files, in and out."""
