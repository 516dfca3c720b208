"""The calls that become single instructions: Python's own functions, and the subset's."""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any

from tablerules.compiler.wasm.translator import wat as op
from tablerules.compiler.wasm.translator.values import (
    Keep,
    Operand,
    Refused,
    converted,
    known,
    length,
    operate,
    test_code,
    tested,
    truth,
)
from tablerules.fast import subset
from tablerules.fast.subset import TwoWords, Vector
from tablerules.fast.subset.memory import ADDRESS_BITS, is_array

Intrinsic = Callable[..., Operand]  # of `keep` and the arguments


def _instruction(code: bytes, result: Any, *parameters: Any) -> tuple[int, Intrinsic]:
    def write(_: Keep, *arguments: Operand) -> Operand:
        given = b"".join(converted(*pair).code for pair in zip(arguments, parameters, strict=True))
        return tested(given + code) if result is bool else Operand(result, given + code)

    return len(parameters), write


def _on_bytes(code: bytes, _: Keep, *arguments: Operand) -> Operand:
    return Operand(None, b"".join(converted(one, int).code + op.WRAP for one in arguments) + code)


def _len(_: Keep, array: Operand) -> Operand:
    if not is_array(array.type):
        raise Refused("the length of anything but an array")
    return length(array)


def address_of(_: Keep, array: Operand) -> Operand:
    if array.known is not None:
        return known(array.known % 2**ADDRESS_BITS)
    return Operand(int, converted(array, int).code + op.WRAP + op.EXTEND)


def _int(_: Keep, value: Operand) -> Operand:
    return Operand(int, value.code + op.TO_INT) if value.type is float else converted(value, int)


def _better(sign: type, keep: Keep, one: Operand, other: Operand) -> Operand:
    type_ = float if float in (one.type, other.type) else int
    (first, one), (second, other) = keep(converted(one, type_)), keep(converted(other, type_))
    wins = operate(sign, other, one, keep)
    if wins.known is not None:
        return other if wins.known else one
    return Operand(type_, first + second + other.code + one.code + test_code(wins) + op.SELECT)


def _abs(keep: Keep, value: Operand) -> Operand:
    if value.type is float:
        return Operand(float, value.code + op.F_ABS)
    first, value = keep(value)
    larger = _better(ast.Gt, keep, value, operate(ast.Sub, known(0), value, keep))
    return Operand(int, first + larger.code) if first else larger


def _select(keep: Keep, test: Operand, if_true: Operand, if_false: Operand) -> Operand:
    first, test = keep(test)
    both = if_true.code + converted(if_false, if_true.type).code
    return Operand(if_true.type, first + both + test_code(test) + op.SELECT)


def _lane_sum(keep: Keep, vector: Operand) -> Operand:
    code, vector = keep(converted(vector, Vector))
    for lane in range(4):
        code += vector.code + op.V_LANE + bytes([lane]) + op.PROMOTE + (op.F_ADD if lane else b"")
    return Operand(float, code)


def _where_positive(_: Keep, test: Operand, vector: Operand) -> Operand:
    mask = converted(test, Vector).code + op.V_ZERO + op.V_GT
    return Operand(Vector, mask + converted(vector, Vector).code + op.V_AND)


def _rotate_both(keep: Keep, words: Operand, places: Operand) -> Operand:
    (first, words), (second, places) = keep(converted(words, TwoWords)), keep(places)
    rest = operate(ast.Sub, known(64), places, keep)
    upper = words.code + places.code + op.WRAP + op.V_SHL
    lower = words.code + rest.code + op.WRAP + op.V_SHR_U
    return Operand(TwoWords, first + second + upper + lower + op.V_OR)


# Each with the number of its arguments.
INTRINSICS: dict[object, tuple[int, Intrinsic]] = {
    len: (1, _len),
    int: (1, _int),
    bool: (1, lambda _, value: truth(value)),
    float: (1, lambda _, value: converted(value, float)),
    round: _instruction(op.F_NEAREST + op.TO_INT, int, float),
    abs: (1, _abs),
    min: (2, partial(_better, ast.Lt)),
    max: (2, partial(_better, ast.Gt)),
    subset.address_of: (1, address_of),
    subset.select: (3, _select),
    subset.wrapping_add: _instruction(op.ADD, int, int, int),
    subset.wrapping_mul: _instruction(op.MUL, int, int, int),
    subset.shift_left: _instruction(op.SHL, int, int, int),
    subset.shift_right: _instruction(op.SHR_U, int, int, int),
    subset.rotate_left: _instruction(op.ROTL, int, int, int),
    subset.unsigned_less: _instruction(op.LT_U, bool, int, int),
    subset.unsigned_mod: _instruction(op.REM_U, int, int, int),
    subset.float_from_bits: _instruction(op.FROM_BITS, float, int),
    subset.sqrt: _instruction(op.F_SQRT, float, float),
    subset.copy_bytes: (3, partial(_on_bytes, op.COPY)),
    subset.fill_bytes: (3, partial(_on_bytes, op.FILL)),
    subset.splat: _instruction(op.DEMOTE + op.V_SPLAT, Vector, float),
    subset.lane_sum: (1, _lane_sum),
    subset.vector_max: _instruction(op.V_MAX, Vector, Vector, Vector),
    subset.vector_min: _instruction(op.V_MIN, Vector, Vector, Vector),
    subset.vector_sqrt: _instruction(op.V_SQRT, Vector, Vector),
    subset.and_not: _instruction(op.V_AND_NOT, TwoWords, TwoWords, TwoWords),
    subset.rotate_both: (2, _rotate_both),
    subset.where_positive: (2, _where_positive),
}
