"""Words about a name or a key, for hovering and for lists of completions."""

import json
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from tablerules.editor.key_paths import KeyPath, shapes_at
from tablerules.editor.symbol_index import SymbolIndex
from tablerules.editor.symbol_table import BUILT_IN, PARAMETER, Occurrence, Symbol
from tablerules.language.builtins import BY_NAME
from tablerules.language.context import Context
from tablerules.model.ir.terms import Constant
from tablerules.model.types import MISTAKE, CardType, Enum, ListOf, Type, Variable, ZoneKind
from tablerules.model.vocabulary import fixed_word
from tablerules.source.schema.shapes import SCHEMA_FILE, shape
from tablerules.source.tree import Scalar

_VALUES_SHOWN = 20
_NOUNS = {"enums": "enum", "tables": "table", "cards": "kind of card"}


def type_of_global(found: object) -> Type | None:
    match found:
        case ZoneKind() | Variable() | Constant():
            return found.type
        case Enum() | CardType():
            return ListOf(found)
    return None


def built_in(name: str) -> str:
    return "\n\n".join(f"`{one.usage}`: {one.doc}" for one in BY_NAME[name])


def of_key(path: KeyPath) -> str | None:
    """What the schema says of one of the language's own keys."""
    found = (_descriptions().get((id(form), path[-1])) for form in shapes_at(path[:-1]))
    return next(filter(None, found), None)


@cache
def _descriptions() -> dict[tuple[int, str], str]:
    """Reads the descriptions by shape and key. The shapes have lost those beside a `$ref`."""
    found: dict[tuple[int, str], str] = {}

    def gather(written: Any, linked: Any) -> None:
        if isinstance(written, dict) and "$ref" not in written:
            for key, inner in written.get("properties", {}).items():
                found[id(linked), key] = inner.get("description", "")
                gather(inner, linked["properties"][key])
            for key in written.keys() - {"properties"}:
                gather(written[key], linked[key])

    for name, written in json.loads(SCHEMA_FILE.read_text("utf-8"))["$defs"].items():
        if not name.endswith("_change"):
            gather(written, shape(name))
    return found


def hover(index: SymbolIndex, occurrence: Occurrence) -> str | None:
    """Describes a name or a key in Markdown."""
    identity, context = occurrence.identity, index.analysis.log.context
    symbol = index.table.symbols.get(identity or ())
    if symbol and context:
        heading, *facts = _about(symbol, occurrence, context)
        return "\n\n".join([_code(heading), *map(plain, filter(None, facts))])
    heading = _code(_typed(occurrence.span.text, occurrence.types))
    if identity and identity[0] == BUILT_IN:
        return f"{heading}\n\n{built_in(identity[1])}"
    if identity is None:
        return heading
    keys = (part.path for part in index.written if part.key and part.key.span == occurrence.span)
    path = next(keys, None)
    return of_key(path) if path else None


def _about(symbol: Symbol, occurrence: Occurrence, context: Context) -> list[str]:
    identity, name, kind = symbol.identity, symbol.name, symbol.kind
    types, facts = [*(occurrence.types or symbol.types)], []
    if kind in ("option", "zone", "variable", "type"):
        found = context.globals.get(name)
        types = [one] if kind != "type" and (one := type_of_global(found)) else []
        facts = _facts(found)
    elif kind in ("function", "procedure", "action"):
        definition = (context.actions if kind == "action" else context.callables).get(name)
        name = definition.signature if definition else name
    elif kind in ("value", "field", "column"):
        owner = context.globals.get(identity[1])
        types = [one] if (one := member_type(context, owner, kind, name)) else []
        name = name if kind == "value" else f"{identity[1]}.{name}"
        facts = [_cells(symbol)] if kind == "value" else []
    if kind == "type":
        kind = _NOUNS.get(identity[0], kind)
    elif kind in ("local", "name"):
        kind = "parameter" if PARAMETER in identity else "choice" if symbol.node else "name"
    text = symbol.node["text"].word() if symbol.node and kind != "value" else ""
    filled = context.rules.texts.get(identity[0], {}).get(symbol.name) if identity[2:] == () else ""
    return [f"{kind} {_typed(name, types)}", filled or text, *facts]


def member_type(context: Context, owner: object, kind: str, name: str) -> Type | None:
    if isinstance(owner, CardType):
        return owner.fields.get(name)
    if isinstance(owner, Enum):
        column = context.columns.get(owner, {}).get(name)
        return owner if kind == "value" else column.type if column else None
    return None


def _facts(found: object) -> list[str]:
    match found:
        case ZoneKind() | Variable():
            owner = f"Each {found.per} has one. " if found.per else ""
            return [f"{owner}Seen by: {found.seen_by.value}."]
        case Constant() if found.type is not MISTAKE and found.value is not None:
            return [f"By default {fixed_word(found.type, found.value)}."]
        case Enum():
            more = ", ..." if len(found.values) > _VALUES_SHOWN else ""
            return [f"Values: {', '.join(found.values[:_VALUES_SHOWN])}{more}"]
        case CardType() if found.fields:
            return [f"Fields: {', '.join(found.fields)}"]
    return []


def _cells(row: Symbol) -> str:
    """The cells of a table's row, or the text of an enum's value."""
    if isinstance(row.node, Scalar):
        return row.node.text
    cells = row.node.pairs() if row.node else ()
    return "; ".join(f"{key.text}: {one.text}" for key, one in cells if isinstance(one, Scalar))


def type_name(type_: Type | None) -> str:
    """Names a type, unless a mistake has left it unknown."""
    return "" if type_ is None or str(MISTAKE) in str(type_).split() else str(type_)


def _typed(name: str, types: Iterable[Type]) -> str:
    shown = dict.fromkeys(filter(None, map(type_name, types)))
    return f"{name}: {' | '.join(shown)}" if shown else name


def _code(text: str) -> str:
    return f"```\n{' '.join(text.replace('`', ' ').split())}\n```"


def plain(text: str) -> str:
    """Escapes an author's words, which must not become links or pictures."""
    return re.sub(r"([\\`*\[\]<>#|~&$]|(?<!\w)_|_(?!\w))", r"\\\1", " ".join(text.split()))
