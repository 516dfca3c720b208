"""Defines what all nodes share. The annotations of their fields say which parts they have."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

Made = TypeVar("Made", bound="IrNode")


class IrNode:
    """A field that is annotated with `Term` holds a term, none, or a tuple of terms."""

    given_fields: ClassVar[tuple[str, ...]]
    term_fields: ClassVar[tuple[str, ...]]
    step_fields: ClassVar[tuple[str, ...]]

    def _terms(self) -> tuple[Any, ...]:
        found: tuple[Any, ...] = ()
        for name in self.term_fields:
            held = getattr(self, name)
            if type(held) is tuple:
                found += held
            elif held is not None:
                found += (held,)
        return found

    def _with_terms(self, change: Callable[[Any], Any]) -> Self:
        changes = {}
        for name in self.term_fields:
            held = getattr(self, name)
            if held is not None:
                new = tuple(map(change, held)) if type(held) is tuple else change(held)
                if new != held:
                    changes[name] = new
        return self.but(**changes) if changes else self

    def but(self, **changes: Any) -> Self:
        """Returns a copy with other values in these fields."""
        return type(self)(**{name: getattr(self, name) for name in self.given_fields} | changes)


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def node(kind: type[Made]) -> type[Made]:
    kind.__doc__ = kind.__doc__ or kind.__name__  # `dataclass` is slow to make one up.
    made: Any = dataclass(eq=False, repr=False)(kind)
    given = {one.name: str(one.type) for one in fields(made) if one.init}
    made.given_fields = tuple(given)
    made.term_fields = tuple(name for name, written in given.items() if "Term" in written)
    made.step_fields = tuple(name for name, written in given.items() if "Step" in written)
    return kind
