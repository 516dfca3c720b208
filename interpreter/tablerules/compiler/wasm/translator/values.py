"""Holds translated expressions, and does arithmetic on them. Constants are folded.

Code is WebAssembly's text format. Each piece ends with a space, so that pieces can be added up.
"""

import ast
import operator
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from tablerules.fast.subset import ADDRESS_BITS, VECTORS, TwoWords, Vector, is_array, signed


class Operand(NamedTuple):
    type: Any
    code: str
    known: Any = None  # This is the number, if it is the same in every run.
    simple: bool = False  # The code is cheap, and does the same when it is repeated.
    test: str | None = None  # This code gives a boolean as 32 bits.
    # An `and` or an `or` has the truth that decides it, and its parts.
    parts: tuple[bool, tuple["Operand", ...]] | None = None
    base: tuple[str, int] | None = None  # An address is the sum of this code and number.


class Refused(Exception):
    """Says what is outside the subset. Whoever knows the line adds it."""


def known(number: Any, type_: Any = int) -> Operand:
    if type_ is float:
        return Operand(float, f"f64.const {float(number).hex()} ", float(number), True)
    return _known_word(operator.index(number), type_)


@lru_cache(maxsize=4096)
def _known_word(number: int, type_: Any) -> Operand:
    if number != signed(number):
        raise Refused("a number of more than 64 bits")
    return Operand(type_, f"i64.const {number} ", number, True)


def tested(code: str) -> Operand:
    return Operand(bool, code + "i64.extend_i32_u ", test=code)


def machine_type(type_: Any) -> str:
    if type_ is None:
        return ""
    return "f64" if type_ is float else "v128" if type_ in VECTORS else "i64"


def converted(value: Operand, type_: Any) -> Operand:
    """Converts as Python lets an int stand for a float, and mypy one word for another."""
    if value.type is type_:
        return value
    if type_ is float and value.type in (int, bool):
        if value.known is not None:
            return known(value.known, float)
        return Operand(float, value.code + "f64.convert_i64_s ")
    if machine_type(value.type) != machine_type(type_):
        raise Refused(f"a value of the type {name_of(value.type)} for {name_of(type_)}")
    return Operand(type_, *value[1:])


def name_of(type_: Any) -> str:
    return str(getattr(type_, "__name__", type_))


def length(array: Operand) -> Operand:
    if array.known is not None:
        return known(array.known >> ADDRESS_BITS)
    return Operand(int, array.code + f"i64.const {ADDRESS_BITS} i64.shr_u ")


def truth(value: Operand) -> Operand:
    if value.type is not bool and is_array(value.type):
        value = length(value)
    if value.known is not None:
        return known(bool(value.known), bool)
    if value.test is not None:
        return Operand(bool, value.code, test=value.test, parts=value.parts)
    if machine_type(value.type) != "i64":
        raise Refused(f"the truth of {name_of(value.type)}")
    return tested(value.code + "i64.const 0 i64.ne ")


def test_code(value: Operand) -> str:
    value = truth(value)
    return value.test or ("i32.const 1 " if value.known else "i32.const 0 ")


def jump_if(test: Operand, wanted: bool, depth: int | str) -> str:
    """Jumps to the label at that depth or of that name. `and` and `or` become jumps too."""
    if test.parts is None:
        return test_code(test) + ("" if wanted else "i32.eqz ") + f"br_if {depth} "
    decisive, parts = test.parts
    if decisive == wanted:
        return "".join(jump_if(part, wanted, depth) for part in parts)
    skips = "".join(jump_if(part, decisive, 0) for part in parts[:-1])
    depth = depth + 1 if isinstance(depth, int) else depth
    return "block " + skips + jump_if(parts[-1], wanted, depth) + "end "


def negated(test: Operand) -> Operand:
    if test.test is None:
        return known(not test.known, bool)
    parts = test.parts and (not test.parts[0], tuple(map(negated, test.parts[1])))
    return tested(test.test + "i32.eqz ")._replace(parts=parts)


