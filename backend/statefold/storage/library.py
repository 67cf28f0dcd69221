"""The earlier names of what is in `foldings.py`."""

from statefold.storage.foldings import FoldingSpec, FoldingStore

Library = FoldingStore
Subject = FoldingSpec
