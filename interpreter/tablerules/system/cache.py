"""Keeps bytes in the user's cache folder. Any failure is just a miss."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import diskcache
from platformdirs import user_cache_path

CACHE_BYTES = 200 * 2**20  # Beyond this, what has been unused for longest goes.
_CHECKSUM_BYTES = 32


def fetch(key: str) -> bytes | None:
    with suppress(Exception), _opened() as cache:
        checksum, value = (entry := cache[key])[:_CHECKSUM_BYTES], entry[_CHECKSUM_BYTES:]
        if checksum == _checksum(key, value):
            return bytes(value)
    return None


def keep(key: str, value: bytes) -> None:
    with suppress(Exception), _opened() as cache:
        cache[key] = _checksum(key, value) + value


def folder() -> Path:
    return user_cache_path("tablerules", appauthor=False) / "cache"


def _checksum(key: str, value: bytes) -> bytes:
    """Cover the key too, so that one entry cannot stand in for another."""
    return sha256(key.encode() + b"\0" + value).digest()


@contextmanager
def _opened() -> Iterator[diskcache.Cache]:
    try:
        with diskcache.Cache(
            folder(),
            disk=_BytesOnly,
            size_limit=CACHE_BYTES,
            eviction_policy="least-recently-used",
            cull_limit=2,
            sqlite_synchronous=0,  # No start should wait for the drive: damage is only a miss.
        ) as cache:
            yield cache
    except sqlite3.DatabaseError as error:
        # A database that is only busy or read-only may work next time. A damaged one never will.
        if not isinstance(error, sqlite3.OperationalError):
            shutil.rmtree(folder())
        raise


class _BytesOnly(diskcache.Disk):  # type: ignore[misc]
    """Never unpickles, as that would run whatever someone has put into the folder."""

    def fetch(self, mode: int, *place: Any) -> Any:
        return b"" if mode == diskcache.core.MODE_PICKLE else super().fetch(mode, *place)
