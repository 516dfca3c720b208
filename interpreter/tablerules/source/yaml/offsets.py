"""Finds where an offset in a scalar's text stands in the file.

Folding and indentation change only white space, so in every style the n-th visible character of
the text is the n-th visible character in the file, once the quotes or the block header are left
out and an escape counts as one.
"""

import re
from bisect import bisect_left
from functools import cached_property

from tablerules.diagnostics.span import Span

_BLANK = " \t\n"
_ESCAPED_BLANK = re.compile(r"\\([ \t\ntn]|(x|u00|U000000)(20|09|0[aA]))")
_ANY = re.compile(r"[^ \t\n]")
_CHARACTER = {
    "'": re.compile(r"''|[^ \t\n]"),
    '"': re.compile(r"\\x..|\\u....|\\U........|\\.|[^ \t\n]", re.DOTALL),
    "csv": re.compile(r'""|[^ \t\n]'),
}


class Offsets:
    """Locates parts of `text`, which `content` spells in the given style."""

    def __init__(self, content: Span, text: str, style: str) -> None:
        self._content = content
        self._text = text
        self._style = style

    @cached_property
    def _in_text(self) -> list[int]:
        return [index for index, char in enumerate(self._text) if char not in _BLANK]

    @cached_property
    def _in_file(self) -> list[tuple[int, int]]:
        content = self._content
        pattern = _CHARACTER.get(self._style, _ANY)
        found = pattern.finditer(content.file.text, content.start, content.end)
        return [match.span() for match in found if not _ESCAPED_BLANK.fullmatch(match[0])]

    def __call__(self, start: int, end: int) -> Span:
        places, file = self._in_file, self._content.file
        first = bisect_left(self._in_text, start)
        last = min(bisect_left(self._in_text, end), len(places))
        if first < last:
            return Span(file, places[first][0], places[last - 1][1])
        if first < len(places) and self._in_text[first : first + 1] == [start]:
            point = places[first][0]
        else:
            before = min(first, len(places))
            point = places[before - 1][1] if before else self._content.start
        return Span(file, point, point)
