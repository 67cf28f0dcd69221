"""A view that is too large to draw, as a graph of pools: sets of its nodes, with the moves between them."""
