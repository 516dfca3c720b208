"""Writes the steps of a dry run, for both back ends.

They never pause, so each procedure is a plain function. It says whether the action has ended.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from tablerules.compiler.code_writer import CodeWriter
from tablerules.model.ir import steps as ir
from tablerules.model.ir.steps import Procedure, Step
from tablerules.model.ir.terms import Term

TURN_EFFECTS = (ir.ExtraTurn, ir.GiveTurn, ir.Skip, ir.ReverseDirection)


class DryRunWriter(ABC):
    code: CodeWriter

    @abstractmethod
    def value(self, term: Term) -> str:
        """Writes a value that no later step changes."""

    @abstractmethod
    def listed(self, term: Term) -> str: ...

    @abstractmethod
    def effect(self, effect: ir.Effect) -> None: ...

    @abstractmethod
    def call(self, procedure: Procedure, arguments: Sequence[str]) -> str:
        """Writes a call, which is held to a depth, and returns the name of its result."""

    def body(self, procedure: Procedure) -> None:
        self.steps(procedure.body)
        self.code.line("return False")

    def steps(self, steps: list[Step]) -> None:
        for step in steps:
            self.code.span = step.span
            self.step(step)

    def step(self, step: Step) -> None:
        code = self.code
        match step:
            case ir.If():
                with code.block(f"if {self.value(step.condition)}"):
                    self.steps(step.then)
                if step.otherwise:
                    with code.block("else"):
                        self.steps(step.otherwise)
            case ir.For():
                items, code.names[step.local] = self.listed(step.items), code.temporary()
                with code.block(f"for {code.names[step.local]} in {items}"):
                    self.steps(step.body)
            case ir.While():
                with code.block("while True"):
                    code.line(f"if not {self.value(step.condition)}: break")
                    self.steps(step.body)
            case ir.SetLocal():
                if step.is_new or step.local not in code.names:
                    code.names[step.local] = code.store("0")
                code.line(f"{code.names[step.local]} = {self.value(step.value)}")
            case ir.InlinedCall():
                arguments = [code.store(self.value(arg)) for arg in step.args]
                code.names.update(zip(step.parameters, arguments, strict=True))
                self.steps(step.body)
            case ir.Call(procedures=[Procedure() as called]):
                code.line(f"if {self.call(called, [*map(self.value, step.args)])}: return True")
            case ir.EndTurn() | ir.EndGame():
                code.line("return True")
            case _:
                assert isinstance(step, ir.Effect)
                self.effect(step)
