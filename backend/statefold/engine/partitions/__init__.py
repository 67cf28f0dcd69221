"""Enumerating, solving and folding a space that does not fit in memory, one partition at a time.

A partition is a run of consecutive nodes, with their moves, kept in files. It numbers its own nodes from 0, and after
them its ghosts: the nodes of other partitions that its moves lead to. A task sees one partition, and learns of the
others only from messages. The algorithms are those of a whole space; this package adds what crosses the borders.
"""
