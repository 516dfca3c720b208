"""A translated expression, and the arithmetic on such. What is known beforehand is worked out."""

import ast
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from tablerules.compiler.wasm.translator import wat as op
from tablerules.fast.subset import TwoWords, Vector
from tablerules.fast.subset.memory import ADDRESS_BITS, VECTORS, is_array
from tablerules.fast.subset.operations import signed


class Operand(NamedTuple):
    type: Any
    code: bytes
    known: Any = None  # the number, if it is the same in every run
    simple: bool = False  # the code is cheap, and does the same when it is repeated
    test: bytes | None = None  # for a boolean: code that gives it as 32 bits
    # For `and` and `or`: the truth that decides it, and its parts.
    parts: tuple[bool, tuple["Operand", ...]] | None = None
    base: tuple[bytes, int] | None = None  # for an address: code and a number that add up to it


class Refused(Exception):
    """Says what is outside the subset. Whoever knows the line adds it."""


def known(number: Any, type_: Any = int) -> Operand:
    if type_ is float:
        return Operand(float, op.double(number), float(number), True)
    number = operator.index(number)
    if number != signed(number):
        raise Refused("a number of more than 64 bits")
    return Operand(type_, op.word(number), number, True)


def tested(code: bytes) -> Operand:
    return Operand(bool, code + op.EXTEND, test=code)


def machine_type(type_: Any) -> bytes:
    if type_ is None:
        return b""
    return op.F64 if type_ is float else op.V128 if type_ in VECTORS else op.I64


def converted(value: Operand, type_: Any) -> Operand:
    """As Python lets an int stand for a float, and mypy one word for another."""
    if value.type is type_:
        return value
    if type_ is float and value.type in (int, bool):
        if value.known is not None:
            return known(value.known, float)
        return Operand(float, value.code + op.TO_FLOAT)
    if machine_type(value.type) != machine_type(type_):
        raise Refused(f"a value of the type {name_of(value.type)} for {name_of(type_)}")
    return Operand(type_, *value[1:])


def name_of(type_: Any) -> str:
    return str(getattr(type_, "__name__", type_))


def length(array: Operand) -> Operand:
    if array.known is not None:
        return known(array.known >> ADDRESS_BITS)
    return Operand(int, array.code + op.word(ADDRESS_BITS) + op.SHR_U)


def truth(value: Operand) -> Operand:
    if value.type is not bool and is_array(value.type):
        value = length(value)
    if value.known is not None:
        return known(bool(value.known), bool)
    if value.test is not None:
        return Operand(bool, value.code, test=value.test, parts=value.parts)
    if machine_type(value.type) != op.I64:
        raise Refused(f"the truth of {name_of(value.type)}")
    return tested(value.code + op.word(0) + op.NE)


def test_code(value: Operand) -> bytes:
    value = truth(value)
    return value.test or (op.TRUE if value.known else op.FALSE)


def jump_if(test: Operand, wanted: bool, depth: int) -> bytes:
    """To the label at that depth. `and` and `or` become jumps too, so no truth is ever stored."""
    if test.parts is None:
        return test_code(test) + (b"" if wanted else op.NOT) + op.BR_IF + op.unsigned(depth)
    decisive, parts = test.parts
    if decisive == wanted:
        return b"".join(jump_if(part, wanted, depth) for part in parts)
    skips = b"".join(jump_if(part, decisive, 0) for part in parts[:-1])
    return op.BLOCK + op.NOTHING + skips + jump_if(parts[-1], wanted, depth + 1) + op.END


def negated(test: Operand) -> Operand:
    if test.test is None:
        return known(not test.known, bool)
    parts = test.parts and (not test.parts[0], tuple(map(negated, test.parts[1])))
    return tested(test.test + op.NOT)._replace(parts=parts)


