"""Says in an author's words why PyYAML could not go on.

PyYAML names the token that it did not expect, which is often a line after the slip. So each
explanation looks at the text around that token, and the first that fits is given.
"""

import re
from typing import NamedTuple

import yaml

from tablerules.diagnostics.catalogue import NEEDS_QUOTES, ODD_CHARACTER, YAML_SYNTAX, YAML_TAG
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.hints import (
    Hint,
    ReplaceText,
)
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.source.yaml.misreadings import CURLY_QUOTES, indentation, odd_character, quoting

_TAB_INDENT = re.compile(r"^ *(\t)[ \t]*[^\s#]", re.MULTILINE)
_LEAD = re.compile(r" *(?:- +)*(?P<key>[^\s'\"{\[#:][^:#]*: +)?")
_TIGHT_COLON = re.compile(r"[ -]*+[\w ()]++(:)\S")
_CURLY_START = re.compile(rf"(?:^|[:,\[{{-]) *([{CURLY_QUOTES}])")
_FALSE_DASHES = "–—−•"
_ALIGN = "lines that belong together start in the same column"


class _YamlLine(NamedTuple):
    """A line, divided into its dashes and key, and the value after them."""

    file: SourceFile
    number: int

    @property
    def text(self) -> str:
        return self.file.lines[self.number - 1]

    @property
    def start(self) -> int:
        return self.file.line_starts[self.number - 1]

    @property
    def indent(self) -> int:
        return indentation(self.text)

    @property
    def content(self) -> Span:
        return Span(self.file, self.start + self.indent, self.start + len(self.text))

    @property
    def value(self) -> Span:
        lead = _LEAD.match(self.text)
        start = lead.end() if lead else 0
        return Span(self.file, self.start + start, self.start + max(start, len(self.text.rstrip())))

    def previous(self) -> "_YamlLine":
        """The nearest line above that is more than a comment, or else this one."""
        for number in range(self.number - 1, 0, -1):
            if self.file.lines[number - 1].strip()[:1] not in ("", "#"):
                return _YamlLine(self.file, number)
        return self


class _ParserStop(NamedTuple):
    """Where PyYAML stopped, and where the thing that it was reading began."""

    problem: str
    context: str
    at: Span
    began: Span

    @property
    def line(self) -> _YamlLine:
        return _YamlLine(self.at.file, self.at.line)

    @property
    def first_line(self) -> _YamlLine:
        return _YamlLine(self.at.file, self.began.line)


def explain(error: yaml.YAMLError, file: SourceFile) -> list[Diagnostic]:
    if not isinstance(error, yaml.MarkedYAMLError):
        return [odd_character(file, getattr(error, "position", 0))]
    index = error.problem_mark.index if error.problem_mark else 0
    began = error.context_mark.index if error.context_mark else index
    stop = _ParserStop(error.problem or "", error.context or "", _at(file, index), _at(file, began))
    if stop.at.text == "\t":
        tabs = {index, *(match.start(1) for match in _TAB_INDENT.finditer(file.text))}
        return [odd_character(file, tab) for tab in sorted(tabs)]
    explanations = (_look_alike, _in_quotes, _value_start, _in_brackets, _colon, _missing_colon)
    return [next(filter(None, (way(stop) for way in explanations)), None) or _layout(stop)]


def _at(file: SourceFile, index: int) -> Span:
    index = min(index, len(file.text))
    return Span(file, index, min(index + 1, len(file.text)))


def _look_alike(stop: _ParserStop) -> Diagnostic | None:
    line = stop.first_line if "simple key" in stop.context else stop.line
    if curly := _CURLY_START.search(line.text):
        return odd_character(line.file, line.start + curly.start(1))
    for suspect in (line, line.previous()):
        dash = _at(line.file, suspect.content.start)
        if dash.text and dash.text in _FALSE_DASHES:
            message = f'"{dash.text}" is not the plain dash that starts an item of a list'
            return ODD_CHARACTER.at(dash, message, "type - in its place")
    return None


def _in_quotes(stop: _ParserStop) -> Diagnostic | None:
    if "escape" in stop.problem:
        message = "inside double quotes a backslash starts a code, and this is not a known one"
        return YAML_SYNTAX.at(stop.at, message, "use single quotes around the text")
    if "quoted scalar" in stop.context:
        return YAML_SYNTAX.at(stop.began, "this quote is never closed")
    # An open quote runs on to the next one, and the trouble shows only there.
    line = stop.line
    if stop.at.start > line.start and line.file.text[stop.at.start - 1] in "'\"":
        quote = line.file.text[stop.at.start - 1]
        opening = line.file.text.rfind(quote, 0, stop.at.start - 1)
        if 0 <= opening < line.start:
            span = _at(line.file, opening)
            if _YamlLine(line.file, span.line).value.start == opening:
                return YAML_SYNTAX.at(span, "this quote is never closed")
    return None


