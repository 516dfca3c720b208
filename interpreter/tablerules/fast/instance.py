"""Runs code in the subset: as WebAssembly, or, to debug it, in CPython."""

import linecache
import mmap
import weakref
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from tablerules.fast.subset import LinearMemory, Stop

PAGE = 65_536
_ALIGNMENT = 64
_MOST_BYTES = 2**31
_ROOM_TO_GROW = 2**28  # Where addresses are scarce, a memory that outgrows this is moved.
_GUARD = (
    2**28
)  # wasmtime checks each access whose fixed offset is larger, as those of the rules are.
_NO_MEMORY = "there is not enough memory for the fast engine"


class Unavailable(Exception):
    """This machine cannot run the fast engine, or not for these rules. The message says why."""


def blank_memory(size: int) -> LinearMemory:
    """Makes a memory that takes room only where it is written to."""
    try:
        return LinearMemory(mmap.mmap(-1, size))
    except OSError:
        raise Unavailable(_NO_MEMORY) from None


@cache
def _wasmtime(is_frugal: bool = False) -> tuple[Any, Any]:
    """Loads wasmtime on first use, as that takes as long as loading a small ruleset."""
    try:
        import wasmtime

        config = wasmtime.Config()
        config.wasm_exceptions = True
        config.parallel_compilation = False  # Runs have a process for each core already.
        config.memory_guard_size = _GUARD
        if is_frugal:  # It then checks each address, in place of reserving 4 GiB of them.
            config.memory_reservation, config.memory_guard_size = 0, PAGE
            config.memory_reservation_for_growth = _ROOM_TO_GROW
        engine = wasmtime.Engine(config)
        # Left to itself, wasmtime frees things after its own modules are gone, and complains.
        weakref.finalize(wasmtime, engine.close)
        return wasmtime, engine
    except Exception as error:  # Its loader raises several kinds.
        raise Unavailable(f"wasmtime cannot be loaded: {_one_line(error)}") from None


def _one_line(error: Exception) -> str:
    return " ".join(str(error).split()).rstrip(".")


def require_fast_engine() -> None:
    """Raises Unavailable without wasmtime, or without the files that are to be translated."""
    _wasmtime()
    if not linecache.getlines(blank_memory.__code__.co_filename, globals()):
        raise Unavailable("tablerules is installed without its .py files")


class Instance:
    """Runs entries on a memory of their own. Without a module's `text`, CPython runs them.

    An instance belongs to one thread at a time.
    """

    def __init__(
        self, entries: Mapping[str, Callable[..., Any]], memory: LinearMemory, text: str | None
    ) -> None:
        self.memory = memory
        self.reserved = 0  # Memory is unused from this address on.
        self._names = {function: name for name, function in entries.items()}
        self._exports: Any = None
        if text is not None:
            try:
                self._start(text, *_wasmtime())
            except Unavailable:
                self._start(text, *_wasmtime(is_frugal=True))

    def _start(self, text: str, wasmtime: Any, engine: Any) -> None:
        try:
            self._store = wasmtime.Store(engine)
            weakref.finalize(self.memory, self._store.close)  # The bytes are the store's.
            with wasmtime.Module(engine, wasmtime.wat2wasm(text)) as module:
                self._exports = wasmtime.Instance(self._store, module, []).exports(self._store)
        except wasmtime.WasmtimeError as error:
            raise Unavailable(f"wasmtime cannot run here: {_one_line(error)}") from None
        self._map_memory()

    def _map_memory(self) -> None:
        self.memory.data = memoryview(self._exports["memory"].get_buffer_ptr(self._store)).cast("B")

    def reserve(self, size: int) -> int:
        """Returns the address of so many zeros, which are the caller's from then on."""
        address = self.reserved + -self.reserved % _ALIGNMENT
        missing = address + size - len(self.memory.data)
        if missing > 0:
            if self._exports is None or address + size > _MOST_BYTES:
                raise Unavailable(f"the fast engine has no room for {size:,} more bytes")
            wasmtime, _ = _wasmtime()
            try:
                self._exports["memory"].grow(self._store, -(-missing // PAGE))
            except wasmtime.WasmtimeError:
                raise Unavailable(_NO_MEMORY) from None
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
