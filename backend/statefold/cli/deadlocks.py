"""Printing a graph's deadlocks."""

from collections.abc import Sequence

from statefold.rules.graphs.deadlocks import Deadlock, Deadlocks
from statefold.wording import counted

_MOST_PRINTED = 20


def print_deadlocks(listed: Sequence[Deadlock], total: int) -> None:
    printed = Deadlocks(total, list(listed[:_MOST_PRINTED]))
    print(printed.summary + f" With --json, {len(listed):,} are." * (len(listed) > _MOST_PRINTED))
    for each in printed.listed:
        doubt = "" if each.is_reachable else " (no declared start leads to it)"
        way = f"{counted(each.length, 'move')} from {each.start}: {', '.join(each.trace)}"
        caption = f" {each.caption!r}" if each.caption not in ("", each.position) else ""
        print(f"  {each.position}{caption}{doubt}, {way if each.trace else 'which is a start'}")
