"""The command line, as a process of its own."""

import json
import os
import subprocess
import sys


def run(*arguments, **environment):
    command = [sys.executable, "-m", "statefold", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def as_json(*arguments):
    done = run(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)
