"""The nginx block of the hosting page, run as it is written."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.server import free_port, serving, wait_for

BLOCK = re.search(r"```nginx\n(.*?)```", (Path(__file__).parents[2] / "docs/hosting.md").read_text(), re.DOTALL)[1]
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
TWO_MEGABYTES = {
    "name": "long.csv",
    "mimeType": "text/csv",
    "buffer": b"source,target,note\n" + b"".join(b"a,b%d,%s\n" % (n, b"x" * 1000) for n in range(2000)),
}


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, port, block):
    paths = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {paths} server {{ listen 127.0.0.1:{port};\n{block}}} }}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "errors.log"]) as process:
        try:
            wait_for(lambda: process.poll() is not None or is_listening(port))
            yield
        finally:
            process.terminate()


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_a_large_upload_passes_the_documented_block_and_a_proxys_refusal_is_named(visit, tmp_path):
    port = free_port()
    origin = f"http://127.0.0.1:{port}"
    arguments = ["--no-token", "--no-worker"]
    with serving(tmp_path / "home", arguments=arguments, STATEFOLD_PUBLIC_URL=f"{origin}/statefold") as server:
        documented = BLOCK.replace("http://127.0.0.1:8000", server.url)
        unraised = re.sub("client_max_body_size.*", "", documented)
        for block, words in ((unraised, "client_max_body_size"), (documented, "2,001 nodes and 2,000 edges")):
            with nginx(tmp_path, port, block):
                page = visit("/statefold/import", origin=origin).page
                page.locator("input[type=file]").first.set_input_files(TWO_MEGABYTES)
                expect(page.get_by_text(words)).to_be_visible()
