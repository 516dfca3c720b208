"""Leads a socket to the host's page or to a table, by the key in its first message."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from ipaddress import ip_address

from starlette.websockets import WebSocket

from tablerules.web import Refusal, limits
from tablerules.web.host.host_requests import HostRequests
from tablerules.web.host.table_registry import TableRegistry, same
from tablerules.web.http.connection import Connection
from tablerules.web.page_messages import Json, PageRequest, encoded
from tablerules.web.tables.guest_requests import Stale
from tablerules.web.tables.table_record import TableRecord

Messages = AsyncIterator[tuple[str, float]]
Handler = Callable[[PageRequest, float], Awaitable[Json]]
_MOST_ADVICE = 16  # So many hints and previews of one tab may be out at once.
_BUG = "Something went wrong in the server. The host's terminal says what."


class Sockets:
    def __init__(self, registry: TableRegistry, host: HostRequests) -> None:
        self._registry, self._host = registry, host
        self._open: Counter[str] = Counter()  # It counts the connections of each address.

    async def serve(self, socket: WebSocket) -> None:
        address = socket.client.host if socket.client else "127.0.0.1"
        await socket.accept()
        connection = Connection(socket)
        self._open[address] += 1
        try:
            self._require_room(address)
            await self._admit(connection, connection.messages())
        except Refusal as refusal:
            connection.dismiss(str(refusal))
        except Exception:
            logging.getLogger(__name__).exception("a connection has failed")
            connection.dismiss(_BUG)
        finally:
            self._open -= Counter([address])
            await connection.finish()

    def _require_room(self, address: str) -> None:
        if self._open.total() > limits.CONNECTIONS:
            raise Refusal(f"The server is full: it takes {limits.CONNECTIONS:,} connections.")
        most = limits.CONNECTIONS_PER_ADDRESS
        if self._open[address] > most and not ip_address(address).is_loopback:
            raise Refusal(f"The server takes {most} connections from one address.")

    async def _admit(self, connection: Connection, messages: Messages) -> None:
        try:
            text, _ = await asyncio.wait_for(anext(messages), limits.HELLO_SECONDS)
        except (TimeoutError, StopAsyncIteration):
            return
        hello = PageRequest.read(text)
        key, page = hello.get("key", str), hello.get("page", str)
        if page == "host" and same(key, self._registry.folder.host_key):
            self._host.admit(connection)
            try:
                await _answer_requests(
                    connection, messages, lambda asked, _: self._host.handle(asked)
                )
            finally:
                self._host.release(connection)
        elif page == "table" and (record := self._registry.record_for(key)):
            await self._at_table(connection, messages, record, key)
        else:
            raise Refusal("This link leads nowhere. It may be cut short, or no longer hold.")

    async def _at_table(
        self, connection: Connection, messages: Messages, record: TableRecord, key: str
    ) -> None:
        table = await self._registry.table(record)

        async def handle(request: PageRequest, arrived: float) -> Json:
            match request.get("do", str):
                case "hint":
                    return await table.hint(guest, request)
                case "preview":
                    return await table.preview(guest, request)
                case "rematch":
                    await table.run(guest.require_end)
                    await self._registry.rematch(table)
                    return {}
            return await table.run(lambda: guest.handle(request, arrived))

        try:
            guest = await table.admit(connection, key)
            await _answer_requests(connection, messages, handle)
        finally:
            await table.run(lambda: table.tabs.release(connection))


async def _answer_requests(connection: Connection, messages: Messages, handle: Handler) -> None:
    """Answer in order, apart from hints and previews, behind which no move should wait."""
    advice: set[asyncio.Task[None]] = set()

    async def answer(request: PageRequest, arrived: float) -> None:
        try:
            reply = {} if request.fields.get("do") == "ping" else await handle(request, arrived)
        except Stale:
            reply = {"stale": True}
        except Refusal as refusal:
            reply = {"refused": str(refusal)}
        except Exception:
            logging.getLogger(__name__).exception("a request has failed")
            reply = {"refused": _BUG}
        number = request.fields.get("id")
        connection.send(encoded({"id": number if type(number) is int else 0, **reply}))

    async for text, arrived in messages:
        request = PageRequest.read(text)
        if request.fields.get("do") in ("hint", "preview") and len(advice) < _MOST_ADVICE:
            advice.add(task := asyncio.create_task(answer(request, arrived)))
            task.add_done_callback(advice.discard)
        else:
            await answer(request, arrived)
