"""Routes requests to the two pages with their scripts, the declared pictures, and the socket."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp

from tablerules.web.host.host_requests import HostRequests
from tablerules.web.host.overview import Overview
from tablerules.web.host.table_registry import TableRegistry
from tablerules.web.http.addresses import Addresses
from tablerules.web.http.origin_check import PICTURE_POLICY, OriginCheck
from tablerules.web.http.sockets import Sockets

_PAGES = Path(__file__).parent.parent / "pages"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_THREADS = 64  # So many tables can be slow at once without holding up another.
_UPKEEP_SECONDS = 0.4
_NOTHING = "There is nothing here. Ask the host for a link to a table."


def build_app(registry: TableRegistry, addresses: Addresses) -> ASGIApp:
    host = HostRequests(registry, Overview(registry, addresses.guest_url, addresses.is_local))
    # Read now, so that no request's words ever become a path.
    files = {
        path.relative_to(_PAGES).as_posix().removesuffix(".html"): (path.read_bytes(), kind)
        for suffix, kind in _TYPES.items()
        for path in _PAGES.rglob(f"*{suffix}")
    }

    async def page(request: Request) -> Response:
        if found := files.get(request.path_params["name"]):
            return Response(found[0], media_type=found[1])
        return PlainTextResponse(_NOTHING, 404)

    async def picture(request: Request) -> Response:
        found = await asyncio.to_thread(registry.picture, request.path_params["key"])
        if found is None or (data := await asyncio.to_thread(found.read)) is None:
            return PlainTextResponse(_NOTHING, 404)
        headers = {"content-security-policy": PICTURE_POLICY, "cache-control": "max-age=86400"}
        return Response(data, headers=headers, media_type=found.media_type)

    async def upkeep() -> None:
        while True:
            await registry.tidy()
            host.publish()
            await asyncio.sleep(_UPKEEP_SECONDS)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        under_way = {record.game for record in registry.records.values() if not record.is_done}
        for ruleset in registry.rulesets.values():
            if ruleset.reference in under_way.union(registry.offered) and not ruleset.is_bundled:
                registry.read_again(ruleset)
        task = asyncio.create_task(upkeep())
        yield
        task.cancel()
        await registry.close()

    routes = [
        WebSocketRoute("/socket", Sockets(registry, host).serve),
        Route("/picture/{key}", picture),
        Route("/{name:path}", page),
    ]
    return OriginCheck(Starlette(routes=routes, lifespan=lifespan), addresses)
