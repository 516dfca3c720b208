"""Makes frozen dataclasses for the packages' own use, which are quick to define and to create.

`dataclass(frozen=True)` compiles six methods for each class, at each start of the program. Here
only `__init__` is compiled, and it is mypy that refuses an assignment.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

Made = TypeVar("Made")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: type[Made]) -> type[Made]:
    kind.__doc__ = kind.__doc__ or kind.__name__  # `dataclass` is slow to make one up.
    made: Any = dataclass(eq=False, repr=False)(kind)
    compared = [one.name for one in fields(made) if one.compare]
    values = attrgetter(*compared) if compared else type

    def equals(self: Made, other: object) -> Any:
        if type(other) is not type(self):
            return NotImplemented
        return self is other or values(self) == values(other)

    made.__eq__, made.__hash__, made.__repr__ = equals, lambda self: hash(values(self)), _shown
    return kind


def _shown(self: Any) -> str:
    parts = (f"{one.name}={getattr(self, one.name)!r}" for one in fields(self) if one.repr)
    return f"{type(self).__qualname__}({', '.join(parts)})"
