"""Finds names in examples, whose moves, cards and results are words as they stand on screen."""

import re
from contextlib import suppress

from tablerules.checks.expectations import expectation_scope
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.editor.key_paths import Part
from tablerules.editor.symbol_table import Symbol, SymbolTable
from tablerules.language.context import Context
from tablerules.language.expressions.operands import expression
from tablerules.model.vocabulary import normal
from tablerules.source.tree import Scalar

_PROSE = ("text", "because")
_NOT_WORDS = ("phase", "turn", "by", "face")


def check_questions(context: Context, examples: list[Part]) -> None:
    """So that the context's watcher sees them."""
    for path, key, _ in examples:
        if key and len(path) > 3 and path[-2] == "expect":
            with suppress(RulesetError, RecursionError):
                expression(expectation_scope(context, key.span), key)


class ExampleWords:
    """A word that could be two things is taken for neither."""

    def __init__(self, table: SymbolTable) -> None:
        self._table = table
        self._symbols: dict[str, list[Symbol]] = {}
        for one in table.symbols.values():
            if one.kind in ("value", "zone", "variable", "action") or _is_choice(one):
                self._symbols.setdefault(normal(one.name), []).append(one)
        longest_first = sorted(self._symbols, key=len, reverse=True)
        names = "|".join(re.escape(name).replace(r"\ ", "[ _]") for name in longest_first if name)
        self._pattern = re.compile(rf"(?<!\w)(?:{names or '(?!)'})(?!\w)", re.IGNORECASE)

    def find(self, examples: list[Part]) -> None:
        for path, key, node in examples:
            if len(path) < 3 or path[-1] in _PROSE:
                continue
            if key and len(path) > 5 and path[2] == "position" and path[-1] not in ("card", "face"):
                self._words(key, ("value", "zone", "variable"))
            if not isinstance(node, Scalar) or path[-1] in _NOT_WORDS:
                continue
            asked = path[path.index("expect", 2) + 1 :] if "expect" in path[2:] else None
            is_move = path[2] == "moves" if asked is None else asked[:1] == ("moves",)
            self._words(node, ("value", "zone"), is_move)

    def _words(self, scalar: Scalar, kinds: tuple[str, ...], is_move: bool = False) -> None:
        for found in self._pattern.finditer(scalar.text):
            named = self._symbols.get(normal(found[0]), [])
            fitting = [one for one in named if one.kind in kinds]
            if is_move and found.start() == 0:
                actions = [one for one in named if one.kind == "action"]
                fitting = actions or [one for one in named if _is_choice(one)]
            if len(fitting) == 1:
                self._table.mention(scalar.locate(*found.span()), fitting[0])


def _is_choice(symbol: Symbol) -> bool:
    return symbol.identity[0] == "actions" and symbol.identity[2:3] == ("with",)
