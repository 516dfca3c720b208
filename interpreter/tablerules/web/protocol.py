"""The two directions of a socket: requests from a page, and patches to what it shows."""

import json
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from tablerules.web import Refusal

Json = dict[str, Any]
Value = TypeVar("Value")
Path = list[str | int]


class Client(Protocol):
    """A browser's tab. Both methods return at once, and may be called from any thread."""

    def send(self, text: str) -> None: ...

    def dismiss(self, reason: str) -> None: ...


def encoded(message: Json) -> str:
    return json.dumps(message, separators=(",", ":"))


@dataclass(frozen=True)
class PageRequest:
    """Whatever a stranger may have sent, so each field is checked as it is read."""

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
    """Steps from one to the other. `[path, value]` sets, and `[path]` deletes or cuts a list."""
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
    """Where flat items have all shifted, the paths would be longer than the list."""
    if any(one == other for one, other in zip(old, new, strict=False)):
        return True
    return any(isinstance(one, dict) and not _PARENTS.isdisjoint(one) for one in new)


_PARENTS = frozenset(("areas", "places", "pieces"))
