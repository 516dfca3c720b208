"""The sections of a file and the parts that its author has named."""

from collections.abc import Callable

from lsprotocol import types

from tablerules.diagnostics.span import Span
from tablerules.editor.key_paths import KeyPath, name_in, shapes_at
from tablerules.source.tree import Node

Kind = types.SymbolKind
_KINDS = {
    **dict.fromkeys(("enum", "table"), Kind.Enum),
    **dict.fromkeys(("field", "computed field", "column", "choice"), Kind.Field),
    **dict.fromkeys(("function", "score line", "tie-break"), Kind.Function),
    **dict.fromkeys(("procedure", "action"), Kind.Method),
    "option": Kind.Constant,
    **dict.fromkeys(("row", "value"), Kind.EnumMember),
    "kind of card": Kind.Struct,
    "zone": Kind.Array,
    "variable": Kind.Variable,
    "trigger": Kind.Event,
}
_LEAVES = ("row", "example", "face")


def outline(
    node: Node, path: KeyPath, range_of: Callable[[Span], types.Range]
) -> list[types.DocumentSymbol]:
    """Lists the named parts. The language's own keys are left out, except at the top."""
    found = []
    forms = shapes_at(path)
    noun = next((form["x-names"] for form in forms if "x-names" in form), None)
    for key, value in node.pairs():
        below = (*path, name_in(key.text, path))
        is_deep = noun in _LEAVES or not any(value.pairs()) or below[-1] == "look"
        children = [] if is_deep else outline(value, below, range_of)
        if path and not noun:
            found += children
        elif key.text.strip():
            is_after = value.span.start >= key.span.end  # and not repeated from elsewhere
            whole = Span(key.span.file, key.span.start, (value if is_after else key).span.end)
            kind = _KINDS.get(noun or "", Kind.Property if path else Kind.Module)
            ranges = range_of(whole), range_of(key.span)
            found.append(types.DocumentSymbol(key.text, kind, *ranges, noun, children=children))
    return found
