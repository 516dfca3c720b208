"""Writes a resolved ruleset as one YAML file that a person can read."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator

from tablerules.source.data import in_brackets, to_data
from tablerules.source.ruleset_source import VERSION_1_MARK, RulesetSource
from tablerules.source.schema.steps_and_cells import SETTINGS
from tablerules.source.tree import (
    Mapping,
    Node,
    Scalar,
    Sequence,
    is_blank,
    standing_for,
    with_changed,
    with_each_changed,
    with_value,
    without,
)
from tablerules.source.yaml.misreadings import CURLY_QUOTES

_WIDTH, _NARROWEST = 100, 40
_LONGEST_SIMPLE_KEY = 1000  # YAML looks no further than 1024 characters for a key's colon
_NOT_PLAIN = re.compile(r"""^[\s?:,\[\]{}#&*!|>'"%@`]|^-( |$|--)|^\.\.\.|^<<$|: |:$| #|\s$""")
_NOT_PLAIN_IN_FLOW = re.compile(r"[,\[\]{}?:()]")
_STEP_KEYS = ("do", "then", "else", "setup", "play", "moves", "list", "procedures")


def to_yaml(source: RulesetSource, *, examples: bool) -> str:
    """The ruleset with its variants applied and its cards included. It loads to the same game."""
    tree = with_changed(source.tree, "cards", lambda kinds: with_each_changed(kinds, _compact))
    if examples and any((own := source.examples()[0]).pairs()):
        tree = with_value(tree, "examples", own)
    text, was_long = "", False
    for key, value in tree.pairs():
        lines = list(entry_lines(key, value, 0, may_flow=key.text == "players"))
        is_long = len(lines) > 1
        if text and (is_long or was_long):
            text += "\n"
        text += "\n".join(lines) + "\n"
        was_long = is_long
    return text + VERSION_1_MARK if source.is_of_version_1 else text


def _compact(kind: Node) -> Node:
    """Shortens the rows that fill the commonest set of fields."""
    rows = kind["list"].each()
    fields = Counter(tuple(row.entries) for row in rows if isinstance(row, Mapping))
    kind = without(kind, "columns", SETTINGS)
    if not fields or fields.most_common(1)[0][1] < 2:
        return kind
    columns, span = fields.most_common(1)[0][0], kind["list"].span
    short = [
        Sequence(row.span, [cell for _, cell in row.pairs()])
        if isinstance(row, Mapping) and tuple(row.entries) == columns
        else row
        for row in rows
    ]
    names = Sequence(span, [standing_for(span, column) for column in columns])
    kind = with_value(without(kind, "list"), "columns", names)
    return with_value(kind, "list", Sequence(span, short))


def entry_lines(key: Scalar, value: Node, indent: int, *, may_flow: bool = True) -> Iterator[str]:
    margin, name = " " * indent, _scalar(key.text)
    if len(name) > _LONGEST_SIMPLE_KEY:
        yield f"{margin}? {name}"
        name = ""
    head = f"{margin}{name}:"
    if is_blank(value):
        yield head
    elif _reads_better_folded(value.word(), _WIDTH - len(head) - 1):
        yield head + (" >" if value.word().endswith("\n") else " >-")
        room = max(_NARROWEST, _WIDTH - indent - 2)
        lines = textwrap.wrap(value.word(), room, break_long_words=False, break_on_hyphens=False)
        yield from (f"{margin}  {line}" for line in lines)
    elif line := _one_line(value, _WIDTH - len(head) - 1, may_flow and key.text not in _STEP_KEYS):
        yield f"{head} {line}"
    else:
        yield head
        yield from _block(value, indent + 2, key.text)


def _reads_better_folded(text: str, room: int) -> bool:
    """Says whether the text is long or was folded, and folding would give it back unchanged."""
    line = text.removesuffix("\n")
    is_safe = (
        line.isprintable() and all(line.split(" ")) and not line.startswith(tuple(CURLY_QUOTES))
    )
    return is_safe and (line != text or len(line) > room)


def _block(node: Node, indent: int, under: str) -> Iterator[str]:
    margin = " " * indent
    if isinstance(node, Mapping):
        for key, value in node.pairs():
            yield from entry_lines(key, value, indent, may_flow=under not in _STEP_KEYS)
        return
    for item in node.each():
        is_row = under == "list" and isinstance(item, Sequence)
        line = in_flow(item) if is_row else _one_line(item, _WIDTH - indent - 2, under == "list")
        if line:
            yield f"{margin}- {line}"
        else:
            first, *others = _block(item, indent + 2, "")
            yield f"{margin}- {first.lstrip(' ')}"
            yield from others


def _one_line(node: Node, room: int, may_flow: bool) -> str | None:
    if not isinstance(node, Mapping | Sequence):
        return _scalar(node.word())
    if not node.children:
        return in_flow(node)
    words = [word for part in node.children for word in part.each()]
    if not may_flow or not all(isinstance(word, Scalar) and not is_blank(word) for word in words):
        return None
    if any(key in node for key in _STEP_KEYS):
        return None
    line = in_flow(node)
    # An expression reads better on a line of its own than in quotes.
    needs_quotes = any(_NOT_PLAIN_IN_FLOW.search(word.word()) for word in words)
    return line if len(line) <= room and not needs_quotes else None


def in_flow(node: Node) -> str:
    return in_brackets(to_data(node), lambda text: _in_flow(text or ""))


def _in_flow(text: str) -> str:
    return _quoted(text) if _NOT_PLAIN_IN_FLOW.search(text) else _scalar(text)


def _scalar(text: str) -> str:
    is_plain = text and text.isprintable() and not _NOT_PLAIN.search(text)
    return text if is_plain and text[0] not in CURLY_QUOTES else _quoted(text)


def _quoted(text: str) -> str:
    if text.isprintable() and ('"' in text or "\\" in text):
        return "'" + text.replace("'", "''") + "'"
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in escaped) + '"'
