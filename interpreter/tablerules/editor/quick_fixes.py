"""Places the edits that a diagnostic's hints carry, and gives each a title."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.hints import (
    Replace,
    ReplaceText,
    Respell,
    StraightenQuotes,
    Wrap,
    WriteOperator,
    edits_of,
)
from tablerules.diagnostics.span import Span
from tablerules.source.yaml.misreadings import STRAIGHT_QUOTES

_CURLY = f"[{''.join(STRAIGHT_QUOTES)}]"
_QUOTED = re.compile(rf"{_CURLY}(?:.*?{_CURLY}(?!\w))?")  # An apostrophe closes nothing.


class Fix(NamedTuple):
    title: str
    span: Span
    text: str


def fixes(found: Diagnostic) -> Iterator[Fix]:
    """Yields the fixes for a diagnostic, the likeliest first."""
    span = found.span
    for edit in edits_of(found.hints):
        match edit:
            case Replace(new, only_for) if only_for in (None, span.text):
                yield _fix(span, new)
            case ReplaceText(old, new) if place := _text_at(span, old):
                yield _fix(place, new)
            case Respell(old, new) if place := _word_in(span, old):
                yield _fix(place, new)
            case Wrap(before, after):
                yield _fix(span, before + span.text + after)
            case WriteOperator(word):
                yield _operator(span, word)
            case StraightenQuotes() if quoted := _QUOTED.match(span.file.text, span.start):
                straight = quoted[0].translate(str.maketrans(STRAIGHT_QUOTES))
                yield Fix("Write straight quotes", Span(span.file, *quoted.span()), straight)


def _fix(span: Span, new: str) -> Fix:
    old = span.text
    if not new.strip():
        return Fix("Write an ordinary space" if new else "Delete it", span, new)
    return Fix(f"Change {old} to {new}" if 0 < len(old) < 30 else f"Write {new}", span, new)


def _text_at(span: Span, text: str) -> Span | None:
    start = span.file.text.find(text, max(0, span.start - len(text)), span.start + len(text))
    return Span(span.file, start, start + len(text)) if start >= 0 else None


def _word_in(span: Span, word: str) -> Span | None:
    loosely = "[ _]+".join(map(re.escape, re.split("[ _]+", word)))
    for spelling in (re.escape(word), f"(?i:{loosely})") if word else ():
        if found := re.search(rf"(?<!\w){spelling}(?!\w)", span.text):
            return Span(span.file, span.start + found.start(), span.start + found.end())
    return None


def _operator(span: Span, word: str) -> Fix:
    text = span.file.text
    end = span.end + (text[span.end : span.end + 1] == span.text and word != "not")
    before = "" if text[span.start - 1] in " (" else " "
    after = "" if text[end : end + 1] == " " else " "
    return Fix(f"Write {word}", Span(span.file, span.start, end), before + word + after)
