"""Reads the requests that a page sends, and writes the patches to what it shows."""

import json
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from tablerules.web import Refusal

Json = dict[str, Any]
Value = TypeVar("Value")
Path = list[str | int]


class Client(Protocol):
    """A client is a browser's tab. Its methods return at once, and any thread may call them."""

    def send(self, text: str) -> None: ...

    def dismiss(self, reason: str) -> None: ...


def encoded(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"))


@dataclass(frozen=True)
class PageRequest:
    """Holds whatever a stranger has sent, so each field is checked as it is read."""

    fields: Json

    @classmethod
    def read(cls, text: str) -> "PageRequest":
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise Refusal("A message must be a JSON object.")
        return cls(fields)

    def get(self, name: str, kind: type[Value]) -> Value:
        value = self.fields.get(name)
        if type(value) is not kind:
            raise Refusal(f'This message has no proper "{name}".')
        return value

    def maybe(self, name: str, kind: type[Value]) -> Value | None:
        return None if self.fields.get(name) is None else self.get(name, kind)

    def index(self, name: str, count: int) -> int:
        if not 0 <= (number := self.get(name, int)) < count:
            raise Refusal(f"There is no such {name}.")
        return number


def patch(old: Json, new: Json) -> list[list[Any]]:
    """List the changes: `[path, value]` sets a value, and `[path]` deletes one or cuts a list."""
    steps: list[list[Any]] = []
    _compare(old, new, [], steps)
    return steps


def _compare(old: Any, new: Any, path: Path, steps: list[list[Any]]) -> None:
    if old is new or old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        steps += ([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            if key in old:
                _compare(old[key], value, [*path, key], steps)
            else:
                steps.append([[*path, key], value])
    elif isinstance(old, list) and isinstance(new, list) and _worth_entering(old, new):
        if len(new) < len(old):
            steps.append([[*path, len(new)]])
        for index, value in enumerate(new):
            _compare(old[index] if index < len(old) else (), value, [*path, index], steps)
    else:
        steps.append([path, new])


def _worth_entering(old: list[Any], new: list[Any]) -> bool:
    """Say whether to patch inside a list. If all items have shifted, sending it is shorter."""
    if any(one == other for one, other in zip(old, new, strict=False)):
        return True
    return any(isinstance(one, dict) and not _PARENTS.isdisjoint(one) for one in new)


_PARENTS = frozenset(("areas", "places", "pieces"))
