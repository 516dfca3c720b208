"""Makes an edit of each hint that says just what to write."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.span import Span


class Fix(NamedTuple):
    title: str
    span: Span
    text: str


# A hint, and what then stands in the marked place. `{}` is what stands there now.
_REPLACEMENTS = {
    r'did you mean "(.+)"(?:\?|, which it needs\?)': r"\1",
    r'write just "(.+?)".*': r"\1",
    r"put it in quotes: (.+)": r"\1",
    r"say whose, as in (me\.\S+)": r"\1",
    r"write ([<>!]=|[-*])": r"\1",
    r"write (?:an ordinary space|spaces) instead|use ordinary spaces": " ",
    r"delete it": "",
    r"for the number of its items, write count\(\.\.\.\)": "count({})",
    r"to ask whether it has any items, write not empty\(\.\.\.\)": "not empty({})",
    r"for a list of one item, write list\(\.\.\.\)": "list({})",
    r"it is an action: to ask for it, write `choose: \w+`": "choose: {}",
    r'to make a new one, write "add .+"': "add {}",
    r"to fill in a value, write (\$(?!name$).+)": r"\1",
}
# The same, where the hint fits only if this is what is marked.
_BY_MARKED = {
    (r"[\w -]+", r'write "(\w+)"'): r"\1",
    (r"\w+", r"write (count|top|first)\(\.\.\.\)"): r"\1",
    ("=", "to compare two values, write =="): "==",
    ("is", "to compare two values, write =="): "==",
    ("==", "to set a value, write a single ="): "=",
    ("if", "to keep only some items, write `where`, not `if`"): "where",
    (r"\$", r"`\$` is for sentences; write the name alone"): "",
    (r"[\w ]+:\S.*", r"write ([\w ]+: .+)"): r"\1",
    ("[“”„]", "write a straight quote instead|use straight quotes.*"): '"',
    ("[‘’‚]", "write a straight quote instead|use straight quotes.*"): "'",
}
_OPERATOR = re.compile("write `(not|and|or)`")
_CHOICES = re.compile(r"you can write (.+)")


def fixes(found: Diagnostic) -> Iterator[Fix]:
    """Yields the fixes for a diagnostic, the likeliest first."""
    span, marked = found.span, found.span.text
    for hint in found.hints:
        fitting = {
            pattern: new for (old, pattern), new in _BY_MARKED.items() if re.fullmatch(old, marked)
        }
        for pattern, template in (_REPLACEMENTS | fitting).items():
            if said := re.fullmatch(pattern, hint):
                new = template.format(marked) if "{}" in template else said.expand(template)
                if place := _place(found, hint, new):
                    yield _fix(place, new)
        if said := _OPERATOR.fullmatch(hint):
            yield _operator(span, said[1])
        if (said := _CHOICES.fullmatch(hint)) and (place := _place(found, hint, "")):
            words = re.findall('"(.+?)"', said[1]) or re.split(", | or ", said[1])
            yield from (_fix(place, word) for word in words)


def _fix(span: Span, new: str) -> Fix:
    old = span.text
    if not new.strip():
        return Fix("Write an ordinary space" if new else "Delete it", span, new)
    return Fix(f"Change {old} to {new}" if 0 < len(old) < 30 else f"Write {new}", span, new)


def _place(found: Diagnostic, hint: str, new: str) -> Span | None:
    """The place to edit, mostly what is marked, or None if the hint is about something else."""
    span, text = found.span, found.span.file.text
    start, end = span.start, span.end
    if hint.startswith("put it in quotes"):
        meant = new[1:-1].replace("''", "'") if new[0] == "'" else new[1:-1]
        start = text.find(meant, max(0, start - len(meant)), start + len(meant))
        return Span(span.file, start, start + len(meant)) if start >= 0 else None
    if hint.startswith(("did you mean", "you can write")):
        quoted = re.findall('"(.+?)"', found.message)
        # Of `drwa(n)` or a word in quotes, only the name is wrong.
        for word in quoted:
            if " " not in new or " " in word:
                inner = re.search(rf"(?<!\w){re.escape(word)}(?!\w)", span.text)
                if inner:
                    return Span(span.file, start + inner.start(), start + inner.end())
        return None if "\n" in span.text or start == end else span
    if hint.endswith("(...)") and new.isidentifier() and text[end : end + 1] != "(":
        return None
    return span


def _operator(span: Span, word: str) -> Fix:
    text = span.file.text
    end = span.end + (text[span.end : span.end + 1] == span.text and word != "not")
    before = "" if text[span.start - 1] in " (" else " "
    after = "" if text[end : end + 1] == " " else " "
    return Fix(f"Write {word}", Span(span.file, span.start, end), before + word + after)
