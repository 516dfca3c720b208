"""Translates expressions."""

import ast
import builtins
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from typing import Any, ClassVar

from tablerules.compiler.wasm.translator.intrinsics import INTRINSICS, address_of
from tablerules.compiler.wasm.translator.parsed_functions import ParsedFunction, definition_of
from tablerules.compiler.wasm.translator.values import (
    Operand,
    Refused,
    converted,
    known,
    length,
    machine_type,
    name_of,
    negated,
    operate,
    test_code,
    tested,
    truth,
)
from tablerules.fast.subset import (
    ADDRESS_BITS,
    VECTORS,
    Array,
    LinearMemory,
    Signature,
    StoredType,
    is_array,
    is_record,
    layout,
    signed,
    size_of,
    stride,
)

_RUN_TIME = object()  # A name or an attribute means this where only running can tell.
# These go by the letters that `struct` has for the form in memory.
_LOADS = {
    "q": "i64.load offset={} ",
    "?": "i64.load8_u offset={} ",
    "b": "i64.load8_s offset={} ",
    "h": "i64.load16_s offset={} ",
    "i": "i64.load32_s offset={} ",
    "f": "f32.load offset={} f64.promote_f32 ",
    "d": "f64.load offset={} ",
    **dict.fromkeys(("4f", "2Q"), "v128.load offset={} "),
}
_STORES = {
    "q": "i64.store offset={} ",
    **dict.fromkeys("?b", "i64.store8 offset={} "),
    "h": "i64.store16 offset={} ",
    "i": "i64.store32 offset={} ",
    "f": "f32.demote_f64 f32.store offset={} ",
    "d": "f64.store offset={} ",
    **dict.fromkeys(("4f", "2Q"), "v128.store offset={} "),
}

Fixed = tuple[tuple[str, Operand], ...]  # A copy of a function has these values for parameters.


class Links:
    """Numbers the functions of one module, and holds the memory that they share."""

    def __init__(self, memory: LinearMemory, fixed: range) -> None:
        self.memory, self.fixed = memory, fixed
        self.functions: list[tuple[ParsedFunction, Fixed]] = []
        self.expansions: dict[Hashable, tuple[Operand, list[str]]] = {}  # Each has its locals.
        self.exits: dict[str, str] = {}  # Each call that never returns has a label.
        self._indexes: dict[tuple[ParsedFunction, Fixed], int] = {}

    def index(self, function: ParsedFunction, fixed: Fixed = ()) -> int:
        if (copy := (function, fixed)) not in self._indexes:
            self._indexes[copy] = len(self.functions)
            self.functions.append(copy)
        return self._indexes[copy]


