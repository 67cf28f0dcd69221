import os
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from statefold.engine.folding.loading import built_in_recipe
from statefold.rules.registry import load_game
from statefold.settings import Settings
from statefold.storage.foldings import FoldingSpec, FoldingStore
from support.databases import Cluster, Store
from support.server import serving

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=80, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """One data folder for the run, so each large game is computed once and the user's is left alone."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("STATEFOLD_")]:
            patch.delenv(name)
        patch.setenv("STATEFOLD_HOME", str(folder))
        yield folder


@pytest.fixture(scope="session")
def folded(home):
    """Opens a folding as the server does: from the store."""
    library = FoldingStore(Settings(home=home))

    @cache
    def open_folding(game, start=None, symmetry="on", recipe="default"):
        subject = FoldingSpec.of(load_game(game), start, symmetry, built_in_recipe(recipe))
        library.fold(subject)
        return library.open(subject)

    yield open_folding
    library.close()


@pytest.fixture(scope="session")
def server(home):
    with serving(home) as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    with Cluster.running() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, tmp_path):
    """An empty data folder and database, of each kind."""
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None
    return Store(tmp_path / "home", url)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        usual = item.get_closest_marker("usually_on")
        if usual and item.callspec.params["store"] != usual.args[0]:
            item.add_marker("thorough")
