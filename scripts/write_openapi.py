"""Print the API's OpenAPI document, from which the pages' types are generated."""

import json
from pathlib import Path

from statefold.server.app import routed_app
from statefold.settings import Settings

print(json.dumps(routed_app(Settings(home=Path())).openapi(), indent=2))
