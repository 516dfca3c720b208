"""Chooses the parser that turns a file into PyYAML's events.

PyYAML's Python parser says what is legal. Its C parser is ten times as quick, but may be missing,
and reads some rare things differently. So it gets only text without those, and whatever it refuses
is read again by the Python one, whose words the messages build on.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import yaml

from tablerules.diagnostics.limits import YAML_DEPTH, YAML_NODES

_UNUSUAL_CHARACTERS = "\t\r\x85\u2028\u2029\ufeff"
_UNUSUAL_LINE_STARTS = ("%", "---", "...")
_COMMENT_IN_HEADER = re.compile(r"[|>][-+0-9]*#")


class Bounds(NamedTuple):
    nodes: int = YAML_NODES
    depth: int = YAML_DEPTH


OF_A_FILE = Bounds()


class Events:
    """Raises what PyYAML raises."""

    def __init__(self, text: str, bounds: Bounds = OF_A_FILE) -> None:
        self._parser: Any = None
        self.next: Callable[[], Any]
        if events := quick_events(text, bounds):
            self.next = iter(events).__next__
        else:
            self._parser = yaml.BaseLoader(text)
            self.next = self._parse_next

    def _parse_next(self) -> Any:
        try:
            return self._parser.get_event()
        except (ValueError, OverflowError):
            # PyYAML lets these out of an escape or a directive with an impossible number.
            raise yaml.MarkedYAMLError(None, None, "escape", self._parser.get_mark()) from None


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
