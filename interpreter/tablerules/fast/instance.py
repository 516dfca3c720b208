"""Runs code in the subset: as WebAssembly, or, to debug it, in CPython."""

import mmap
import weakref
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from tablerules.fast.subset import Stop
from tablerules.fast.subset.memory import Memory

PAGE = 65_536
_ALIGNMENT = 64
_MOST_BYTES = 2**31


class Unavailable(Exception):
    """This machine cannot run WebAssembly. The message says why."""


def blank_memory(size: int) -> Memory:
    """It takes room only where it is written to."""
    return Memory(mmap.mmap(-1, size))


@cache
def _wasmtime() -> tuple[Any, Any]:
    """Loading it takes as long as a small ruleset, so only those who use it do."""
    try:
        import wasmtime

        config = wasmtime.Config()
        config.wasm_exceptions = True
        config.parallel_compilation = False  # runs have a process for each core already
        engine = wasmtime.Engine(config)
        # Left to itself, wasmtime frees things after its own modules are gone, and complains.
        weakref.finalize(wasmtime, engine.close)
        return wasmtime, engine
    except Exception as error:  # its loader raises several kinds
        raise Unavailable(f"wasmtime cannot be loaded: {error}") from None


def require_wasmtime() -> None:
    _wasmtime()


class Instance:
    """The entries with a memory of their own. Without `binary`, CPython runs them.

    An instance belongs to one thread at a time.
    """

    def __init__(
        self, entries: Mapping[str, Callable[..., Any]], memory: Memory, binary: bytes | None
    ) -> None:
        self.memory = memory
        self.reserved = 0  # the address from which memory is unused
        self._names = {function: name for name, function in entries.items()}
        self._exports: Any = None
        if binary is not None:
            wasmtime, engine = _wasmtime()
            try:
                self._store = wasmtime.Store(engine)
                weakref.finalize(memory, self._store.close)  # the bytes are the store's
                with wasmtime.Module(engine, binary) as module:
                    self._exports = wasmtime.Instance(self._store, module, []).exports(self._store)
            except wasmtime.WasmtimeError as error:
                raise Unavailable(f"wasmtime cannot run here: {error}") from None
            self._map_memory()

    def _map_memory(self) -> None:
        self.memory.data = memoryview(self._exports["memory"].get_buffer_ptr(self._store)).cast("B")

    def reserve(self, size: int) -> int:
        """The address of so many zeros, which are the caller's from now on."""
        address = self.reserved + -self.reserved % _ALIGNMENT
        missing = address + size - len(self.memory.data)
        if missing > 0:
            if self._exports is None or address + size > _MOST_BYTES:
                raise MemoryError(f"the fast engine has no room for {size:,} more bytes")
            self._exports["memory"].grow(self._store, -(-missing // PAGE))
            self._map_memory()
        self.reserved = address + size
        return address

    def call(self, function: Callable[..., Any], *arguments: int | float) -> Any:
        """Raises Stop if the code does and does not catch it, or if the machine cannot go on."""
        name = self._names[function]
        if self._exports is None:
            with self.memory.in_use():
                return function(*arguments)
        wasmtime, _ = _wasmtime()
        try:
            return self._exports[name](self._store, *arguments)
        except wasmtime.Trap as trap:
            raise Stop from trap
