"""Translates statements, and with them whole functions."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from tablerules.compiler.wasm.translator.expressions import (
    ExpressionTranslator,
    Fixed,
    Links,
    assigned,
    function_type,
)
from tablerules.compiler.wasm.translator.parsed_functions import ParsedFunction
from tablerules.compiler.wasm.translator.values import (
    Operand,
    Refused,
    converted,
    jump_if,
    known,
    length,
    machine_type,
)
from tablerules.fast.subset import Signature, Stop, StoredType, is_array, is_record, unrolled

_BREAK, _CONTINUE, _OTHER = range(3)  # These say what a jump to a block's label means.
_MOST_UNROLLED = 128
_LAST_CALL = re.compile(r"(i64.const \d+ )*call \d+ unreachable ")


def function_text(links: Links, function: ParsedFunction, fixed: Fixed) -> str:
    """Returns a function's type and body. It takes the parameters that are not fixed."""
    body, (types, result), given = (
        _StatementTranslator(links, function),
        function.signature,
        dict(fixed),
    )
    for name, type_ in zip(function.parameters, types, strict=True):
        if name not in given:
            body.locals[name] = body.new_local(type_)
    count = len(body.slots)
    heading = function_type(Signature(tuple(one.type for one in body.locals.values()), result))
    code = body.bound(fixed) + f"block (result {machine_type(result)}) {body.whole()}end return "
    for call, label in links.exits.items():
        if f"{label} " in code:
            code = f"block {label} {code}end {call}"
    return (
        f"{heading} (local {' '.join(body.slots[count:])}) {code.format(*range(len(body.slots)))}"
    )


