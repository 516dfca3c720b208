"""Starts the server for play in browsers."""

import os
import sys
import webbrowser
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from tablerules.cli.arguments import fail
from tablerules.cli.loading import Loader
from tablerules.diagnostics.wording import inert
from tablerules.source.bundled import bundled_rulesets
from tablerules.source.files import Files
from tablerules.system.interrupts import stopping_tidily


def command(
    games: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GAME]...", help="Files or bundled rulesets. By default, all that are bundled."
        ),
    ] = None,
    host: Annotated[
        str, typer.Option("--host", metavar="H", help="0.0.0.0 lets other devices connect.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option("--port", metavar="N", min=0, max=65535, help="0 takes a free one.")
    ] = 8470,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="The address that guests use, behind a proxy."),
    ] = None,
    folder: Annotated[
        Path | None, typer.Option("--folder", metavar="DIR", help="Keep the tables here.")
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the host's link.")
    ] = False,
) -> None:
    """Play with friends in their browsers."""
    # These are slow to import, and `--help` needs none of them.
    from tablerules.web.host.folder import games_with_tables
    from tablerules.web.server import Server

    references = {_reference(game): game for game in games or bundled_rulesets()}
    missing = [game for game in references.values() if not _exists(game)]
    # Tables hold their own rules, so the command that opened them must start again without a file.
    if missing and games_with_tables(folder, port).isdisjoint(references):
        Files().open_first(missing[0])
        fail(f'"{missing[0]}" is not a file')
    server = Server(list(references), host, port, url, folder)
    guests = f"Guests' links begin with {server.addresses.guest_url}"
    if server.addresses.is_local:
        guests = "Only this computer can connect. For other devices, add --host 0.0.0.0"
    print(f"The host's link, for you alone: {server.host_link}", guests, sep="\n")
    print(inert(f"Games are saved in {server.folder.path}"), "Ctrl-C stops.", sep="\n", flush=True)
    if not no_browser and _has_a_desktop():
        Thread(target=webbrowser.open, args=[server.host_link], daemon=True).start()
    with stopping_tidily():
        loader = Loader()
        for ruleset in server.registry.rulesets.values():
            if ruleset.reference in references and not ruleset.is_bundled:
                ruleset.refresh()  # The server keeps what is read here.
                loader.warn(one for one in ruleset.diagnostics if one.severity == "warning")
        server.run()


def _reference(game: str) -> str:
    return game if game in bundled_rulesets() else os.path.abspath(game)


def _exists(game: str) -> bool:
    """Say whether there is such a game. One with mistakes is served, and the host sees them."""
    return game in bundled_rulesets() or os.path.isfile(game)


def _has_a_desktop() -> bool:
    """Look for a desktop, without which a text browser would take over the terminal."""
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return named or sys.platform in ("win32", "darwin")
