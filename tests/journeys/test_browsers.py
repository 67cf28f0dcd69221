"""The pages keep to the oldest browsers that `frontend/browsers.js` names."""

import pytest

# Built-ins that those browsers lack. The linter reads our own code; this covers the libraries too.
_REMOVE_NEWER = """
delete Map.groupBy;
delete Object.groupBy;
delete Promise.withResolvers;
delete Array.fromAsync;
delete AbortSignal.any;
delete URL.parse;
delete Set.prototype.union;
delete Set.prototype.intersection;
delete Set.prototype.difference;
for (const name of ["map", "filter", "flatMap", "find", "some", "every", "forEach", "reduce", "toArray"])
    delete Iterator.prototype[name];
"""


@pytest.mark.parametrize(
    ("address", "needed"),
    [
        ("/games/tic-tac-toe?at=X........&step=8", ".inspected"),
        ("/games/five-mens-morris", ".pool-way"),
        ("/games/tic-tac-toe/guide", ".guide"),
        ("/games/tic-tac-toe/play", ".live-board"),
    ],
)
def test_pages_open_without_newer_built_ins(visit, address, needed):
    here = visit("/api/health", wait=False)
    here.page.add_init_script(_REMOVE_NEWER)
    here.page.goto(address)
    assert here.settled().page.locator(needed).count() > 0
