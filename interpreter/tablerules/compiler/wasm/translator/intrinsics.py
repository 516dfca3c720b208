"""Translates the built-in functions, Python's and the subset's, that need no call."""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any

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
from tablerules.fast.subset import ADDRESS_BITS, TwoWords, Vector, is_array

Intrinsic = Callable[..., Operand]  # It takes `keep` and the arguments.


def _instruction(code: str, result: Any, *parameters: Any) -> tuple[int, Intrinsic]:
    def write(_: Keep, *arguments: Operand) -> Operand:
        given = "".join(converted(*pair).code for pair in zip(arguments, parameters, strict=True))
        return tested(given + code) if result is bool else Operand(result, given + code)

    return len(parameters), write


def _on_bytes(code: str, _: Keep, *arguments: Operand) -> Operand:
    return Operand(
        None, "".join(converted(one, int).code + "i32.wrap_i64 " for one in arguments) + code
    )


def _len(_: Keep, array: Operand) -> Operand:
    if not is_array(array.type):
        raise Refused("the length of anything but an array")
    return length(array)


def address_of(_: Keep, array: Operand) -> Operand:
    if array.known is not None:
        return known(array.known % 2**ADDRESS_BITS)
    return Operand(int, converted(array, int).code + "i32.wrap_i64 i64.extend_i32_u ")


def _int(_: Keep, value: Operand) -> Operand:
    return (
        Operand(int, value.code + "i64.trunc_sat_f64_s ")
        if value.type is float
        else converted(value, int)
    )


def _better(sign: type, keep: Keep, one: Operand, other: Operand) -> Operand:
    type_ = float if float in (one.type, other.type) else int
    (first, one), (second, other) = keep(converted(one, type_)), keep(converted(other, type_))
    wins = operate(sign, other, one, keep)
    if wins.known is not None:
        return other if wins.known else one
    return Operand(type_, first + second + other.code + one.code + test_code(wins) + "select ")


def _select(_: Keep, test: Operand, then: Operand, otherwise: Operand) -> Operand:
    if test.known is not None:
        return converted(then if test.known else otherwise, int)
    return Operand(int, then.code + otherwise.code + test_code(test) + "select ")


def _bit_count(_: Keep, bits: Operand) -> Operand:
    if bits.known is not None:
        return known(subset.bit_count(bits.known))
    return Operand(int, bits.code + "i64.popcnt ")


def _abs(keep: Keep, value: Operand) -> Operand:
    if value.type is float:
        return Operand(float, value.code + "f64.abs ")
    first, value = keep(value)
    larger = _better(ast.Gt, keep, value, operate(ast.Sub, known(0), value, keep))
    return Operand(int, first + larger.code) if first else larger


def _lane_sum(keep: Keep, vector: Operand) -> Operand:
    code, vector = keep(converted(vector, Vector))
    for lane in range(4):
        code += vector.code + f"f32x4.extract_lane {lane} f64.promote_f32 "
        if lane:
            code += "f64.add "
    return Operand(float, code)


def _where_positive(_: Keep, test: Operand, vector: Operand) -> Operand:
    mask = converted(test, Vector).code + "v128.const i64x2 0 0 f32x4.gt "
    return Operand(Vector, mask + converted(vector, Vector).code + "v128.and ")


def _rotate_both(keep: Keep, words: Operand, places: Operand) -> Operand:
    (first, words), (second, places) = keep(converted(words, TwoWords)), keep(places)
    rest = operate(ast.Sub, known(64), places, keep)
    upper = words.code + places.code + "i32.wrap_i64 i64x2.shl "
    lower = words.code + rest.code + "i32.wrap_i64 i64x2.shr_u "
    return Operand(TwoWords, first + second + upper + lower + "v128.or ")


# Each comes with the number of its arguments.
INTRINSICS: dict[object, tuple[int, Intrinsic]] = {
    len: (1, _len),
    int: (1, _int),
    bool: (1, lambda _, value: truth(value)),
    float: (1, lambda _, value: converted(value, float)),
    round: _instruction("f64.nearest i64.trunc_sat_f64_s ", int, float),
    abs: (1, _abs),
    min: (2, partial(_better, ast.Lt)),
    max: (2, partial(_better, ast.Gt)),
    subset.address_of: (1, address_of),
    subset.wrapping_add: _instruction("i64.add ", int, int, int),
    subset.wrapping_mul: _instruction("i64.mul ", int, int, int),
    subset.shift_right: _instruction("i64.shr_u ", int, int, int),
    subset.shift_left: _instruction("i64.shl ", int, int, int),
    subset.bit_count: (1, _bit_count),
    subset.trailing_zeros: _instruction("i64.ctz ", int, int),
    subset.leading_zeros: _instruction("i64.clz ", int, int),
    subset.select: (3, _select),
    subset.rotate_left: _instruction("i64.rotl ", int, int, int),
    subset.unsigned_less: _instruction("i64.lt_u ", bool, int, int),
    subset.unsigned_mod: _instruction("i64.rem_u ", int, int, int),
    subset.float_from_bits: _instruction("f64.reinterpret_i64 ", float, int),
    subset.sqrt: _instruction("f64.sqrt ", float, float),
    subset.copy_bytes: (3, partial(_on_bytes, "memory.copy ")),
    subset.fill_bytes: (3, partial(_on_bytes, "memory.fill ")),
    subset.splat: _instruction("f32.demote_f64 f32x4.splat ", Vector, float),
    subset.lane_sum: (1, _lane_sum),
    subset.vector_max: _instruction("f32x4.pmax ", Vector, Vector, Vector),
    subset.and_not: _instruction("v128.andnot ", TwoWords, TwoWords, TwoWords),
    subset.rotate_both: (2, _rotate_both),
    subset.where_positive: (2, _where_positive),
}