_Operation = tuple[Callable[[Any, Any], Any], bytes | None, bytes | None, bytes | None]
# For known numbers, for ints, for floats and for vectors.
_OPERATIONS: dict[type, _Operation] = {
    ast.Add: (operator.add, op.ADD, op.F_ADD, op.V_ADD),
    ast.Sub: (operator.sub, op.SUB, op.F_SUB, op.V_SUB),
    ast.Mult: (operator.mul, op.MUL, op.F_MUL, op.V_MUL),
    ast.Div: (operator.truediv, None, op.F_DIV, op.V_DIV),
    ast.FloorDiv: (operator.floordiv, op.DIV, None, None),
    ast.Mod: (operator.mod, op.REM, None, None),
    ast.Pow: (operator.pow, None, None, None),
    ast.BitAnd: (operator.and_, op.AND, None, None),
    ast.BitOr: (operator.or_, op.OR, None, None),
    ast.BitXor: (operator.xor, op.XOR, None, None),
    ast.LShift: (operator.lshift, op.SHL, None, None),
    ast.RShift: (operator.rshift, op.SHR, None, None),
    ast.Eq: (operator.eq, op.EQ, op.F_EQ, None),
    ast.NotEq: (operator.ne, op.NE, op.F_NE, None),
    ast.Is: (operator.eq, op.EQ, None, None),
    ast.IsNot: (operator.ne, op.NE, None, None),
    ast.Lt: (operator.lt, op.LT, op.F_LT, None),
    ast.LtE: (operator.le, op.LE, op.F_LE, None),
    ast.Gt: (operator.gt, op.GT, op.F_GT, None),
    ast.GtE: (operator.ge, op.GE, op.F_GE, None),
}
_LOGICAL = (ast.BitAnd, ast.BitOr, ast.BitXor)
Keep = Callable[[Operand], tuple[bytes, Operand]]  # to code that stores it, and a simple operand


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
        type_, code = TwoWords, op.V_XOR if sign is ast.BitXor else None
    elif float in (left.type, right.type) or sign is ast.Div:
        type_, code = float, for_floats
    is_logical = sign in _LOGICAL and left.type is right.type is bool
    left, right = converted(left, type_), converted(right, type_)
    divides = sign in (ast.Div, ast.FloorDiv, ast.Mod)
    if left.known is not None and right.known is not None and (right.known or not divides):
        result = work_out(left.known, right.known)
        if type_ is int and sign is not ast.Pow:
            result = signed(result)  # as the machine would, in a branch that is never taken
        return known(result, bool if compares or is_logical else type_)
    if code is None:
        raise Refused(f"the operator {sign.__name__} on {name_of(type_)}")
    if compares:
        return tested(left.code + right.code + code)
    if type_ is int and divides:
        return _divided(sign is ast.Mod, left, right, keep)
    if type_ is int and right.known == 0 and sign in (ast.Add, ast.Sub):
        return Operand(int, left.code, simple=left.simple)
    return Operand(bool if is_logical else type_, left.code + right.code + code)


def _divided(remainder: bool, left: Operand, right: Operand, keep: Keep) -> Operand:
    """Python rounds down, and the machine towards 0."""
    divisor = right.known
    if divisor is not None and divisor > 0 and divisor.bit_count() == 1:
        if remainder:
            return Operand(int, left.code + op.word(divisor - 1) + op.AND)
        return Operand(int, left.code + op.word(divisor.bit_length() - 1) + op.SHR)
    (first, left), (second, right) = keep(left), keep(right)
    if divisor is not None and divisor > 0:
        third, sign = keep(Operand(int, left.code + op.word(63) + op.SHR))
        result = left.code + sign.code + op.XOR + right.code + op.DIV_U + sign.code + op.XOR
        result = left.code + result + right.code + op.MUL + op.SUB if remainder else result
        return Operand(int, first + third + result)
    third, rest = keep(Operand(int, left.code + right.code + op.REM))
    differs = rest.code + right.code + op.XOR + op.word(0) + op.LT
    is_off = differs + rest.code + op.word(0) + op.NE + op.BOTH
    if remainder:
        result = rest.code + right.code + op.ADD + rest.code + is_off + op.SELECT
    else:
        result = left.code + right.code + op.DIV + is_off + op.EXTEND + op.SUB
    return Operand(int, first + second + third + result)
