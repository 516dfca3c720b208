"""Writes functions and their calls. A small one is written out where it is called."""

from functools import partial

from tablerules.compiler import expressions, loops
from tablerules.compiler.estimates import never_fails
from tablerules.compiler.writing import SHALLOW, Code, Module, Scope, as_tuple
from tablerules.language.terms import Function, Local, Term
from tablerules.model.types import FaceOf

_SIZE_WORTH_CHARGING = 30


def write_function(module: Module, body: Term, parameters: list[Local]) -> str:
    code = _begin(module, body, parameters)
    code.line(f"return {expressions.value(code, body)}")
    return code.name


def _begin(module: Module, body: Term, parameters: list[Local], name: str | None = None) -> Code:
    names = {local: f"a{place}" for place, local in enumerate(parameters)}
    code = module.function(", ".join(names.values()), body.span, name)
    code.scope.names.update(names)
    code.rounds = loops.ROUNDS_PER_FUEL
    return code


def _write_named(module: Module, function: Function, name: str) -> None:
    body = function.body
    assert body is not None
    code = _begin(module, body, function.parameters, name)
    if not module.habits.is_remembered(function):
        code.line(f"return {expressions.value(code, body)}")
        return
    used = [code.scope.names[local] for local in function.parameters if local in body.uses]
    key = code.store(as_tuple([name, *used]) if used else name)
    code.line(f"if {key} in t.known: return t.known[{key}]")
    code.line(f"result = t.known[{key}] = {expressions.value(code, body)}")
    code.line("return result")


def _name(module: Module, function: Function) -> str:
    if function not in module.names:
        name = module.names[function] = module.new_name("f")
        module.write_later(partial(_write_named, module, function, name))
    return module.names[function]


def write_out(code: Code, term: Term) -> tuple[Scope, Term] | None:
    """For a call that is worth it: binds the arguments, and gives the body to go on with."""
    if term.op != "call" or code.indent >= SHALLOW or len(code.scope.callers) >= SHALLOW:
        return None
    module, [function] = code.module, term.data
    body = function.body
    if not module.habits.is_written_out(function) or not module.may_copy(body.size):
        return None
    scope = Scope(body.span, (*code.scope.callers, (None, term.span)))
    for local, arg in zip(function.parameters, term.args, strict=True):
        if local in body.uses or not never_fails(arg):
            text = expressions.value(code, arg)
            plain = arg.op in ("local", "constant")
            scope.names[local] = text if plain else code.atom(text)
            scope.levels[local] = loops.level(code, arg) if never_fails(arg) else len(code.loops)
            if isinstance(arg.type, FaceOf) and arg.op == "local":
                scope.at_hand[local] = code.scope.at_hand.get(arg.data, "")
        else:
            scope.names[local] = "None"  # at most handed on to functions that ignore it too
    if term.size > _SIZE_WORTH_CHARGING and code.rounds > loops.ROUNDS_PER_FUEL:
        code.line(f"t.fuel -= {term.size // _SIZE_WORTH_CHARGING}")
    return scope, body


def call(code: Code, term: Term) -> str:
    if inner := write_out(code, term):
        with code.within(inner[0]):
            return expressions.value(code, inner[1])
    module = code.module
    arguments = expressions.values(code, term.args)
    names = [_name(module, function) for function in term.data]
    callee = names[0]
    if term.op == "formula":
        by_row = module.linked(lambda: [module.namespace[name] for name in names])
        callee = f"{by_row}[{arguments.pop(0)}]"
    if term.size > _SIZE_WORTH_CHARGING:
        code.line(f"t.fuel -= {term.size // _SIZE_WORTH_CHARGING}")
    return code.store(f"{callee}({', '.join(['t', *arguments])})", term.span)
