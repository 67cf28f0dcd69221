"""Finishing a folding: the indexes that make it cheap to read."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from statefold.folding.census import Census, take_census
from statefold.folding.folder import Folder
from statefold.folding.groups import Groups, find_holders, list_groups
from statefold.folding.masks import Era, Masks, masks_on
from statefold.folding.result import Folding, Place, Size, TakenStep
from statefold.folding.sizes import sizes_of
from statefold.folding.ways import trace_ways
from statefold.kernels import I32, AnyArray
from statefold.pieces.workshop import Desk, Workshop
from statefold.progress import Progress

STEPS_SHARE = 0.8
"""Of the progress. The rest is for the indexes."""


def indexed(
    folder: Folder, taken: Sequence[tuple[str, str, Place | None, str]], note: str, progress: Progress
) -> Folding:
    workshop, book, made = folder.workshop, folder.book, dict(sorted(folder.made.items()))

    def report(done: float) -> None:
        workshop.tick = partial(progress, "folding", STEPS_SHARE + (1 - STEPS_SHARE) * done, "Indexing the groups")
        workshop.tick()

    def joined(read: Callable[[Masks], AnyArray]) -> AnyArray:
        return workshop.joined(lambda desk: read(masks_on(desk, book)))

    # Labels are listed in the order of their first use, and those that only hidden nodes were given are dropped.
    used = list(dict.fromkeys([*range(book.unfolded), *(label for m in made.values() for label in sorted(m.labels))]))
    renumbered = np.zeros(len(book.labels), np.int32)
    renumbered[used] = np.arange(len(used))
    report(0)
    has_trees = {step: any(book.labels[label].holds_tree for label in each.labels) for step, each in made.items()}
    first = masks_on(next(workshop.desks()), book)
    nodes = sum(len(masks_on(desk, book).space) for desk in workshop.desks())

    def index_groups(bench: Workshop) -> tuple[Groups, Census, I32]:
        groups = find_holders(bench, book, has_trees, list_groups(bench, book, list(made), renumbered))
        report(0.5)
        return groups, *take_census(bench, book, len(taken))

    def index_views(bench: Workshop) -> tuple[list[I32], dict[str, list[Size]]]:
        ways = [trace_ways(bench, book, index, nodes, len(taken)) for index in range(len(first.eras))]
        return ways, sizes_of(bench, book, len(taken))

    def era(index: int) -> Era:
        starts = workshop.joined(lambda desk: masks_on(desk, book).eras[index].starts, Desk.numbered)
        return Era(first.eras[index].since, starts, joined(lambda masks: masks.eras[index].starts_until), ways[index])

    (groups, census, first_labels), (ways, sizes) = workshop.side_by_side(index_groups, index_views)
    return Folding(
        steps=[TakenStep(*step, {name: sizes[name][view] for name in sizes}) for view, step in enumerate(taken)],
        labels=[book.labels[label] for label in used],
        outcomes=book.outcomes[used],
        first_labels=first_labels,
        hidden_at=joined(lambda masks: masks.hidden_at),
        cut_at=joined(lambda masks: masks.cut_at),
        held=joined(lambda masks: masks.held),
        eras=list(map(era, range(len(ways)))),
        groups=groups,
        census=census,
        derived=first.derived,
        note=note,
    )
