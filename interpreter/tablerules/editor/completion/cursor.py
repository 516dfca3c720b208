"""Finds where the cursor is in half-typed YAML, and mends the text enough for the checker.

A mark is put at the cursor, and YAML's own parser is followed up to the scalar that holds it.
"""

import re
from dataclasses import dataclass, field
from typing import Any

import yaml

from tablerules.editor.key_paths import ITEM, KeyPath, name_in
from tablerules.source.yaml.misreadings import COMMENT, indentation

# Long, so that the checker spends no time on looking for a name that is like it.
MARK = "cursor" * 20
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_SECTION = re.compile(r"^[^\s#\-\]}]", re.MULTILINE)
_KEY = re.compile(r"""( *(?:- +)*)([^\s#'"\[{][^:#]*):(?: |$)""")
_MOST_REPAIRS = 3


@dataclass
class _Open:
    """A mapping or a list that the cursor is in."""

    is_mapping: bool
    in_brackets: bool
    column: int
    key: str | None = None  # whose value is being read
    keys: list[str] = field(default_factory=list)
    items: int = 0


@dataclass
class Cursor:
    path: KeyPath  # of the value, or for a key of its mapping
    is_key: bool
    may_be_key: bool  # it is the first thing in its place, and might start a mapping
    has_colon: bool
    in_brackets: bool
    siblings: list[str]
    place: int  # in its list
    before: str  # the scalar's text up to the cursor
    after: str
    start: int  # of the scalar in the file
    end: int
    closers: str  # for the brackets that are open


def find(text: str, offset: int, root: KeyPath) -> Cursor | None:
    """Finds the cursor's place. It has none in a comment, or in a text beyond repair."""
    line_start = text.rfind("\n", 0, offset) + 1
    typed = text[:offset] + MARK
    begin = max((one.start() for one in _SECTION.finditer(typed, 0, line_start + 1)), default=0)
    for fragment in (typed[begin:], _only_outer_lines(typed[begin:])):
        for ending in ("\n", ":\n", '"\n', "'\n"):
            try:
                found = _follow(fragment + ending)
            except (yaml.YAMLError, ValueError):
                continue
            return _cursor(text, offset, begin, root, *found) if found else None
    return None


def _only_outer_lines(fragment: str) -> str:
    """Blanks the neighbouring parts, whose mistakes should not matter, and keeps the offsets."""
    *lines, last = fragment.split("\n")
    indent = indentation(last)
    for number, line in reversed(list(enumerate(lines))):
        if line.strip() and indentation(line) < indent:
            indent = indentation(line)
        else:
            lines[number] = " " * len(line)
    return "\n".join([*lines, last])


def _follow(fragment: str) -> tuple[list[_Open], Any] | None:
    stack: list[_Open] = []
    for event in yaml.parse(fragment, _LOADER):
        if isinstance(event, yaml.ScalarEvent) and MARK in event.value:
            return stack, event
        if isinstance(event, yaml.CollectionStartEvent):
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            mark: Any = event.start_mark
            stack.append(_Open(is_mapping, bool(event.flow_style), mark.column))
        elif isinstance(event, yaml.NodeEvent | yaml.CollectionEndEvent):
            if isinstance(event, yaml.CollectionEndEvent):
                stack.pop()
            if stack and (outer := stack[-1]).is_mapping:
                outer.key = getattr(event, "value", "?") if outer.key is None else None
                if outer.key:
                    outer.keys.append(outer.key)
            elif stack:
                outer.items += 1
    return None


