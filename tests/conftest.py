import gc
from functools import lru_cache
from pathlib import Path
from tempfile import mkdtemp

import pytest
import wasmtime

gc.set_threshold(250_000)  # The first test to run a command would set this anyway.
_WEB = Path(__file__).with_name("web")


def pytest_collection_modifyitems(items):
    """Start with the long tests of the server. At the end, both workers would start browsers."""
    items.sort(key=lambda item: item.path.parent != _WEB)


@pytest.fixture(autouse=True, scope="session")
def cache_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("TABLERULES_TRAINING", "0.002")  # a bot that must play well names its own
        yield


@pytest.fixture(autouse=True, scope="session")
def machine_code():
    """Many tests build the very same module, which wasmtime then compiles only once."""
    real = wasmtime.Module

    @lru_cache(maxsize=128)
    def compiled(engine, code):
        with real(engine, code) as module:
            return module.serialize()

    def module(engine, code):
        return real.deserialize(engine, compiled(engine, bytes(code)))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(wasmtime, "Module", module)
        yield


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def games_folder(homes, monkeypatch):
    """No test touches the games that the user has kept."""
    home = Path(mkdtemp(dir=homes))  # pytest's own way lists all earlier folders each time.
    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    return home / "tablerules" / "games"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path
