"""The HTML file."""

import base64
import hashlib
import json
from html import escape

from statefold.errors import StatefoldError
from statefold.server.pages import BUILT
from statefold.server.publishing.record import compressed

_LOADER = """
const bytes = Uint8Array.from(atob(document.getElementById("script").textContent), (each) => each.charCodeAt(0));
new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).blob().then((code) => {
  const src = URL.createObjectURL(new Blob([code], { type: "text/javascript;charset=utf-8" }));
  document.body.append(Object.assign(document.createElement("script"), { src }));
});
"""
_FILE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{style}</style>
</head>
<body>
<div id="root"><p class="booting">Opening {title}… If this stays, save the file and open it in a web browser.</p></div>
<script id="contents" type="application/json">{contents}</script>
<script id="script" type="text/plain">{script}</script>
<script>{loader}</script>
</body>
</html>
"""


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def read_built(name: str) -> bytes:
    try:
        return (BUILT / name).read_bytes()
    except FileNotFoundError:
        raise StatefoldError("The pages have not been built. `make run` builds them.") from None


def write_page(title: str, contents: object) -> str:
    """The pages' own script and styles, and `contents` for them to read. Its policy lets it fetch nothing."""
    style = read_built("published/page.css").decode()
    policy = (
        f"default-src 'none'; script-src {_hash(_LOADER)} blob: 'wasm-unsafe-eval'; style-src {_hash(style)}; "
        "img-src data: blob:; font-src data:; worker-src blob: data:; base-uri 'none'; form-action 'none'"
    )
    return _FILE.format(
        policy=policy,
        title=escape(title),
        icon=base64.b64encode(read_built("assets/icon.svg")).decode(),
        style=style,
        # With no "<" in the data, nothing that a user wrote can end its element.
        contents=json.dumps(contents).replace("<", "\\u003c"),
        script=compressed(read_built("published/page.js")),
        loader=_LOADER,
    )
