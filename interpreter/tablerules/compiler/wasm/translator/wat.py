"""WebAssembly's binary format: numbers, the opcodes that are used, and the module's sections."""

import struct
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

I32, I64, F64, V128, NOTHING = b"\x7f", b"\x7e", b"\x7c", b"\x7b", b"\x40"

UNREACHABLE, BLOCK, LOOP, IF, ELSE, END = b"\x00", b"\x02", b"\x03", b"\x04", b"\x05", b"\x0b"
BR, BR_IF, RETURN, CALL, CALL_INDIRECT = b"\x0c", b"\x0d", b"\x0f", b"\x10", b"\x11"
DROP, SELECT, GET, SET, TEE = b"\x1a", b"\x1b", b"\x20", b"\x21", b"\x22"
THROW, TRY_AND_BRANCH = b"\x08\x00", b"\x1f\x40\x01\x02\x00"  # to the innermost block's end
TRUE, FALSE, NOT, BOTH, EITHER = b"\x41\x01", b"\x41\x00", b"\x45", b"\x71", b"\x72"
IS_ZERO, EQ, NE, LT, LT_U, GT, LE, GE = (
    bytes([code]) for code in b"\x50\x51\x52\x53\x54\x55\x57\x59"
)
ADD, SUB, MUL, DIV, REM, REM_U = (bytes([code]) for code in b"\x7c\x7d\x7e\x7f\x81\x82")
DIV_U = b"\x80"
AND, OR, XOR, SHL, SHR, SHR_U, ROTL = (bytes([code]) for code in range(0x83, 0x8A))
F_EQ, F_NE, F_LT, F_GT, F_LE, F_GE = (bytes([code]) for code in range(0x61, 0x67))
F_ABS, F_NEG, F_NEAREST, F_SQRT = b"\x99", b"\x9a", b"\x9e", b"\x9f"
F_ADD, F_SUB, F_MUL, F_DIV = (bytes([code]) for code in range(0xA0, 0xA4))
WRAP, EXTEND, TO_FLOAT, TO_INT, FROM_BITS = b"\xa7", b"\xad", b"\xb9", b"\xfc\x06", b"\xbf"
DEMOTE, PROMOTE, COPY, FILL = b"\xb6", b"\xbb", b"\xfc\x0a\x00\x00", b"\xfc\x0b\x00"
V_SPLAT, V_LANE, V_GT, V_AND = b"\xfd\x13", b"\xfd\x1f", b"\xfd\x44", b"\xfd\x4e"
V_SQRT, V_ADD, V_SUB, V_MUL, V_DIV = (bytes([0xFD, code, 1]) for code in range(0xE3, 0xE8))
V_AND_NOT, V_OR, V_XOR = b"\xfd\x4f", b"\xfd\x50", b"\xfd\x51"
V_SHL, V_SHR_U = b"\xfd\xcb\x01", b"\xfd\xcd\x01"
V_MIN, V_MAX, V_ZERO = b"\xfd\xea\x01", b"\xfd\xeb\x01", b"\xfd\x0c" + bytes(16)

# By the letter that `struct` has for the form in memory.
LOADS = {"q": b"\x29", "?": b"\x31", "b": b"\x30", "h": b"\x32", "i": b"\x34"}
LOADS |= {"f": b"\x2a", "d": b"\x2b", "4f": b"\xfd\x00", "2Q": b"\xfd\x00"}
STORES = {"q": b"\x37", "?": b"\x3c", "b": b"\x3c", "h": b"\x3d", "i": b"\x3e"}
STORES |= {"f": DEMOTE + b"\x38", "d": b"\x39", "4f": b"\xfd\x0b", "2Q": b"\xfd\x0b"}

FunctionType = tuple[bytes, bytes]  # the types of the parameters, and of the result


@lru_cache(maxsize=4096)
def unsigned(number: int) -> bytes:
    low = number & 0x7F
    return bytes([low]) if number == low else bytes([low | 0x80]) + unsigned(number >> 7)


def _signed(number: int) -> bytes:
    low = number & 0x7F
    return bytes([low]) if -64 <= number < 64 else bytes([low | 0x80]) + _signed(number >> 7)


@lru_cache(maxsize=4096)
def word(number: int) -> bytes:
    return b"\x42" + _signed(number)


def double(number: float) -> bytes:
    return b"\x44" + struct.pack("<d", number)


def sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def listed(items: Iterable[bytes]) -> bytes:
    parts = list(items)
    return unsigned(len(parts)) + b"".join(parts)


def module(
    types: Iterable[FunctionType],
    functions: Sequence[tuple[str, int, bytes]],
    table: Sequence[int],
    exports: Mapping[str, int],
    pages: int,
) -> bytes:
    """Each function is a name, a type and a body. The first type, the exception's, is empty.

    The table's first place stays empty, so that 0 can stand for None.
    """
    places = unsigned(len(table) + 1)
    exported = [sized(name.encode()) + b"\x00" + unsigned(one) for name, one in exports.items()]
    names = (unsigned(index) + sized(one[0].encode()) for index, one in enumerate(functions))
    sections = [
        (1, listed(b"\x60" + sized(taken) + sized(given) for taken, given in types)),
        (3, listed(unsigned(type_) for _, type_, _ in functions)),
        (4, listed([b"\x70\x01" + places + places])),
        (5, listed([b"\x00" + unsigned(pages)])),
        (13, listed([b"\x00\x00"])),
        (7, listed([sized(b"memory") + b"\x02\x00", *exported])),
        (9, listed([b"\x00" + TRUE + END + listed(map(unsigned, table))])),
        (10, listed(sized(body) for _, _, body in functions)),
        (0, sized(b"name") + b"\x01" + sized(listed(names))),
    ]
    return b"\0asm\x01\0\0\0" + b"".join(bytes([id_]) + sized(body) for id_, body in sections)
