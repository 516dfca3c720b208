"""Takes the usual values of a command line as they are, and leaves all others to Typer.

Typer imports pydantic to convert any value at all, which takes a fifth of a short command.
"""

import re
from enum import StrEnum
from functools import partial
from typing import Any, get_type_hints

from typer.core import TyperCommand

_NOT_PLAIN = object()


class QuickCommand(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return with_short_cuts(self, super().get_params(ctx))


def with_short_cuts(command: Any, params: list[Any]) -> list[Any]:
    """The types of Typer's commands, contexts and parameters are private."""
    hints = get_type_hints(command.callback)
    for param in params:
        param.process_value = partial(_processed, param, hints.get(param.name))
    return params


def _processed(param: Any, hint: Any, ctx: Any, value: Any) -> Any:
    plain = _plain(param, hint, value)
    if plain is _NOT_PLAIN or (param.required and not plain):
        return type(param).process_value(param, ctx, value)
    return param.callback(ctx, param, plain) if param.callback else plain


def _plain(param: Any, hint: Any, value: Any) -> Any:
    if value is None or isinstance(value, bool) or hint in (str, str | None):
        return value
    if hint in (list[str], list[str] | None) and value:
        return list(value)
    if hint in (int, int | None) and re.fullmatch("[0-9]{1,18}", str(value)):
        if param.max is None and int(value) >= (param.min or 0):
            return int(value)
    elif isinstance(hint, type) and issubclass(hint, StrEnum) and value in [*hint]:
        return hint(value)
    return _NOT_PLAIN
