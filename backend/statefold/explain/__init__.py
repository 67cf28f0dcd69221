"""Saying why: concepts, tactics, strategies, the guide, and help with writing patterns."""
