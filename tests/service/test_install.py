import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.server import serving

ROOT = Path(__file__).parents[2]


@pytest.mark.thorough
def test_the_wheel_serves_from_any_folder(tmp_path):
    # The source distribution is built first, so the wheel owes nothing to this checkout's built files.
    subprocess.run([sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel], check=True
    )
    source = ROOT / "backend"
    wanted = [path.relative_to(source) for path in source.rglob("*") if path.suffix in (".py", ".yaml")]
    assert [path for path in [*wanted, "statefold/migrations/env.py"] if not (site / path).is_file()] == []
    with serving(tmp_path / "home", command=[site / "bin/statefold"], cwd="/", PYTHONPATH=str(site)) as server:
        assert server.client.get("/api/games/pong-hau-ki").json()["positions"] == 56
        script = re.search(r'src="\.(/assets/[^"]+)"', server.client.get("/").text)[1]
        assert server.client.get(script).content == (site / f"statefold/pages{script}").read_bytes()
        (site / f"statefold/pages{script}").unlink()
        assert server.client.get(script).status_code == 404, "the installed copy is not what ran"
