import os
import shutil
from pathlib import Path

import pytest

from web.serving import Served

AXE = Path(__file__).parents[2] / ".ci/scripts/node_modules/axe-core/axe.min.js"
QUIET = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-domain-reliability", "--no-pings", "--no-proxy-server", "--disable-gpu"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def lacking(what):
    """.ci/run sets the variable, so that it cannot pass without these tests."""
    (pytest.fail if os.environ.get("TABLERULES_BROWSER") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """With every bundled game."""
    with Served(tmp_path_factory.mktemp("served") / "tables") as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    # The first has no windows of its own to draw, and so is the quickest.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    if (path := next(filter(None, map(shutil.which, names)), None)) is None:
        lacking("Chromium on the PATH, to play in a browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        is_root = os.name == "posix" and os.geteuid() == 0  # for whom the sandbox does not start
        yield playwright.chromium.launch(
            executable_path=path, args=QUIET, chromium_sandbox=not is_root
        )


@pytest.fixture(scope="session")
def axe():
    if not AXE.exists():
        lacking("axe, which .ci/scripts/check installs")
    return AXE.read_text(encoding="utf-8")
