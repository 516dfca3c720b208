"""Defines all that code in the subset may use beside plain Python, as CPython carries it out.

The layout that is worked out here is the translator's as well, so Python can look into the memory
of a running WebAssembly module with the very classes that the module was written with.
"""

import struct
import threading
from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from math import sqrt as sqrt
from operator import add, mul, sub, truediv, xor
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Generic,
    NamedTuple,
    Self,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)


class Vector:
    def __init__(self, lanes: Iterable[float]) -> None:
        self.lanes = array("f", lanes)  # This rounds them.

    def __add__(self, other: "Vector") -> "Vector":
        return Vector(map(add, self.lanes, other.lanes))

    def __sub__(self, other: "Vector") -> "Vector":
        return Vector(map(sub, self.lanes, other.lanes))

    def __mul__(self, other: "Vector") -> "Vector":
        return Vector(map(mul, self.lanes, other.lanes))

    def __truediv__(self, other: "Vector") -> "Vector":
        return Vector(map(truediv, self.lanes, other.lanes))


def splat(number: float) -> Vector:
    return Vector([number] * 4)


def lane_sum(vector: Vector) -> float:
    first, second, third, fourth = vector.lanes
    return first + second + third + fourth


def vector_max(one: Vector, other: Vector) -> Vector:
    return Vector(map(max, one.lanes, other.lanes))


def where_positive(test: Vector, vector: Vector) -> Vector:
    """Returns the vector, with 0 in each lane where `test` is not above 0."""
    return Vector(b if a > 0 else 0.0 for a, b in zip(test.lanes, vector.lanes, strict=True))


class TwoWords:
    def __init__(self, lanes: Iterable[int]) -> None:
        self.lanes = [lane % 2**64 for lane in lanes]

    def __xor__(self, other: "TwoWords") -> "TwoWords":
        return TwoWords(map(xor, self.lanes, other.lanes))


def and_not(one: TwoWords, other: TwoWords) -> TwoWords:
    return TwoWords(a & ~b for a, b in zip(one.lanes, other.lanes, strict=True))


def rotate_both(words: TwoWords, places: int) -> TwoWords:
    """Rotates both words to the left, by 1 to 63 places."""
    return TwoWords(lane << places | lane >> (64 - places) for lane in words.lanes)


# Fields and items may have these narrow forms. Once read, they are plain ints and floats.
I8 = Annotated[int, "b"]
I16 = Annotated[int, "h"]
I32 = Annotated[int, "i"]
F32 = Annotated[float, "f"]

Item = TypeVar("Item")
VECTORS = (Vector, TwoWords)
ADDRESS_BITS = 32
_ADDRESS = (1 << ADDRESS_BITS) - 1
_local = threading.local()


class LinearMemory:
    """Holds the bytes, and the functions that fields refer to by number."""

    def __init__(self, data: Any) -> None:
        self.data = data
        self.functions: list[Any] = [None]
        self._numbers: dict[object, int] = {None: 0}

    def number_of(self, function: object) -> int:
        if function not in self._numbers:
            self._numbers[function] = len(self.functions)
            self.functions.append(function)
        return self._numbers[function]

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Makes it the memory that this thread's records and arrays lie in."""
        outer, _local.memory = getattr(_local, "memory", None), self
        try:
            yield
        finally:
            _local.memory = outer


def current() -> LinearMemory:
    memory: LinearMemory = _local.memory
    return memory


class Signature(NamedTuple):
    """Is the type of a function that is a value."""

    parameters: tuple[Any, ...]
    result: Any