class _StatementTranslator(ExpressionTranslator):
    def __init__(
        self,
        links: Links,
        function: ParsedFunction,
        within: tuple[ParsedFunction, ...] = (),
        is_in_try: bool = False,
    ) -> None:
        super().__init__(links, function)
        self._within, self._is_in_try = (*within, function), is_in_try
        self._labels: list[int] = []

    def whole(self) -> str:
        """Returns the inside of a block, to whose end `return` jumps."""
        code = self._block(self.definition.body)
        return code if self.definition.signature.result is None else code + "unreachable "

    def bound(self, arguments: Iterable[tuple[str, Operand]]) -> str:
        """Gives parameters simple values, and returns the code for that."""
        code = ""
        for name, value in arguments:
            self.locals[name] = value
            if name in self.definition.assignments:
                self.locals[name] = self.new_local(value.type)
                code += assigned(self.locals[name], value)
        return code

    def inlined(self, function: ParsedFunction, arguments: list[Operand]) -> Operand:
        """Translates a function once for each set of known arguments, and renumbers its locals."""
        first, fields = "", []
        for value in arguments:
            if value.known is None:
                code, value = self.keep(value)
                first += code
                fields.append(value.code.split()[1])
        key = function, self._is_in_try, *[one.known for one in arguments]
        if key not in self.links.expansions:
            if function in self._within:
                raise Refused("an inline function that calls itself")
            inner = _StatementTranslator(self.links, function, self._within, self._is_in_try)
            self.links.expansions[key] = inner.expansion(arguments), inner.slots[len(fields) :]
        value, slots = self.links.expansions[key]
        if value.known is None:
            fields += [f"{{{len(self.slots) + number}}}" for number in range(len(slots))]
            self.slots += slots
            value = _with_locals(value, fields)
        return _after(first, value)

    def expansion(self, arguments: list[Operand]) -> Operand:
        given = [self.new_local(one.type) if one.known is None else one for one in arguments]
        code = self.bound(zip(self.definition.parameters, given, strict=True))
        type_ = self.definition.signature.result
        match self.definition.body:
            case [ast.Return(ast.expr() as only)]:
                return _after(code, converted(self.value(only), type_))
        return Operand(type_, f"{code}block (result {machine_type(type_)}) {self.whole()}end ")

    def _block(self, statements: list[ast.stmt]) -> str:
        code = []
        for node in statements:
            try:
                if type(node) not in self._STATEMENTS:
                    raise Refused(f"a statement of the kind {type(node).__name__}")
                code.append(self._STATEMENTS[type(node)](self, node))
            except Refused as what:
                self.definition.refuse(node, str(what))
        return "".join(code)

    @contextmanager
    def _inside(self, *labels: int) -> Iterator[None]:
        self._labels += labels
        yield
        del self._labels[-len(labels) :]

    def _jump(self, node: ast.Break | ast.Continue) -> str:
        label = _BREAK if isinstance(node, ast.Break) else _CONTINUE
        return f"br {self._labels[::-1].index(label)} "

    def _return(self, node: ast.Return) -> str:
        value = self.value(node.value) if node.value else Operand(None, "")
        code = converted(value, self.definition.signature.result).code
        return code + f"br {len(self._labels)} "

    def _expression(self, node: ast.Expr) -> str:
        value = self.value(node.value)
        return value.code if value.type is None else value.code + "drop "

    def _assign(self, node: ast.Assign) -> str:
        match node.targets, node.value:
            case [ast.Tuple(targets)], ast.Tuple(parts) if len(targets) == len(parts):
                code, values = "", []
                for value in map(self.value, parts):
                    values.append(self.new_local(value.type) if value.known is None else value)
                    code += assigned(values[-1], value) if value.known is None else ""
                return code + "".join(map(self._put, targets, values))
            case [target], _:
                return self._put(target, self.value(node.value))
        first, value = self.keep(self.value(node.value))
        return first + "".join(self._put(target, value) for target in node.targets)

    def _annotated(self, node: ast.AnnAssign) -> str:
        if node.value is None:
            raise Refused("a declaration without a value")
        type_ = self.definition.type_of(node.annotation, node)
        return self._put(node.target, converted(self.value(node.value), type_))

    def _put(self, target: ast.expr, value: Operand) -> str:
        if not isinstance(target, ast.Name):
            first, value = self.keep(value)  # Python works it out before the place.
            return first + self.store(*self._place(target), value)
        name = target.id
        if name not in self.locals:
            if value.known is not None and self.definition.assignments[name] == 1:
                self.locals[name] = value
                return ""
            self.locals[name] = self.new_local(value.type)
        return assigned(self.locals[name], value)

    def _place(self, target: ast.expr) -> tuple[Operand, StoredType]:
        if isinstance(target, ast.Attribute):
            return self.field(self.value(target.value), target.attr)
        if isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
            array = self.value(target.value)
            if is_array(array.type) and not is_record(array.type.item):
                return self.item(array, self.value(target.slice))
        raise Refused("an assignment to anything but a name, a field or a plain item")

    def _update(self, node: ast.AugAssign) -> str:
        sign, target = type(node.op), node.target
        if isinstance(target, ast.Name):
            return self._put(target, self.operate(sign, self.value(target), self.value(node.value)))
        address, cell = self._place(target)
        first, address = self.keep(address)
        result = self.operate(sign, self.load(address, cell), self.value(node.value))
        return first + self.store(address, cell, result)

    def _if_statement(self, node: ast.If) -> str:
        test = self.condition(node.test)
        if test.known is not None:
            return self._block(node.body if test.known else node.orelse)
        if not node.orelse:
            with self._inside(_OTHER):
                then = self._block(node.body)
            if not self._is_in_try and _LAST_CALL.fullmatch(then):  # A function has it only once.
                exits = self.links.exits
                return jump_if(test, True, exits.setdefault(then, f"$x{len(exits)}"))
            return "block " + jump_if(test, False, 0) + then + "end "
        with self._inside(_OTHER, _OTHER):
            then = jump_if(test, False, 0) + self._block(node.body) + "br 1 "
        with self._inside(_OTHER):
            return "block block " + then + "end " + self._block(node.orelse) + "end "

    def _loop(self, node: ast.While | ast.For, test: Operand, first: str, last: str) -> str:
        """Puts the test before the loop and at its end, which saves a jump in each round."""
        with self._inside(_BREAK, _OTHER, _OTHER, _CONTINUE):
            body = first + "block " + self._block(node.body) + "end " + last
        with self._inside(_OTHER):
            otherwise = self._block(node.orelse)
        rounds = jump_if(test, False, 0) + "loop " + body + jump_if(test, True, 0) + "end "
        return "block block " + rounds + "end " + otherwise + "end "

    def _while(self, node: ast.While) -> str:
        return self._loop(node, self.condition(node.test), "", "")

    def _for(self, node: ast.For) -> str:
        source, target, numbered = node.iter, node.target, None
        callee = self.meaning(source.func) if isinstance(source, ast.Call) else None
        if callee is unrolled and isinstance(source, ast.Call):
            rounds = self.value(source.args[0]).known
            if rounds is not None and rounds <= _MOST_UNROLLED:
                return self._unrolled(node, rounds)
            callee = range
        if callee is enumerate and isinstance(source, ast.Call) and isinstance(target, ast.Tuple):
            if len(source.args) != 1 or len(target.elts) != 2:
                raise Refused("this form of enumerate")
            source, (numbered, target) = source.args[0], target.elts
        counter, stop = self.new_local(int), self.new_local(int)
        if callee is range and isinstance(source, ast.Call) and 1 <= len(source.args) <= 3:
            ends = [self.value(one) for one in source.args]
            if len(ends) == 1:
                ends.insert(0, known(0))
            start, end, step = [*ends, known(1)][:3]
            if not step.known:
                raise Refused("a range whose step is not a fixed number")
            code, first = "", self._put(target, counter)
        else:
            given = self.value(source)
            if not is_array(given.type):
                raise Refused("a loop over anything but a range or an array")
            array = given if given.known is not None else self.new_local(given.type)
            code = "" if array is given else assigned(array, given)
            start, end, step = known(0), length(array), known(1)
            first = self._put(target, self.item_value(array, counter))
            first += self._put(numbered, counter) if numbered else ""
        test = self.operate(ast.Lt if step.known > 0 else ast.Gt, counter, stop)
        last = assigned(counter, self.operate(ast.Add, counter, step))
        code += assigned(counter, start) + assigned(stop, end)
        return code + self._loop(node, test, first, last)

    def _unrolled(self, node: ast.For, rounds: int) -> str:
        if not isinstance(node.target, ast.Name) or node.orelse:
            raise Refused("this form of an unrolled loop")
        code, outer = "", self.locals
        with self._inside(_BREAK, _CONTINUE):
            for number in range(rounds):
                self.locals = outer | {node.target.id: known(number)}
                code += "block " + self._block(node.body) + "end "
        self.locals = outer
        return "block " + code + "end "

    def _raise(self, node: ast.Raise) -> str:
        if node.exc is None or self.meaning(node.exc) is not Stop:
            raise Refused("raising anything but Stop")
        return "throw 0 "

    def _try(self, node: ast.Try) -> str:
        handler = node.handlers[0] if len(node.handlers) == 1 else None
        is_plain = handler and not (handler.name or node.orelse or node.finalbody)
        if not (handler and handler.type and is_plain and self.meaning(handler.type) is Stop):
            raise Refused("a try with anything but one `except Stop`")
        was_in_try, self._is_in_try = self._is_in_try, True
        with self._inside(_OTHER, _OTHER, _OTHER):
            tried = "try_table (catch_all 0) " + self._block(node.body) + "end br 1 "
        self._is_in_try = was_in_try
        with self._inside(_OTHER):
            return "block block " + tried + "end " + self._block(handler.body) + "end "

    _STATEMENTS: ClassVar[dict[type, Callable[[Any, Any], str]]] = {
        ast.Assign: _assign,
        ast.AnnAssign: _annotated,
        ast.AugAssign: _update,
        ast.Expr: _expression,
        ast.If: _if_statement,
        ast.While: _while,
        ast.For: _for,
        ast.Break: _jump,
        ast.Continue: _jump,
        ast.Return: _return,
        ast.Raise: _raise,
        ast.Try: _try,
        ast.Pass: lambda self, node: "",
        ast.Assert: lambda self, node: "",  # Only CPython checks these.
    }


def _after(code: str, value: Operand) -> Operand:
    return (
        Operand(value.type, code + value.code, test=value.test and code + value.test)
        if code
        else value
    )


def _with_locals(value: Operand, fields: list[str]) -> Operand:
    type_, code, number, simple, test, parts, base = value
    return Operand(
        type_,
        code.format(*fields),
        number,
        simple,
        test and test.format(*fields),
        parts and (parts[0], tuple(_with_locals(one, fields) for one in parts[1])),
        base and (base[0].format(*fields), base[1]),
    )
