"""Refuses what is meant for another site or comes from one, and sets what a page may do."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablerules.web.http.addresses import Addresses

_PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
# An SVG file that is opened by itself is a page. This one has no scripts and no origin.
PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
_HEADERS = {
    "content-security-policy": _PAGE_POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


class OriginCheck:
    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self._app, self._addresses = app, addresses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(Headers(scope=scope))
        if refusal is None:
            await self._app(scope, receive, with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})  # Before the handshake, this makes a 403.
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        hosts, addresses = headers.getlist("host"), self._addresses
        if len(hosts) != 1 or not addresses.takes_host(hosts[0]):
            return "This server does not go by that name. Its host can give it one with --url."
        if not all(addresses.takes_origin(one, hosts[0]) for one in headers.getlist("origin")):
            return "This server takes nothing from another site's pages."
        return None
