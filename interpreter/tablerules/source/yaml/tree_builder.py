"""Builds the located tree from PyYAML's events.

Events, not `load`, because they keep each scalar's text and place, and let the limits be checked
before anything is expanded.

PyYAML's Python parser says what is legal. Its C parser is ten times as quick, but may be missing,
and reads some rare things differently. So it gets only text without those, and whatever it refuses
is read again by the Python one, whose words the messages build on.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import yaml

from tablerules.diagnostics.catalogue import (
    DUPLICATE_KEY,
    INPUT_TOO_LARGE,
    SEVERAL_DOCUMENTS,
    YAML_SYNTAX,
)
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.limits import YAML_DEPTH, YAML_NODES
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.source.tree import Broken, Entries, Mapping, Node, Scalar, Sequence, is_blank
from tablerules.source.yaml import misreadings, parse_errors
from tablerules.source.yaml.offsets import Offsets

_UNUSUAL_CHARACTERS = "\t\r\x85\u2028\u2029\ufeff"
_UNUSUAL_LINE_STARTS = ("%", "---", "...")
_COMMENT_IN_HEADER = re.compile(r"[|>][-+0-9]*#")
_ANCHOR = re.compile(r"&[\w-]+(\s+|#.*)*")
_SURROGATE = re.compile("[\ud800-\udfff]")
# A long scalar counts as several nodes, so that aliases cannot multiply text without bound.
_CHARACTERS_PER_NODE = 20


class Bounds(NamedTuple):
    nodes: int = YAML_NODES
    depth: int = YAML_DEPTH


OF_A_FILE = Bounds()


def _events(text: str, bounds: Bounds) -> Iterator[Any]:
    """Yields the text's events, and raises what PyYAML raises."""
    if events := quick_events(text, bounds):
        yield from events
        return
    parser: Any = yaml.BaseLoader(text)
    try:
        yield from iter(parser.get_event, None)
    except (ValueError, OverflowError):
        # PyYAML lets these out of an escape or a directive with an impossible number.
        raise yaml.MarkedYAMLError(None, None, "escape", parser.get_mark()) from None


def quick_events(text: str, bounds: Bounds = OF_A_FILE) -> list[Any] | None:
    """All events from the C parser, unless the Python one might give others."""
    if not yaml.__with_libyaml__ or _is_unusual(text):
        return None
    events: list[Any] = []
    in_brackets = [False]  # for each open collection
    try:
        for event in yaml.parse(text, yaml.CBaseLoader):
            if isinstance(event, yaml.CollectionEndEvent):
                in_brackets.pop()
            elif isinstance(event, yaml.NodeEvent):
                if not _is_ordinary(event, in_brackets[-1], text):
                    return None
                if isinstance(event, yaml.CollectionStartEvent):
                    in_brackets.append(bool(event.flow_style))
            events.append(event)
            if len(in_brackets) > bounds.depth or len(events) > bounds.nodes:
                return None
    except (yaml.YAMLError, ValueError):
        return None
    return events


def _is_unusual(text: str) -> bool:
    return (
        not text.endswith("\n")
        or any(char in text for char in _UNUSUAL_CHARACTERS)
        or any(f"\n{start}" in f"\n{text}" for start in _UNUSUAL_LINE_STARTS)
        or bool(_COMMENT_IN_HEADER.search(text))
    )


def _is_ordinary(event: Any, in_brackets: bool, text: str) -> bool:
    if isinstance(event, yaml.AliasEvent):
        return True
    if event.tag is not None:
        return False
    if not in_brackets:
        return True
    if isinstance(event, yaml.ScalarEvent):
        plain = event.value
        return bool(event.style or (plain and "?" not in plain and ":" not in plain))
    return text[event.end_mark.index - 1] in "[{"  # not a pair without braces of its own


def parse_yaml(file: SourceFile, found: list[Diagnostic], bounds: Bounds = OF_A_FILE) -> Node:
    """The file's tree. Mistakes go to `found`; one that ends the reading is raised."""
    text = misreadings.with_ordinary_spaces(file, found)
    try:
        return _TreeBuilder(file, text, found, bounds).document()
    except yaml.YAMLError as error:
        explained = parse_errors.explain(error, file)
        # The start of a value may have been reported already, before its rest stopped the parser.
        found[:] = [slip for slip in found if not _same_place(slip.span, explained[0].span)]
        raise RulesetError(explained) from None


def _same_place(one: Span, other: Span) -> bool:
    return one.file is other.file and one.start == other.start


@dataclass
class _Anchored:
    node: Node
    size: int
    height: int


