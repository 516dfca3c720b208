"""Holds one socket within the limits on size and rate. Sending never waits for a slow reader."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from tablerules.web import limits
from tablerules.web.page_messages import encoded

_POLICY_VIOLATION = 1008


class Connection:
    def __init__(self, socket: WebSocket) -> None:
        self._socket, self._loop = socket, asyncio.get_running_loop()
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._inbox: asyncio.Queue[tuple[str, float] | None] = asyncio.Queue()
        self._ending = False
        self._allowance, self._allowed_at = float(limits.MESSAGES_AT_ONCE), time.monotonic()
        self._writer = asyncio.create_task(self._write())
        self._reader = asyncio.create_task(self._read())

    def send(self, text: str) -> None:
        self._loop.call_soon_threadsafe(self._put, text)

    def dismiss(self, reason: str) -> None:
        """End the connection. The page shows the reason, and does not come back by itself."""
        self._loop.call_soon_threadsafe(self._end, encoded({"gone": reason}))

    async def messages(self) -> AsyncIterator[tuple[str, float]]:
        """Yield each message with the time at which it arrived."""
        while (message := await self._inbox.get()) and not self._ending:
            yield message

    async def finish(self) -> None:
        self._loop.call_soon(self._end, None)
        await asyncio.wait([self._writer], timeout=limits.HELLO_SECONDS)
        self._writer.cancel()
        self._reader.cancel()

    def _put(self, text: str) -> None:
        if self._outbox.qsize() >= limits.UNREAD_MESSAGES:
            self._end(None)  # It connects again, and gets the page as it is then.
        elif not self._ending:
            self._outbox.put_nowait(text)

    def _end(self, last: str | None) -> None:
        if not self._ending:
            self._ending = True
            self._inbox.put_nowait(None)
            for text in (last, None):
                self._outbox.put_nowait(text)

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):
            while (text := await self._outbox.get()) is not None:
                await self._socket.send_text(text)
            await self._socket.close(_POLICY_VIOLATION)

    async def _read(self) -> None:
        while not self._ending:
            message = await self._socket.receive()
            if message["type"] != "websocket.receive":
                self._end(None)
            elif reason := self._objection(message.get("text")):
                self._end(encoded({"gone": reason}))
            else:
                self._inbox.put_nowait((message["text"], time.monotonic()))

    def _objection(self, text: str | None) -> str | None:
        if text is None or len(text.encode()) > limits.MESSAGE_BYTES:
            return f"A message must be text of at most {limits.MESSAGE_BYTES:,} bytes."
        now = time.monotonic()
        earned = (now - self._allowed_at) * limits.MESSAGES_A_SECOND
        self._allowance = min(self._allowance + earned, limits.MESSAGES_AT_ONCE) - 1
        self._allowed_at = now
        if self._allowance < 0 or self._inbox.qsize() >= limits.MESSAGES_AT_ONCE:
            return f"Too many messages: at most {limits.MESSAGES_A_SECOND} a second are taken."
        return None
