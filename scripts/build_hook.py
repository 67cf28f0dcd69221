"""Put the built pages and the migrations in the wheel. An editable install leaves both to the checkout."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PagesHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        npm = runpy.run_path(str(root / "scripts" / "node.py"))["npm"]
        npm(root / "frontend", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")
        npm(root / "frontend", "run", "build")
        build_data["artifacts"].append("/backend/statefold/pages/")
        for path in (root / "migrations").rglob("*.py"):
            build_data["force_include"][str(path)] = f"statefold/{path.relative_to(root).as_posix()}"