class _TreeBuilder:
    def __init__(
        self, file: SourceFile, text: str, found: list[Diagnostic], bounds: Bounds
    ) -> None:
        self._bounds = bounds
        self._file = file
        self._next = _events(text, bounds).__next__
        self._found = found
        self._anchors: dict[str, _Anchored | None] = {}  # None while its node is being read
        self._unused: dict[str, Span] = {}
        self._size = 0
        self._deepest = 0
        self._end = 0  # of the last thing read; PyYAML ends a block at the next token instead

    def document(self) -> Node:
        self._next()
        if isinstance(self._next(), yaml.StreamEndEvent):
            return Scalar(Span(self._file, 0, 0), "")
        root = self._node(self._next(), 0)
        self._next()
        while isinstance(start := self._next(), yaml.DocumentStartEvent):
            if not is_blank(self._node(self._next(), 0)):
                message = "`---` starts a second document here, but a file holds only one"
                raise SEVERAL_DOCUMENTS.error(self._span(start), message)
            self._next()
        self._found += map(misreadings.unused_anchor, self._unused.values())
        return root

    def _span(self, event: Any) -> Span:
        return Span(self._file, event.start_mark.index, event.end_mark.index)

    def _count(self, size: int, depth: int, event: Any) -> None:
        self._size += size
        self._deepest = max(self._deepest, depth)
        if depth > self._bounds.depth:
            message = f"this is nested more than {self._bounds.depth} deep"
        elif self._size > self._bounds.nodes:
            most = self._bounds.nodes
            message = f"with its aliases written out, the file has over {most:,} parts"
        else:
            return
        raise INPUT_TOO_LARGE.error(self._span(event), message)

    def _node(self, event: Any, depth: int) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        if event.anchor is None:
            return self._content(event, depth)
        size, deepest, self._deepest = self._size, self._deepest, depth
        self._anchors[event.anchor] = None
        if isinstance(event, yaml.ScalarEvent) and not misreadings.is_setting(event.value):
            start = self._span(event).start
            self._unused[event.anchor] = Span(self._file, start, start + 1 + len(event.anchor))
        node = self._content(event, depth)
        self._anchors[event.anchor] = _Anchored(node, self._size - size, self._deepest - depth)
        self._deepest = max(deepest, self._deepest)
        return node

    def _alias(self, event: Any, depth: int) -> Node:
        span = self._span(event)
        self._end = span.end
        self._unused.pop(event.anchor, None)
        if anchored := self._anchors.get(event.anchor):
            self._count(anchored.size, depth + anchored.height, event)
            return anchored.node
        self._count(1, depth, event)
        self._found.append(misreadings.bad_alias(span, is_open=event.anchor in self._anchors))
        return Broken(span)

    def _content(self, event: Any, depth: int) -> Node:
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            self._count(1 + len(event.value) // _CHARACTERS_PER_NODE, depth, event)
            node = self._scalar(event)
        else:
            self._count(1, depth + 1, event)
            node = self._collection(event, depth + 1)
        if event.tag is None:
            return node
        self._found.append(misreadings.tag(self._span(event)))
        return Broken(node.span)

    def _scalar(self, event: Any) -> Node:
        text, style, source = event.value, event.style, self._file.text
        start, end = event.start_mark.index, event.end_mark.index
        if event.anchor and (anchor := _ANCHOR.match(source, start, end)):
            start = anchor.end()
        if style in ("|", ">"):
            end = start + len(source[start:end].rstrip(" \n"))
        span = Span(self._file, start, end)
        self._end = end
        if not style:
            is_verbatim = end - start == len(text)
            return Scalar(span, text, None if is_verbatim else Offsets(span, text, ""))
        if _SURROGATE.search(text):
            try:  # JSON spells a rare character as two escapes.
                text = text.encode("utf-16", "surrogatepass").decode("utf-16")
            except UnicodeDecodeError:
                raise yaml.MarkedYAMLError(None, None, "escape", event.start_mark) from None
        if style in ("|", ">"):
            header_end = source.find("\n", start, end)
            content = Span(self._file, end if header_end < 0 else header_end, end)
        else:
            content = Span(self._file, start + 1, end - 1)
        return Scalar(span, text, Offsets(content, text, style))

    def _collection(self, start: Any, depth: int) -> Node:
        children = []
        while not isinstance(event := self._next(), yaml.CollectionEndEvent):
            children.append(self._node(event, depth))
        if (bracket := self._span(event)).text:
            self._end = bracket.end
        span = Span(self._file, start.start_mark.index, max(self._end, start.start_mark.index))
        if isinstance(start, yaml.SequenceStartEvent):
            if start.flow_style:
                return Sequence(span, misreadings.rejoined_items(children, self._found))
            return Sequence(span, [misreadings.uncut(item, "", self._found) for item in children])
        pairs = list(zip(children[::2], children[1::2], strict=True))
        if start.flow_style:
            if braces := misreadings.braces_for_filling_in(span, pairs):
                self._found.append(braces)
                return Broken(span)
            pairs = misreadings.rejoined_pairs(pairs, self._found)
        return Mapping(span, self._entries(pairs))

    def _entries(self, pairs: list[tuple[Node, Node]]) -> Entries:
        entries: Entries = {}
        merged: Entries = {}
        for written, value in pairs:
            key = misreadings.clean_key(written, self._found)
            if key is None:
                continue
            if key.span.text == "<<":
                merged = self._merged(key, value) | merged
            elif key.text in entries:
                first = entries[key.text][0].span.line
                message = f'"{key.text}" is written twice, on lines {first} and {key.span.line}'
                hint = "join the two or rename one; if this starts a new step, put a dash before it"
                self._found.append(DUPLICATE_KEY.at(key.span, message, hint))
            else:
                entries[key.text] = (key, misreadings.uncut(value, key.text, self._found))
                if key.text == "rulings":
                    for _, ruling in value.pairs():
                        misreadings.uncut(ruling, "text", self._found)
        return merged | entries if merged else entries

    def _merged(self, key: Scalar, value: Node) -> Entries:
        """What `<<` brings in. Of several mappings, the first that has a key wins."""
        entries: Entries = {}
        for source in value.each():
            if isinstance(source, Mapping):
                for name, entry in source.entries.items():
                    entries.setdefault(name, entry)
            elif not isinstance(source, Broken):
                message = "`<<` copies keys from elsewhere, so it needs an alias of keys and values"
                self._found.append(YAML_SYNTAX.at(key.span, message))
        return entries