_Operation = tuple[Callable[[Any, Any], Any], str | None, str | None, str | None]
# Each has its form for known numbers, for ints, for floats and for vectors.
_OPERATIONS: dict[type, _Operation] = {
    ast.Add: (operator.add, "i64.add ", "f64.add ", "f32x4.add "),
    ast.Sub: (operator.sub, "i64.sub ", "f64.sub ", "f32x4.sub "),
    ast.Mult: (operator.mul, "i64.mul ", "f64.mul ", "f32x4.mul "),
    ast.Div: (operator.truediv, None, "f64.div ", "f32x4.div "),
    ast.FloorDiv: (operator.floordiv, "i64.div_s ", None, None),
    ast.Mod: (operator.mod, "i64.rem_s ", None, None),
    ast.Pow: (operator.pow, None, None, None),
    ast.BitAnd: (operator.and_, "i64.and ", None, None),
    ast.BitOr: (operator.or_, "i64.or ", None, None),
    ast.BitXor: (operator.xor, "i64.xor ", None, None),
    ast.LShift: (operator.lshift, "i64.shl ", None, None),
    ast.RShift: (operator.rshift, "i64.shr_s ", None, None),
    ast.Eq: (operator.eq, "i64.eq ", "f64.eq ", None),
    ast.NotEq: (operator.ne, "i64.ne ", "f64.ne ", None),
    ast.Is: (operator.eq, "i64.eq ", None, None),
    ast.IsNot: (operator.ne, "i64.ne ", None, None),
    ast.Lt: (operator.lt, "i64.lt_s ", "f64.lt ", None),
    ast.LtE: (operator.le, "i64.le_s ", "f64.le ", None),
    ast.Gt: (operator.gt, "i64.gt_s ", "f64.gt ", None),
    ast.GtE: (operator.ge, "i64.ge_s ", "f64.ge ", None),
}
_NEUTRAL: dict[type, int] = {ast.Add: 0, ast.Sub: 0, ast.Mult: 1}
_LOGICAL = (ast.BitAnd, ast.BitOr, ast.BitXor)
Keep = Callable[[Operand], tuple[str, Operand]]  # It gives code that stores one, and a simple one.


def operate(sign: type, left: Operand, right: Operand, keep: Keep) -> Operand:
    if sign not in _OPERATIONS:
        raise Refused(f"the operator {sign.__name__}")
    work_out, for_ints, for_floats, for_vectors = _OPERATIONS[sign]
    compares = issubclass(sign, ast.cmpop)
    type_: type = int
    code = for_ints
    if Vector in (left.type, right.type):
        type_, code = Vector, for_vectors
    elif TwoWords in (left.type, right.type):
        type_, code = TwoWords, "v128.xor " if sign is ast.BitXor else None
    elif float in (left.type, right.type) or sign is ast.Div:
        type_, code = float, for_floats
    is_logical = sign in _LOGICAL and left.type is right.type is bool
    left, right = converted(left, type_), converted(right, type_)
    divides = sign in (ast.Div, ast.FloorDiv, ast.Mod)
    if left.known is not None and right.known is not None and (right.known or not divides):
        result = work_out(left.known, right.known)
        if type_ is int and sign is not ast.Pow:
            result = signed(result)  # This may be a branch that is never taken, so it wraps.
        return known(result, bool if compares or is_logical else type_)
    if code is None:
        raise Refused(f"the operator {sign.__name__} on {name_of(type_)}")
    if compares:
        return tested(left.code + right.code + code)
    if type_ is int and divides:
        return _divided(sign is ast.Mod, left, right, keep)
    if type_ is int and right.known == _NEUTRAL.get(sign, ""):
        return Operand(int, left.code, simple=left.simple)
    return Operand(bool if is_logical else type_, left.code + right.code + code)


def _divided(remainder: bool, left: Operand, right: Operand, keep: Keep) -> Operand:
    """Divides as Python does, which rounds down where WebAssembly rounds towards 0."""
    divisor = right.known
    if divisor is not None and divisor > 0 and divisor.bit_count() == 1:
        if remainder:
            return Operand(int, left.code + f"i64.const {divisor - 1} i64.and ")
        return Operand(int, left.code + f"i64.const {divisor.bit_length() - 1} i64.shr_s ")
    (first, left), (second, right) = keep(left), keep(right)
    if divisor is not None and divisor > 0:
        third, sign = keep(Operand(int, left.code + "i64.const 63 i64.shr_s "))
        result = f"{left.code}{sign.code}i64.xor {right.code}i64.div_u {sign.code}i64.xor "
        if remainder:
            result = f"{left.code}{result}{right.code}i64.mul i64.sub "
        return Operand(int, first + third + result)
    third, rest = keep(Operand(int, left.code + right.code + "i64.rem_s "))
    differs = rest.code + right.code + "i64.xor i64.const 0 i64.lt_s "
    is_off = differs + rest.code + "i64.const 0 i64.ne i32.and "
    if remainder:
        result = rest.code + right.code + "i64.add " + rest.code + is_off + "select "
    else:
        result = left.code + right.code + "i64.div_s " + is_off + "i64.extend_i32_u i64.sub "
    return Operand(int, first + second + third + result)
