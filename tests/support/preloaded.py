"""What every command and server would spend its first seconds loading."""

from statefold.cli.main import COMMANDS, load_command
from statefold.kernels import load_kernels

for name in COMMANDS:
    load_command(name)
load_kernels()