def value_type(annotation: Any) -> Any:
    """Returns int, bool, float, a class of vectors, records or arrays, a Signature, or None."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return parts[0]
    if origin in (Union, UnionType) and parts[1:] == (NoneType,):
        inner = value_type(parts[0])
        if isinstance(inner, Signature) or is_record(inner):
            return inner
    elif origin is Callable:
        return Signature(tuple(map(value_type, parts[0])), value_type(parts[1]))
    elif annotation in (None, NoneType):
        return None
    elif (
        annotation in (int, bool, float, *VECTORS) or is_record(annotation) or is_array(annotation)
    ):
        return annotation
    raise TypeError(f"{annotation} is no type of the subset")


def is_record(type_: Any) -> bool:
    return isinstance(type_, type) and issubclass(type_, Record)


def is_array(type_: Any) -> bool:
    return isinstance(type_, type) and issubclass(type_, Array) and type_ is not Array


class StoredType:
    """Says how one value of a type lies in memory."""

    def __init__(self, annotation: Any) -> None:
        self.type = value_type(annotation)
        origin = get_origin(annotation)
        plain = {bool: "?", float: "d", Vector: "4f", TwoWords: "2Q"}.get(self.type, "q")
        self.format: str = get_args(annotation)[1] if origin is Annotated else plain
        self._struct = struct.Struct(f"<{self.format}")
        self.size: int = self._struct.size
        self._may_be_none = origin in (Union, UnionType)
        self._is_function = isinstance(self.type, Signature)
        self._is_vector = self.type in VECTORS

    def read(self, address: int) -> Any:
        memory = _local.memory
        found = self._struct.unpack_from(memory.data, address)
        if self._is_vector:
            return self.type(found)
        if self._is_function:
            return memory.functions[found[0]]
        return None if self._may_be_none and not found[0] else self.type(found[0])

    def write(self, address: int, value: Any) -> None:
        memory = _local.memory
        if self._is_vector:
            self._struct.pack_into(memory.data, address, *value.lanes)
        elif self._is_function:
            self._struct.pack_into(memory.data, address, memory.number_of(value))
        else:
            self._struct.pack_into(memory.data, address, 0 if value is None else value)


class RecordLayout(NamedTuple):
    fields: dict[str, tuple[int, StoredType]]  # Each comes with its offset.
    size: int


@cache
def layout(record: type) -> RecordLayout:
    fields, size = {}, 0
    for name, annotation in get_type_hints(record, include_extras=True).items():
        cell = StoredType(annotation)
        size += -size % min(cell.size, 8)
        fields[name] = size, cell
        size += cell.size
    return RecordLayout(fields, size + -size % 8)


class _RecordField:
    """Finds its offset on first use, as a record may name classes that come after it."""

    def __init__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, record: int, _: type) -> Any:
        offset, cell = layout(self._owner).fields[self._name]
        return cell.read(record + offset)

    def __set__(self, record: int, value: Any) -> None:
        offset, cell = layout(self._owner).fields[self._name]
        cell.write(record + offset, value)


class Record(int):
    """A record is the address of the fields that a subclass annotates: `Subclass(address)`."""

    def __init_subclass__(cls) -> None:
        for name in cls.__annotations__:
            setattr(cls, name, _RecordField(cls, name))


class Array(int, Generic[Item]):
    """An array is an address and a length in one word. One of records holds them itself."""

    item: ClassVar[Any]
    cell: ClassVar[StoredType]

    def __class_getitem__(cls, item: Any) -> Any:
        return cls if item is Any or isinstance(item, TypeVar) else _array_of(item)

    @classmethod
    def at(cls, address: int, count: int) -> Self:
        return cls(address | count << ADDRESS_BITS)

    def __len__(self) -> int:
        return self >> ADDRESS_BITS

    def __bool__(self) -> bool:
        return self >> ADDRESS_BITS != 0

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            start, stop = index.start or 0, len(self) if index.stop is None else index.stop
            if not 0 <= start <= stop <= len(self):
                raise IndexError(f"{start}:{stop} is not within {len(self)} items")
            return self.at(address_of(self) + start * stride(type(self)), stop - start)
        if is_record(self.item):
            return self.item(self._place(index))
        return self.cell.read(self._place(index))

    def __setitem__(self, index: int, value: Item) -> None:
        self.cell.write(self._place(index), value)

    def _place(self, index: int) -> int:
        if not 0 <= index < len(self):
            raise IndexError(f"there is no item {index} among {len(self)}")
        return address_of(self) + index * stride(type(self))


@cache
def _array_of(item: Any) -> type:
    name = f"Array[{getattr(item, '__name__', item)}]"
    return type(name, (Array,), {"item": item, "cell": StoredType(item)})


def stride(array: type[Array[Any]]) -> int:
    cell: StoredType = array.cell
    return size_of(cell.type) if is_record(cell.type) else cell.size


def size_of(record: type) -> int:
    return layout(record).size


def address_of(array: int) -> int:
    return array & _ADDRESS


Function = TypeVar("Function", bound=Callable[..., Any])
INLINED: set[object] = set()
SPECIALISED: set[object] = set()
_ALL_BITS = 2**64 - 1


class Stop(Exception):
    """This is the subset's only exception."""


def inline(function: Function) -> Function:
    """Has the translator write the function out wherever it is called."""
    INLINED.add(function)
    return function


def specialised(function: Function) -> Function:
    """Has the translator write a copy for each set of records and booleans that a call fixes."""
    SPECIALISED.add(function)
    return function


def unrolled(count: int) -> range:
    """Has the translator write out a `for` loop's rounds, if they are a fixed few."""
    return range(count)


def select(test: bool, then: int, otherwise: int) -> int:
    """Works out both values, which is quicker than a jump that is hard to predict."""
    return then if test else otherwise


def signed(bits: int) -> int:
    """Returns the word with the number's lowest 64 bits. It is for constants, outside functions."""
    return ((bits + 2**63) & _ALL_BITS) - 2**63


def wrapping_add(one: int, other: int) -> int:
    return signed(one + other)


def wrapping_mul(one: int, other: int) -> int:
    return signed(one * other)


def shift_right(bits: int, places: int) -> int:
    """Fills with zeros, where `>>` keeps the sign."""
    return signed((bits & _ALL_BITS) >> places)


def shift_left(bits: int, places: int) -> int:
    """Drops the bits that leave the word."""
    return signed(bits << places)


def bit_count(bits: int) -> int:
    return (bits & _ALL_BITS).bit_count()


def trailing_zeros(bits: int) -> int:
    return (bits & -bits).bit_length() - 1 if bits else 64


def leading_zeros(bits: int) -> int:
    return 64 - (bits & _ALL_BITS).bit_length()


def rotate_left(bits: int, places: int) -> int:
    return signed(bits << places | (bits & _ALL_BITS) >> (64 - places))


def unsigned_less(one: int, other: int) -> bool:
    return one & _ALL_BITS < other & _ALL_BITS


def unsigned_mod(bits: int, divisor: int) -> int:
    return (bits & _ALL_BITS) % divisor


def float_from_bits(bits: int) -> float:
    number: float = struct.unpack("<d", struct.pack("<q", bits))[0]
    return number


def copy_bytes(target: int, source: int, count: int) -> None:
    """Copies bytes, which may overlap. Below some hundred bytes, a loop is quicker."""
    data = current().data
    data[target : target + count] = bytes(data[source : source + count])


def fill_bytes(target: int, byte: int, count: int) -> None:
    current().data[target : target + count] = bytes([byte]) * count
