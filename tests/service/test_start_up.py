"""What a command loads before it can start."""

import subprocess
import sys

import pytest


def imported_packages(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "statefold", *arguments]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in report.splitlines()}


@pytest.mark.parametrize(
    ("arguments", "needed", "needless"),
    [
        (["--help"], "typer", {"numpy", "pydantic", "sqlalchemy"}),
        (["steps", "pong-hau-ki"], "numba", {"fastapi", "uvicorn", "networkx", "dask", "distributed", "pyspiel"}),
    ],
)
def test_a_command_loads_no_large_package_that_it_does_not_use(arguments, needed, needless):
    imported = imported_packages(*arguments)
    assert needed in imported
    assert imported & needless == set()