class ExpressionTranslator(ABC):
    """Translates within one function's body. Its code has a field to format for each local."""

    def __init__(self, links: Links, definition: ParsedFunction) -> None:
        self.links, self.definition = links, definition
        self.slots: list[str] = []  # These are the types of WebAssembly's locals.
        self.locals: dict[str, Operand] = {}

    @abstractmethod
    def inlined(self, function: ParsedFunction, arguments: list[Operand]) -> Operand: ...

    def new_local(self, type_: Any) -> Operand:
        if type_ is None:
            raise Refused("the result of a function that has none")
        self.slots.append(machine_type(type_))
        return Operand(type_, f"local.get {{{len(self.slots) - 1}}} ", None, True)

    def keep(self, value: Operand) -> tuple[str, Operand]:
        if value.simple:
            return "", value
        local = self.new_local(value.type)
        return assigned(local, value), local

    def operate(self, sign: type, left: Operand, right: Operand) -> Operand:
        return operate(sign, left, right, self.keep)

    def value(self, node: ast.expr) -> Operand:
        try:
            if type(node) not in self._TRANSLATIONS:
                raise Refused(f"an expression of the kind {type(node).__name__}")
            return self._TRANSLATIONS[type(node)](self, node)
        except Refused as what:
            self.definition.refuse(node, str(what))

    def condition(self, node: ast.expr) -> Operand:
        if not isinstance(node, ast.BoolOp):
            return truth(self.value(node))
        decisive, tests = isinstance(node.op, ast.Or), []
        for part in node.values:
            test = self.condition(part)
            if test.known is None or test.known == decisive:
                tests.append(test)
            if test.known == decisive:
                break
        result = tests[-1] if tests else known(not decisive, bool)
        for test in reversed(tests[:-1]):
            rest = test_code(result)
            then, otherwise = ("i32.const 1 ", rest) if decisive else (rest, "i32.const 0 ")
            result = tested(
                test_code(test) + "if (result i32) " + then + "else " + otherwise + "end "
            )
        return result._replace(parts=(decisive, tuple(tests))) if tests[1:] else result

    def meaning(self, node: ast.expr) -> Any:
        """Returns the object that a global name, or a part of a module or a class, stands for."""
        if isinstance(node, ast.Name):
            if node.id in self.locals:
                return _RUN_TIME
            if node.id in self.definition.names:
                return self.definition.names[node.id]
            if not hasattr(builtins, node.id):
                raise Refused(f'the name "{node.id}", which has no value yet,')
            return getattr(builtins, node.id)
        if isinstance(node, ast.Attribute):
            owner = self.meaning(node.value)
            if owner is not _RUN_TIME and not isinstance(owner, int):
                return getattr(owner, node.attr)
        elif isinstance(node, ast.Subscript) and self.meaning(node.value) is Array:
            return Array.__class_getitem__(self.meaning(node.slice))
        return _RUN_TIME

    def _constant(self, meant: Any) -> Operand:
        if meant is None:
            return known(0)
        if isinstance(meant, bool | float) or is_record(type(meant)) or is_array(type(meant)):
            return known(meant, type(meant))
        if isinstance(meant, int):
            return known(meant)
        if function := definition_of(meant):
            return known(self.links.memory.number_of(meant), function.signature)
        raise Refused(f"a value of the type {type(meant).__name__}")

    def _literal(self, node: ast.Constant) -> Operand:
        return self._constant(node.value)

    def _name(self, node: ast.Name) -> Operand:
        return self.locals.get(node.id) or self._constant(self.meaning(node))

    def _attribute(self, node: ast.Attribute) -> Operand:
        if (meant := self.meaning(node)) is not _RUN_TIME:
            return self._constant(meant)
        record = self.value(node.value)
        if isinstance(member := getattr(record.type, "__dict__", {}).get(node.attr), property):
            return self._call_of(member.fget, [record])
        return self.load(*self.field(record, node.attr))

    def field(self, record: Operand, name: str) -> tuple[Operand, StoredType]:
        """Returns a field's address, and what lies there."""
        if not is_record(record.type) or name not in layout(record.type).fields:
            raise Refused(f'the attribute "{name}" of {name_of(record.type)}')
        offset, cell = layout(record.type).fields[name]
        return _further(record, offset), cell

    def item(self, array: Operand, index: Operand) -> tuple[Operand, StoredType]:
        """Returns an item's address and what lies there. A length left in it is cut off on use."""
        if not is_array(array.type):
            raise Refused(f"an item of {name_of(array.type)}")
        distance = self.operate(ast.Mult, converted(index, int), known(stride(array.type)))
        cell = array.type.cell
        if array.known is not None:
            return _further(distance, address_of(self.keep, array).known), cell
        if is_record(cell.type):
            array = address_of(self.keep, array)
        if distance.known is not None:
            return _further(array, distance.known), cell
        return self.operate(ast.Add, array, distance), cell

    def load(self, address: Operand, cell: StoredType) -> Operand:
        is_fixed = address.known is not None and address.known in self.links.fixed
        if is_fixed and cell.type not in VECTORS:
            found = cell.read(address.known)
            if isinstance(cell.type, Signature):
                found = self.links.memory.number_of(found)
            return known(0 if found is None else found, cell.type)
        start, offset = _parts(address)
        return Operand(cell.type, start + _LOADS[cell.format].format(offset))

    def store(self, address: Operand, cell: StoredType, value: Operand) -> str:
        if address.known is not None and address.known in self.links.fixed:
            raise Refused("a change to fixed memory")
        start, offset = _parts(address)
        return start + converted(value, cell.type).code + _STORES[cell.format].format(offset)

    def _subscript(self, node: ast.Subscript) -> Operand:
        array, index = self.value(node.value), node.slice
        for end in (index.lower, index.upper) if isinstance(index, ast.Slice) else (index,):
            if isinstance(end, ast.UnaryOp) and isinstance(end.op, ast.USub):
                raise Refused("a negative index")
        if isinstance(node.slice, ast.Slice):
            return self._slice(array, node.slice)
        return self.item_value(array, self.value(node.slice))

    def item_value(self, array: Operand, index: Operand) -> Operand:
        address, cell = self.item(array, index)
        return (
            converted(address, cell.type)
            if is_record(array.type.item)
            else self.load(address, cell)
        )

    def _slice(self, array: Operand, part: ast.Slice) -> Operand:
        if part.step or not is_array(array.type):
            raise Refused("a slice with a step, or of anything but an array,")
        first, array = self.keep(array)
        second, start = self.keep(self.value(part.lower) if part.lower else known(0))
        stop = self.value(part.upper) if part.upper else length(array)
        distance = self.operate(ast.Mult, start, known(stride(array.type)))
        address = self.operate(ast.Add, address_of(self.keep, array), distance)
        result = self._array_at(array.type, address, self.operate(ast.Sub, stop, start))
        return Operand(array.type, first + second + result.code) if first or second else result

    def _array_at(self, type_: Any, address: Operand, count: Operand) -> Operand:
        above = self.operate(ast.LShift, count, known(ADDRESS_BITS))
        return converted(self.operate(ast.BitOr, address, above), type_)

    def _binary(self, node: ast.BinOp) -> Operand:
        return self.operate(type(node.op), self.value(node.left), self.value(node.right))

    def _unary(self, node: ast.UnaryOp) -> Operand:
        if isinstance(node.op, ast.Not):
            return negated(self.condition(node.operand))
        value = self.value(node.operand)
        if isinstance(node.op, ast.Invert):
            return self.operate(ast.BitXor, value, known(-1))
        if isinstance(node.op, ast.USub):
            return self.operate(ast.Mult, value, known(-1))
        return value

    def _compare(self, node: ast.Compare) -> Operand:
        if len(node.ops) > 2:
            raise Refused("a chain of more than two comparisons")
        match node.ops, node.comparators:
            case [ast.In() | ast.NotIn() as sign], [ast.Tuple(options)]:
                first, left = self.keep(self.value(node.left))
                tests = [test_code(self.operate(ast.Eq, left, self.value(one))) for one in options]
                code = first + "i32.const 0 " + "".join(test + "i32.or " for test in tests)
                return tested(code + "i32.eqz " if isinstance(sign, ast.NotIn) else code)
        left, middle = self.value(node.left), self.value(node.comparators[0])
        if len(node.ops) == 1:
            return self.operate(type(node.ops[0]), left, middle)
        (first, left), (second, middle) = self.keep(left), self.keep(middle)
        one = test_code(self.operate(type(node.ops[0]), left, middle))
        other = test_code(self.operate(type(node.ops[1]), middle, self.value(node.comparators[1])))
        return tested(first + second + one + "if (result i32) " + other + "else i32.const 0 end ")

    def _logic(self, node: ast.BoolOp) -> Operand:
        parts = [self.value(part) for part in node.values]
        result = parts.pop()
        for part in reversed(parts):
            first, part = self.keep(part)
            then, otherwise = (part, result) if isinstance(node.op, ast.Or) else (result, part)
            result = _branched(truth(part), then, otherwise)
            result = Operand(result.type, first + result.code) if first else result
        return result

    def _if(self, node: ast.IfExp) -> Operand:
        test = self.condition(node.test)
        if test.known is not None:
            return self.value(node.body if test.known else node.orelse)
        return _branched(test, self.value(node.body), self.value(node.orelse))

    def _call(self, node: ast.Call) -> Operand:
        if node.keywords:
            raise Refused("an argument by name")
        callee = self.meaning(node.func)
        if callee is size_of:
            return known(size_of(self.meaning(node.args[0])))
        owner = []
        if callee is _RUN_TIME and isinstance(node.func, ast.Attribute):
            record = self.value(node.func.value)
            if not is_record(record.type) or node.func.attr in layout(record.type).fields:
                callee = self.load(*self.field(record, node.func.attr))
            else:
                callee, owner = getattr(record.type, node.func.attr, None), [record]
        elif callee is _RUN_TIME:
            callee = self.value(node.func)
        arguments = owner + [self.value(one) for one in node.args]
        if isinstance(callee, Operand):
            return self._indirect_call(callee, arguments)
        return self._call_of(callee, arguments)

    def _call_of(self, callee: Any, arguments: list[Operand]) -> Operand:
        if callee in INTRINSICS:
            count, write = INTRINSICS[callee]
            _expect(count, arguments)
            return write(self.keep, *arguments)
        if is_record(callee) or is_array(callee):
            _expect(1, arguments)
            return converted(converted(arguments[0], int), callee)
        if is_array(array := getattr(callee, "__self__", None)) and callee.__name__ == "at":
            _expect(2, arguments)
            return self._array_at(array, *arguments)
        function = definition_of(callee)
        if function is None:
            raise Refused(f"a call of {name_of(callee)}")
        arguments = _fitted(arguments, function.signature)
        if function.inlined:
            return self.inlined(function, arguments)
        code, fixed = "", []
        for name, one in zip(function.parameters, arguments, strict=True):
            is_fixed = function.specialised and one.known is not None
            if is_fixed and (one.type is bool or is_record(one.type)):
                fixed.append((name, one))
            else:
                code += one.code
        code += f"call {self.links.index(function, tuple(fixed))} "
        if function.never_returns:
            code += "unreachable "
        return Operand(function.signature.result, code)

    def _indirect_call(self, callee: Operand, arguments: list[Operand]) -> Operand:
        if not isinstance(callee.type, Signature):
            raise Refused(f"a call of {name_of(callee.type)}")
        if callee.known:
            result = self._call_of(self.links.memory.functions[callee.known], arguments)
            return converted(result, callee.type.result)
        first, callee = self.keep(callee)
        code = "".join(one.code for one in _fitted(arguments, callee.type))
        code += f"{callee.code}i32.wrap_i64 call_indirect {function_type(callee.type)} "
        return Operand(callee.type.result, first + code)

    _TRANSLATIONS: ClassVar[dict[type, Callable[[Any, Any], Operand]]] = {
        ast.Constant: _literal,
        ast.Name: _name,
        ast.Attribute: _attribute,
        ast.Subscript: _subscript,
        ast.BinOp: _binary,
        ast.UnaryOp: _unary,
        ast.Compare: _compare,
        ast.BoolOp: _logic,
        ast.IfExp: _if,
        ast.Call: _call,
    }


