"""What every command and server would spend its first seconds loading."""

import statefold.cli.main
import statefold.python_api
import statefold.server.running
from statefold.kernels import load_kernels

load_kernels()
__all__ = ["statefold"]
