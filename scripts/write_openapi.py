"""Print the API's OpenAPI document, from which the pages' types are generated."""

import json
from pathlib import Path

from statefold.api.app import create_app
from statefold.settings import Settings

print(json.dumps(create_app(Settings(Path())).openapi(), indent=2))