def function_type(signature: Signature) -> str:
    parameters = " ".join(map(machine_type, signature.parameters))
    return f"(param {parameters}) (result {machine_type(signature.result)})"


def assigned(local: Operand, value: Operand) -> str:
    return converted(value, local.type).code + local.code.replace("get", "set")


def _expect(count: int, arguments: list[Operand]) -> None:
    if len(arguments) != count:
        raise Refused(f"a call with {len(arguments)} arguments in place of {count}")


def _fitted(arguments: list[Operand], signature: Signature) -> list[Operand]:
    _expect(len(signature.parameters), arguments)
    return list(map(converted, arguments, signature.parameters))


def _further(address: Operand, offset: int) -> Operand:
    if address.known is not None:
        return known(signed(address.known + offset))
    code, earlier = address.base or (address.code, 0)
    offset += earlier
    return Operand(int, code + f"i64.const {offset} i64.add ", base=(code, offset))


def _parts(address: Operand) -> tuple[str, int]:
    """Returns the code that goes before a load or a store, and its offset."""
    code, offset = address.base or (address.code, 0)
    start = code + "i32.wrap_i64 "
    if address.known is not None:
        start, offset = "i32.const 0 ", address.known
    return start, offset % 2**ADDRESS_BITS


def _branched(test: Operand, then: Operand, otherwise: Operand) -> Operand:
    if test.known is not None:
        return then if test.known else otherwise
    type_ = then.type
    if otherwise.type is float or (type_ is bool and otherwise.type is not bool):
        type_ = otherwise.type
    then, otherwise = converted(then, type_), converted(otherwise, type_)
    if then.simple and otherwise.simple:
        return Operand(type_, then.code + otherwise.code + test_code(test) + "select ")
    code = then.code + "else " + otherwise.code
    return Operand(type_, test_code(test) + f"if (result {machine_type(type_)}) " + code + "end ")
