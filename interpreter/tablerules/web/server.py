"""Starts the server: it takes a folder and a socket, and runs uvicorn."""

import gc
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import uvicorn

from tablerules.web import limits
from tablerules.web.host.folder import claim_folder
from tablerules.web.host.table_registry import TableRegistry
from tablerules.web.http.addresses import addresses, listen, public_url
from tablerules.web.http.app import build_app

_SWITCH_SECONDS = 0.001  # A busy table's thread may keep another waiting for so long at a time.
# A search for garbage stops all tables. Each request ends with one among the new objects, and
# `TableRegistry.tidy` looks for a quiet moment for a whole one.
_COLLECTING = 5_000, 1, 500_000


class Server:
    """Takes its socket and folder, or raises Refusal. Connections then wait for `run`."""

    def __init__(
        self, games: Sequence[str], host: str, port: int, url: str | None, folder: Path | None
    ) -> None:
        url = url and public_url(url)
        self._socket = listen(host, port)
        host, port = self._socket.getsockname()[:2]
        self.addresses = addresses(host, port, url)
        self.folder = claim_folder(folder, port)
        self.folder.settle(port)
        self.registry = TableRegistry(self.folder, games)
        self.host_link = f"{self.addresses.host_url}host#{self.folder.host_key}"
        self.uvicorn = uvicorn.Server(
            uvicorn.Config(
                build_app(self.registry, self.addresses),
                ws="websockets-sansio",
                ws_max_size=16 * limits.MESSAGE_BYTES,  # Up to here, the refusal comes in words.
                ws_per_message_deflate=False,  # Sizes would tell a listener about secrets.
                limit_concurrency=2 * limits.CONNECTIONS,
                timeout_graceful_shutdown=2,
                proxy_headers=False,
                server_header=False,
                log_level="error",
            )
        )

    def run(self) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        gc.set_threshold(*_COLLECTING)
        _allow_open_files(4 * limits.CONNECTIONS)
        self.uvicorn.run([self._socket])


def _allow_open_files(count: int) -> None:
    """Raise the limit on open files, which many systems set to 256 or 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(count, hard) if hard > 0 else count, hard)
            )
