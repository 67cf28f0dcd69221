"""What results are stored under."""

import hashlib
import json

from statefold.engine.classes import Classes

ENGINE_VERSION = 17
"""Raise this whenever a stored result would change in content or layout."""
STRATEGY_VERSION = 4
"""Raise this whenever the search for a strategy, or a proof, would give another result."""
MAP_VERSION = 1
"""Raise this whenever a map would be laid out differently."""


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps([ENGINE_VERSION, *parts]).encode()).hexdigest()[:32]


def space_key_of(classes: Classes) -> str:
    return digest(classes.game.fingerprint, classes.working_start, classes.working.permutations)
