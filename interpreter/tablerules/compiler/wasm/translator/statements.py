"""Translates statements, and with them whole functions."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from tablerules.compiler.wasm.translator import wat as op
from tablerules.compiler.wasm.translator.definitions import ParsedFunction
from tablerules.compiler.wasm.translator.expressions import ExpressionTranslator, Links, assigned
from tablerules.compiler.wasm.translator.values import (
    Operand,
    Refused,
    converted,
    jump_if,
    known,
    length,
    machine_type,
)
from tablerules.fast.subset import Stop
from tablerules.fast.subset.memory import StoredType, is_array, is_record

_BREAK, _CONTINUE, _OTHER = range(3)  # what a jump to a block's label means
_BLOCK, _LOOP = op.BLOCK + op.NOTHING, op.LOOP + op.NOTHING


def function_body(links: Links, function: ParsedFunction) -> bytes:
    body = _StatementTranslator(links, function, [], ())
    for name, type_ in zip(function.parameters, function.signature.parameters, strict=True):
        body.locals[name] = body.new_local(type_)
    code = body.whole()
    more = body.slots[len(function.parameters) :]
    return op.listed(b"\x01" + type_ for type_ in more) + code + op.END


class _StatementTranslator(ExpressionTranslator):
    def __init__(
        self,
        links: Links,
        function: ParsedFunction,
        slots: list[bytes],
        within: tuple[ParsedFunction, ...],
    ) -> None:
        super().__init__(links, function, slots)
        self._within = (*within, function)
        self._labels: list[int] = []

    def whole(self) -> bytes:
        """The inside of a block, to whose end `return` jumps."""
        code = self._block(self.definition.body)
        return code if self.definition.signature.result is None else code + op.UNREACHABLE

    def written_out(self, function: ParsedFunction, arguments: list[Operand]) -> Operand:
        if function in self._within:
            raise Refused("an inline function that calls itself")
        inner, code = _StatementTranslator(self.links, function, self.slots, self._within), b""
        for name, value in zip(function.parameters, arguments, strict=True):
            if value.simple and name not in function.assignments:
                inner.locals[name] = value
            else:
                inner.locals[name] = self.new_local(value.type)
                code += assigned(inner.locals[name], value)
        type_ = function.signature.result
        match function.body:
            case [ast.Return(ast.expr() as only)]:
                value = converted(inner.value(only), type_)
                if not code:
                    return value
                return Operand(type_, code + value.code, test=value.test and code + value.test)
        heading = op.BLOCK + (machine_type(type_) or op.NOTHING)
        return Operand(type_, code + heading + inner.whole() + op.END)

    def _block(self, statements: list[ast.stmt]) -> bytes:
        code = []
        for node in statements:
            try:
                if type(node) not in self._STATEMENTS:
                    raise Refused(f"a statement of the kind {type(node).__name__}")
                code.append(self._STATEMENTS[type(node)](self, node))
            except Refused as what:
                self.definition.refuse(node, str(what))
        return b"".join(code)

    @contextmanager
    def _inside(self, *labels: int) -> Iterator[None]:
        self._labels += labels
        yield
        del self._labels[-len(labels) :]

    def _jump(self, node: ast.Break | ast.Continue) -> bytes:
        label = _BREAK if isinstance(node, ast.Break) else _CONTINUE
        return op.BR + op.unsigned(self._labels[::-1].index(label))

    def _return(self, node: ast.Return) -> bytes:
        value = self.value(node.value) if node.value else Operand(None, b"")
        code = converted(value, self.definition.signature.result).code
        return code + op.BR + op.unsigned(len(self._labels))

    def _expression(self, node: ast.Expr) -> bytes:
        value = self.value(node.value)
        return value.code if value.type is None else value.code + op.DROP

    def _assign(self, node: ast.Assign) -> bytes:
        match node.targets, node.value:
            case [ast.Tuple(targets)], ast.Tuple(parts) if len(targets) == len(parts):
                code, values = b"", []
                for value in map(self.value, parts):
                    values.append(self.new_local(value.type) if value.known is None else value)
                    code += assigned(values[-1], value) if value.known is None else b""
                return code + b"".join(map(self._put, targets, values))
            case [target], _:
                return self._put(target, self.value(node.value))
        first, value = self.keep(self.value(node.value))
        return first + b"".join(self._put(target, value) for target in node.targets)

    def _annotated(self, node: ast.AnnAssign) -> bytes:
        if node.value is None:
            raise Refused("a declaration without a value")
        type_ = self.definition.type_of(node.annotation, node)
        return self._put(node.target, converted(self.value(node.value), type_))

    def _put(self, target: ast.expr, value: Operand) -> bytes:
        if not isinstance(target, ast.Name):
            first, value = self.keep(value)  # Python works it out before the place
            return first + self.store(*self._place(target), value)
        name = target.id
        if name not in self.locals:
            if value.known is not None and self.definition.assignments[name] == 1:
                self.locals[name] = value
                return b""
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

    def _update(self, node: ast.AugAssign) -> bytes:
        sign, target = type(node.op), node.target
        if isinstance(target, ast.Name):
            return self._put(target, self.operate(sign, self.value(target), self.value(node.value)))
        address, cell = self._place(target)
        first, address = self.keep(address)
        result = self.operate(sign, self.load(address, cell), self.value(node.value))
        return first + self.store(address, cell, result)

    def _if_statement(self, node: ast.If) -> bytes:
        test = self.condition(node.test)
        if test.known is not None:
            return self._block(node.body if test.known else node.orelse)
        if not node.orelse:
            with self._inside(_OTHER):
                return _BLOCK + jump_if(test, False, 0) + self._block(node.body) + op.END
        with self._inside(_OTHER, _OTHER):
            then = jump_if(test, False, 0) + self._block(node.body) + op.BR + b"\x01"
        with self._inside(_OTHER):
            return _BLOCK + _BLOCK + then + op.END + self._block(node.orelse) + op.END

    def _loop(self, node: ast.While | ast.For, test: Operand, first: bytes, last: bytes) -> bytes:
        """The test stands before the loop and at its end, which saves a jump in each round."""
        with self._inside(_BREAK, _OTHER, _OTHER, _CONTINUE):
            body = first + _BLOCK + self._block(node.body) + op.END + last
        with self._inside(_OTHER):
            otherwise = self._block(node.orelse)
        rounds = jump_if(test, False, 0) + _LOOP + body + jump_if(test, True, 0) + op.END
        return _BLOCK + _BLOCK + rounds + op.END + otherwise + op.END

    def _while(self, node: ast.While) -> bytes:
        return self._loop(node, self.condition(node.test), b"", b"")

    def _for(self, node: ast.For) -> bytes:
        source, target, numbered = node.iter, node.target, None
        callee = self.meaning(source.func) if isinstance(source, ast.Call) else None
        if callee is enumerate and isinstance(source, ast.Call) and isinstance(target, ast.Tuple):
            if len(source.args) != 1 or len(target.elts) != 2:
                raise Refused("this form of enumerate")
            source, (numbered, target) = source.args[0], target.elts
        counter, stop = self.new_local(int), self.new_local(int)
        if callee is range and isinstance(source, ast.Call) and 1 <= len(source.args) <= 3:
            ends = [self.value(one) for one in source.args]
            start, end, step = [*[known(0)] * (len(ends) == 1), *ends, known(1)][:3]
            if not step.known:
                raise Refused("a range whose step is not a fixed number")
            code, first = b"", self._put(target, counter)
        else:
            given = self.value(source)
            if not is_array(given.type):
                raise Refused("a loop over anything but a range or an array")
            array = given if given.known is not None else self.new_local(given.type)
            code = b"" if array is given else assigned(array, given)
            start, end, step = known(0), length(array), known(1)
            first = self._put(target, self.item_value(array, counter))
            first += self._put(numbered, counter) if numbered else b""
        test = self.operate(ast.Lt if step.known > 0 else ast.Gt, counter, stop)
        last = assigned(counter, self.operate(ast.Add, counter, step))
        code += assigned(counter, start) + assigned(stop, end)
        return code + self._loop(node, test, first, last)

    def _raise(self, node: ast.Raise) -> bytes:
        if node.exc is None or self.meaning(node.exc) is not Stop:
            raise Refused("raising anything but Stop")
        return op.THROW

    def _try(self, node: ast.Try) -> bytes:
        handler = node.handlers[0] if len(node.handlers) == 1 else None
        is_plain = handler and not (handler.name or node.orelse or node.finalbody)
        if not (handler and handler.type and is_plain and self.meaning(handler.type) is Stop):
            raise Refused("a try with anything but one `except Stop`")
        with self._inside(_OTHER, _OTHER, _OTHER):
            tried = op.TRY_AND_BRANCH + self._block(node.body) + op.END + op.BR + b"\x01"
        with self._inside(_OTHER):
            return _BLOCK + _BLOCK + tried + op.END + self._block(handler.body) + op.END

    _STATEMENTS: ClassVar[dict[type, Callable[[Any, Any], bytes]]] = {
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
        ast.Pass: lambda self, node: b"",
        ast.Assert: lambda self, node: b"",  # only CPython checks these
    }
