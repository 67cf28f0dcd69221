"""Measuring a policy against the exact values: where it gives up the value, why, and how to beat it."""
