"""Machine code on disk. A file's name is a hash of all that the code depends on, so none is ever out of date."""

import hashlib
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from statefold.files import replacing
from statefold.kernels.native import Code, Parameter, processor

_CHECKSUM_BYTES = hashlib.sha256().digest_size


@cache
def _toolchain() -> str:
    # Numba's and llvmlite's versions are among these files. Importing them is what the cache saves.
    packages = (Path(spec.origin).parent for spec in map(find_spec, ("numba", "llvmlite")) if spec and spec.origin)
    sources = sorted(Path(__file__).parent.glob("*.py")) + [
        path for each in packages for path in sorted(each.glob("_*.py"))
    ]
    settings = {name: text for name, text in os.environ.items() if name.startswith("NUMBA_")}
    settings.pop("NUMBA_CACHE_DIR", None)
    facts = [sys.version, np.__version__, processor(), sorted(settings.items())]
    return hashlib.sha256(b"".join([repr(facts).encode(), *(path.read_bytes() for path in sources)])).hexdigest()


def _names(code: CodeType) -> list[str]:
    inner = (name for each in code.co_consts if isinstance(each, CodeType) for name in _names(each))
    return sorted({*code.co_names, *inner})


def _meaning(value: Any, names: Sequence[str] = ()) -> object:
    """What a value would put into machine code, as plain data. `names` are those that may be read from a module."""
    if isinstance(value, FunctionType):
        return _meaning(value.__code__)
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_varnames, value.co_freevars, _meaning(value.co_consts)
    if isinstance(value, ModuleType):
        own = {} if value is np else vars(value)
        return value.__name__, {name: _meaning(own[name]) for name in names if name in own}
    if isinstance(value, tuple):
        return [getattr(value, "_fields", ()), *(_meaning(each, names) for each in value)]
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, value.tobytes()
    return value


def paths_of(function: Any, parameters: Sequence[Parameter]) -> list[Path]:
    """Where a kernel's code may be kept, best first."""
    names, cells = _names(function.__code__), tuple(cell.cell_contents for cell in function.__closure__ or ())
    constants = tuple((name, function.__globals__[name]) for name in names if name in function.__globals__)
    meaning = _meaning((function, cells, constants), names)
    key = hashlib.sha256(repr([_toolchain(), parameters, meaning]).encode()).hexdigest()[:32]
    name = f"{function.__name__.lstrip('_')}-{key}.kernel"
    first = os.environ.get("NUMBA_CACHE_DIR") or Path(function.__code__.co_filename).with_name("__pycache__")
    return [Path(first, name), user_cache_path("statefold", appauthor=False) / "kernels" / name]


def read(paths: list[Path]) -> Code | None:
    for path in paths:
        with suppress(OSError):
            stored = path.read_bytes()
            checksum, body = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if hashlib.sha256(body).digest() == checksum:
                head, content = body.split(b"\n", 1)
                return Code(content, *json.loads(head))
    return None


def write(paths: list[Path], code: Code) -> None:
    """Where nothing can be written, the next process compiles again."""
    body = json.dumps(code[1:]).encode() + b"\n" + code.content
    for path in paths:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(hashlib.sha256(body).digest() + body)
            return