def _value_start(stop: _ParserStop) -> Diagnostic | None:
    value = stop.line.value
    if not value.start <= stop.at.start <= value.end or not value.text:
        return None
    first = value.text[0]
    in_flow = "flow" in stop.context and stop.began.start >= value.start
    if first == "!":
        message = "a value cannot start with `!`, which YAML takes for a tag"
        return YAML_TAG.at(value, message, "to negate a condition, write `not`")
    if first in "{[" and (in_flow or "block" not in stop.context or "flow" in stop.context):
        return None
    if first in "'\"":
        message = "a value that starts with a quote ends at the next one, but this one goes on"
        return NEEDS_QUOTES.at(value, message, quoting(value.text))
    if first in "{[":
        message = f"a value that starts with `{first}` must end where its bracket closes"
        if filled := re.match(r"\{([\w.]+)\}", value.text):
            new = f"${filled[1]}"
            hint: str = Hint(f"to fill in a value, write {new}", ReplaceText(filled[0], new))
        elif value.text.count(first) < value.text.count("}" if first == "{" else "]"):
            hint = "there is one closing bracket too many"
        else:
            hint = quoting(value.text)
        return NEEDS_QUOTES.at(value, message, hint)
    if first == "-" and "sequence entries" in stop.problem:
        message = "a list cannot start on the same line as its key"
        return YAML_SYNTAX.at(stop.at, message, "put the dash on the next line")
    if value.text.startswith("```"):
        message = "this line marks a code block in a page or a chat, and is not part of the ruleset"
        return YAML_SYNTAX.at(value, message, "delete it, and the one at the end")
    if first in "@`%*&|>,?" and "flow" not in stop.context:
        message = f"YAML gives `{first}` at the start of a value a meaning of its own"
        return NEEDS_QUOTES.at(value, message, quoting(value.text))
    return None


def _in_brackets(stop: _ParserStop) -> Diagnostic | None:
    if "flow" not in stop.context:
        return None
    before = stop.at.file.text[max(0, stop.at.start - 1) : stop.at.start]
    if stop.at.text in ("[", "{", "?") and (before.strip() or stop.at.text == "?"):
        message = f"inside `{{...}}` or `[...]`, a value with `{stop.at.text}` needs quotes"
        hint = "put the value in quotes, or write each key on a line of its own without the braces"
        return NEEDS_QUOTES.at(stop.at, message, hint)
    if "flow node" in stop.context and stop.at.text == ",":
        return YAML_SYNTAX.at(stop.at, "there is nothing before this comma")
    if stop.began.text not in ("[", "{"):
        return YAML_SYNTAX.at(stop.at, "a bracket before this place is never closed")
    if comment := re.search(" (#)[^ ]", stop.first_line.text):
        span = _at(stop.at.file, stop.first_line.start + comment.start(1))
        message = "`#` starts a comment, so the rest of this line is left out"
        return NEEDS_QUOTES.at(span, message, "put the value that holds it in quotes")
    closer = "]" if stop.began.text == "[" else "}"
    ahead = re.compile(r"[][{}]").search(stop.at.file.text, stop.at.start)
    if not ahead or ahead[0] != closer:
        message = f"this `{stop.began.text}` is never closed with `{closer}`"
        return YAML_SYNTAX.at(stop.began, message)
    message = "a comma is missing before this, or the value here needs quotes"
    return YAML_SYNTAX.at(stop.at, message)


def _colon(stop: _ParserStop) -> Diagnostic | None:
    if "mapping values" not in stop.problem:
        return None
    line, above = stop.line, stop.line.previous()
    if stop.at.start >= line.value.start:
        message = "a colon followed by a space starts a value in YAML, and this line has two"
        other = "if it is a key, start a new line for it"
        return NEEDS_QUOTES.at(stop.at, message, quoting(line.value.text), other)
    if above.indent >= line.indent and (missing := _no_colon(above)):
        return missing
    if ": " not in above.text and not above.text.lstrip().startswith("- "):
        return _no_colon(above)
    return YAML_SYNTAX.at(
        line.content,
        f"this line is indented so far that it continues the value on line {above.number}",
        f"if it is a key, move it left, or end line {above.number} with a colon",
        "if it is more text, put the whole text in quotes, because of its colon",
    )


def _missing_colon(stop: _ParserStop) -> Diagnostic | None:
    return _no_colon(stop.first_line) if "simple key" in stop.context else None


def _no_colon(line: _YamlLine) -> Diagnostic | None:
    if re.search(":( |$)", line.text):
        return None
    if tight := _TIGHT_COLON.match(line.text):
        span = _at(line.file, line.start + tight.start(1))
        return YAML_SYNTAX.at(span, "a colon needs a space after it")
    if re.match(r"-\S", line.content.text):
        return YAML_SYNTAX.at(line.content, "a dash needs a space after it")
    return YAML_SYNTAX.at(
        line.content,
        "this line is neither a key with a colon nor an item with a dash",
        "if it continues the line above, indent it further",
    )


def _layout(stop: _ParserStop) -> Diagnostic:
    if "block" not in stop.context or stop.at.start != stop.line.content.start:
        return YAML_SYNTAX.at(stop.at, "YAML cannot be read from here on", _ALIGN)
    if stop.at.column == stop.began.column:
        message = "items with a dash and keys without one cannot stand in the same column"
        return YAML_SYNTAX.at(stop.line.content, message, "add a dash, or indent the line")
    message = "this line's indentation fits none of the lines above it"
    return YAML_SYNTAX.at(stop.line.content, message, _ALIGN)