def _cursor(
    text: str, offset: int, begin: int, path: KeyPath, stack: list[_Open], event: Any
) -> Cursor:
    for outer in stack:
        if not outer.is_mapping or outer.key is not None:
            path = (*path, name_in(outer.key or ITEM, path))
    inner = stack[-1] if stack else _Open(False, False, -1)
    start = min(offset, begin + event.start_mark.index)
    rest = text[offset:].partition("\n")[0]
    has_colon = bool(re.match(r"[\w ]*:( |$)", rest)) and not event.style
    is_key = inner.is_mapping and inner.key is None
    lead = text[text.rfind("\n", 0, start) + 1 : start]
    before = event.value.partition(MARK)[0]
    is_first = not lead.strip(" -") and not event.style and "\n" not in text[start:offset]
    may_be_key = is_first and not is_key and not inner.in_brackets
    siblings = [*inner.keys] if is_key else []
    if not inner.in_brackets and (is_key or may_be_key):
        siblings += _keys_below(text, offset + len(rest), len(lead))
        if not lead:
            siblings += _keys_below(text[:start], -1, 0)
    end = _end(text, offset, event.style, inner, before)
    after = text[offset:end] if event.style else COMMENT.sub("", text[offset:end])
    after = after.removesuffix(event.style) if event.style in ("'", '"') else after
    closers = "".join("}" if one.is_mapping else "]" for one in stack[::-1] if one.in_brackets)
    return Cursor(
        path,
        is_key or (may_be_key and has_colon),
        may_be_key,
        has_colon,
        inner.in_brackets,
        siblings,
        inner.items,
        before.replace("\n", " "),
        after.replace("\n", " "),
        start,
        end,
        closers,
    )


def _keys_below(text: str, line_end: int, column: int) -> list[str]:
    keys = []
    for line in text[line_end + 1 :].split("\n"):
        if COMMENT.sub("", line).strip() and indentation(line) < column:
            break
        if indentation(line) == column and (key := _KEY.match(line)) and len(key[1]) == column:
            keys.append(key[2])
    return keys


def _end(text: str, offset: int, style: str | None, inner: _Open, before: str) -> int:
    """Where the scalar ends."""
    rest, *lines = text[offset:].split("\n")
    if style in ("'", '"'):
        return offset + (rest.find(style) + 1 or len(rest))
    if inner.in_brackets:
        depth = before.count("(") - before.count(")")
        for place, char in enumerate(rest):
            depth += {"(": 1, ")": -1}.get(char, 0)
            if char in "]}" or (char == "," and depth <= 0):
                return offset + place
        return offset + len(rest)
    end = offset + len(rest)
    for line in lines:
        if indentation(line) <= inner.column or (not style and _KEY.match(line)):
            break
        if not style and line.lstrip().startswith("- ") and not before.strip():
            break
        end += len(line) + 1
    return end


def with_scalar(text: str, cursor: Cursor, scalar: str) -> str | None:
    """The file with this in place of the cursor's scalar, less a few lines that are not YAML."""
    head, tail = text[: cursor.start], text[cursor.end :].removesuffix("\n") + "\n"
    quoted = "'" + scalar.replace("'", "''") + "'"
    if cursor.is_key and not cursor.has_colon:
        quoted += ": x"
    rest, _, below = tail.partition("\n")
    endings = [cursor.closers[cut:] for cut in range(len(cursor.closers), -1, -1)]
    attempts = [f"{head}{quoted}{rest}{ending}\n{below}" for ending in endings]
    for _ in range(_MOST_REPAIRS + 1):
        lines = []
        for attempt in attempts:
            lines.append(_faulty_line(attempt))
            if lines[-1] is None:
                return attempt if MARK in attempt else None
        attempts = [_without_line(*pair) for pair in zip(attempts, lines, strict=True)]
    return None


def _faulty_line(text: str) -> int | None:
    try:
        for _ in yaml.parse(text, _LOADER):
            pass
    except yaml.MarkedYAMLError as error:
        began_earlier = re.search("flow|quoted|simple key", error.context or "")
        mark = error.context_mark if began_earlier else error.problem_mark
        return mark.line if mark else 0
    except (yaml.YAMLError, ValueError):
        return 0
    return None


def _without_line(text: str, number: int | None) -> str:
    return "\n".join("" if at == number else line for at, line in enumerate(text.split("\n")))
