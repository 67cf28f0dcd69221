"""A process's peak memory. On Linux `ru_maxrss` starts from the parent's, which a benchmark's may dwarf.

`python -m benchmarks.peaks COMMAND...` is a small parent. It ends standard error with the command's seconds and bytes.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path


def _peak_of(who: int) -> int:
    return resource.getrusage(who).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def peak_bytes() -> int:
    """Of this process."""
    if sys.platform == "linux":
        return 1024 * int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
    return _peak_of(resource.RUSAGE_SELF)


if __name__ == "__main__":
    began = time.perf_counter()
    status = subprocess.call(sys.argv[1:])
    print(time.perf_counter() - began, _peak_of(resource.RUSAGE_CHILDREN), file=sys.stderr)
    sys.exit(status)
