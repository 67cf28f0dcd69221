"""Searches of a graph in compressed sparse rows."""

import numpy as np

from statefold.kernels import I32, I64, Flags, Out, kernel


@kernel
def _components(
    offsets: I64, targets: I32, usable: Flags, found: Out[I32], room: Out[I32], next_move: Out[I64]
) -> None:
    """Tarjan's algorithm, with the recursion on arrays."""
    size = len(found)
    order, low, path, waiting = room[:size], room[size:], room[2 * size :], room[3 * size :]
    seen = open_nodes = count = 0
    for top in range(size):
        depth = -1 if order[top] else 0
        path[0] = top
        while depth >= 0:
            node = path[depth]
            if not order[node]:
                seen += 1
                order[node], low[node], next_move[node], waiting[open_nodes] = seen, seen, offsets[node], node
                open_nodes += 1
            if next_move[node] < offsets[node + 1]:
                child = targets[next_move[node]]
                if usable[next_move[node]] and not order[child]:
                    depth += 1
                    path[depth] = child
                    continue
                if usable[next_move[node]] and found[child] < 0:
                    low[node] = min(low[node], low[child])
                next_move[node] += 1
                continue
            depth -= 1
            if low[node] == order[node]:
                while found[node] < 0:
                    open_nodes -= 1
                    found[waiting[open_nodes]] = count
                count += 1


def components(offsets: I64, targets: I32, usable: Flags) -> I32:
    """Each node's strongly connected component, by the usable moves."""
    found = np.full(len(offsets) - 1, -1, np.int32)
    _components(offsets, targets, usable, found, np.zeros(4 * len(found), np.int32), np.empty(len(found), np.int64))
    return found


@kernel
def _breadth_first(offsets: I64, targets: I32, count: int, order: Out[I32], depths: Out[I32]) -> int:
    done = 0
    while done < count:
        node = order[done]
        done += 1
        for child in targets[offsets[node] : offsets[node + 1]]:
            if depths[child] < 0:
                depths[child], order[count] = depths[node] + 1, child
                count += 1
    return count


def breadth_first(offsets: I64, targets: I32, starts: I64) -> tuple[I32, I32]:
    """The nodes that some different starts reach, nearest first, and every node's distance, or -1."""
    order, depths = np.empty(len(offsets) - 1, np.int32), np.full(len(offsets) - 1, -1, np.int32)
    order[: len(starts)], depths[starts] = starts, 0
    return order[: _breadth_first(offsets, targets, len(starts), order, depths)], depths


@kernel
def _search_loops(offsets: I64, targets: I32, origins: I32, depths: I32, limit: int, loop: Out[I32]) -> int:
    """Writes the loop backwards, so that its origin comes last, and returns its length."""
    queue = np.empty(len(loop), np.int32)
    came_from = np.empty(len(loop), np.int32)
    distance = np.empty(len(loop), np.int32)
    searched_for = np.full(len(loop), -1, np.int32)
    length = 0
    for index, origin in enumerate(origins):
        queue[0] = origin
        distance[origin] = 0
        done = 0
        end = 1
        while done < end and depths[index] + distance[queue[done]] + 1 < limit:
            node = queue[done]
            done += 1
            for child in targets[offsets[node] : offsets[node + 1]]:
                if child == origin:
                    length = distance[node] + 1
                    limit = depths[index] + length
                    loop[0] = node
                    for place in range(1, length):
                        loop[place] = came_from[loop[place - 1]]
                elif searched_for[child] != origin:
                    searched_for[child] = origin
                    came_from[child] = node
                    distance[child] = distance[node] + 1
                    queue[end] = child
                    end += 1
    return length


def shortest_loop(offsets: I64, targets: I32, origins: I32, depths: I32, limit: int) -> I32:
    """The nodes of the loop, from one of `origins`, whose length and origin's depth come to least.

    `depths` are the origins'. There are no nodes if nothing comes to less than `limit`.
    """
    loop = np.empty(len(offsets) - 1, np.int32)
    length = _search_loops(offsets, targets, origins, depths, limit, loop)
    return loop[:length][::-1]
