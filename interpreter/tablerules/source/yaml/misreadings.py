"""Finds text that is legal YAML, but that YAML reads otherwise than its author meant.

Each slip is reported once and then mended, so that the rest of the file can be checked.
"""

import re
import unicodedata

from tablerules.diagnostics.catalogue import (
    CUT_TEXT,
    MISSING_VALUE,
    NEEDS_QUOTES,
    ODD_CHARACTER,
    SPLIT_AT_COMMA,
    WRONG_SHAPE,
    YAML_SYNTAX,
    YAML_TAG,
)
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.hints import (
    Hint,
    Replace,
    ReplaceText,
    StraightenQuotes,
)
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.source.tree import Broken, Node, Scalar, boolean, is_blank, standing_for
from tablerules.source.yaml.offsets import Offsets

CURLY_QUOTES = "“”„‟‘’‚‛«»"
STRAIGHT_QUOTES = dict.fromkeys("“”„", '"') | dict.fromkeys("‘’‚", "'")
COMMENT = re.compile(r"(?<!\S)#.*")
_SPACES = "\u00a0\u2000-\u200a\u202f\u205f\u3000"
_ODD_SPACE = re.compile(f"[{_SPACES}]")
_LINE_START = re.compile(f"[ {_SPACES}-]*(?:[^:#'\"]*:[ {_SPACES}]+)?")
_AFTER_FLOW_MARK = re.compile(f"(?<=[:,{{\\[])[ {_SPACES}]+")
_ODD_IN_KEY = re.compile(f"[{_SPACES}\u00ad\u200b\u2060\ufeff]|^[{CURLY_QUOTES}]")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_TIGHT_COMMENT = re.compile(r" +(#[^\s#]\S*)")
_PROSE_KEYS = ("text", "name", "reason", "label", "rule", "because", "sentence")


def indentation(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _character_name(char: str) -> str:
    if char == "\t":
        return "a tab"
    if char in CURLY_QUOTES:
        return f"a curly quote ({char})"
    if char in "\u00a0\u202f":
        return "a non-breaking space"
    name = unicodedata.name(char, "control character").lower()
    return f"the character U+{ord(char):04X} ({name})"


def odd_character(file: SourceFile, index: int) -> Diagnostic:
    char = file.text[index]
    if char in CURLY_QUOTES:
        edits = [StraightenQuotes()] if char in STRAIGHT_QUOTES else []
        hint = Hint("use straight quotes: ' or \"", *edits)
    elif char.isspace():
        hint = Hint("use ordinary spaces", Replace(" "))
    else:
        hint = Hint("delete it", Replace(""))
    message = f"{_character_name(char)} cannot stand here"
    return ODD_CHARACTER.at(Span(file, index, index + 1), message, hint)


def with_ordinary_spaces(file: SourceFile, found: list[Diagnostic]) -> str:
    """The file's text, with look-alike spaces replaced wherever YAML needs a real one."""
    if not _ODD_SPACE.search(file.text):
        return file.text
    chars = list(file.text)
    for start, line in zip(file.line_starts, file.lines, strict=True):
        places = [index for index in _structure(line) if _ODD_SPACE.match(line[index])]
        for index in places:
            chars[start + index] = " "
        if places:
            found.append(odd_character(file, start + places[0]))
    return "".join(chars)


def _structure(line: str) -> list[int]:
    """The places in a line that belong to its layout and not to a value."""
    lead = _LINE_START.match(line)
    end = lead.end() if lead else 0
    places = list(range(end))
    if line.startswith(("{", "["), end) or "{" in line[:end]:
        unquoted = re.split("['\"#]", line, maxsplit=1)[0]
        for match in _AFTER_FLOW_MARK.finditer(unquoted, end):
            places += range(*match.span())
    return places


def clean_key(key: Node, found: list[Diagnostic]) -> Scalar | None:
    """The key as it was meant, or None if it is of no use."""
    if not isinstance(key, Scalar) or not key.text:
        if not isinstance(key, Broken):
            message = "only a name can stand before a colon"
            found.append(YAML_SYNTAX.at(key.span, message, quoting(key.span.text)))
        return None
    odd = _ODD_IN_KEY.search(key.text) if _is_plain(key) else None
    if not odd:
        return key
    found.append(odd_character(key.span.file, key.locate(*odd.span()).start))
    text = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", key.text)).strip(CURLY_QUOTES + " ")
    return standing_for(key.span, text)


def quoting(text: str) -> str:
    """A hint that shows the text in quotes."""
    if len(text) > 80 or "\n" in text or not text:
        return "put the whole text in quotes"
    in_quotes = f'"{text}"'
    if '"' in text or "\\" in text:
        in_quotes = "'" + text.replace("'", "''") + "'"
    return Hint(f"put it in quotes: {in_quotes}", ReplaceText(text, in_quotes))


def _is_plain(node: Node) -> bool:
    first = node.span.file.text[node.span.start : node.span.start + 1]
    return isinstance(node, Scalar) and first not in "'\"|>"


def uncut(value: Node, key: str, found: list[Diagnostic]) -> Node:
    """Reports a value that `#` cut short. A real comment has a space after its `#`."""
    file = value.span.file
    comment = _TIGHT_COMMENT.match(file.text, value.span.end)
    if not comment or not (is_blank(value) or _is_plain(value)):
        return value
    span = Span(file, *comment.span(1))
    otherwise = "if it is a comment, put a space after the `#`"
    if is_blank(value):
        message = "`#` starts a comment, so there is no value here"
        found.append(NEEDS_QUOTES.at(span, message, quoting(comment[1]), otherwise))
        return Broken(span)
    text = value.word()
    is_prose = key in _PROSE_KEYS or text.startswith("say ")
    # Inside an open quote the expression parser has more to say.
    is_numbered = comment[1][1] in "0123456789$" and not re.search("['\"]", text)
    if is_prose or (is_numbered and not is_setting(text)):
        message = "`#` starts a comment, so the rest of this line is left out"
        found.append(CUT_TEXT.at(span, message, "put the whole text in quotes", otherwise))
    return value


def is_setting(text: str) -> bool:
    """Says whether it is a number or a truth value, of which no comment or anchor can be a part."""
    return text.lstrip("-").isdecimal() or boolean(text) is not None


def tag(span: Span) -> Diagnostic:
    start = max(span.start, span.file.text.find("!", span.start, span.end))
    return YAML_TAG.at(
        Span(span.file, start, start + 1),
        "a value cannot start with `!`, which YAML takes for a tag and drops",
        "to negate a condition, write `not`; to start a text with `!`, put it in quotes",
    )


def unused_anchor(span: Span) -> Diagnostic:
    message = f'YAML takes "{span.text}" for an anchor and leaves it out of the value'
    if_text = "if it is part of the text, put all of it in quotes"
    return CUT_TEXT.at(span, message, if_text, "if it is an anchor, remove it, as no alias uses it")


def bad_alias(span: Span, *, is_open: bool) -> Diagnostic:
    if is_open:
        return YAML_SYNTAX.at(span, f'"{span.text}" stands inside the part that it repeats')
    message = f'`*` repeats an earlier part, but none is marked "&{span.text[1:]}"'
    return NEEDS_QUOTES.at(span, message, "if this is text, put it in quotes")


def braces_for_filling_in(span: Span, pairs: list[tuple[Node, Node]]) -> Diagnostic | None:
    """Reports braces around words without any colon, as in `{colour}` or `{a, b}`."""
    if not pairs or not all(_lacks_colon(*pair) and ":" not in pair[0].word() for pair in pairs):
        return None
    name = pairs[0][0].word()
    if len(pairs) > 1:
        hint = "a list is written in square brackets"
    elif name:
        filled = f"${name}" if name.isidentifier() else f"$({name})"
        hint = Hint(f"to fill in a value, write {filled}", Replace(filled))
    else:
        hint = "to fill in a value, write $name"
    return WRONG_SHAPE.at(span, "braces hold keys and values, as in {key: value}", hint)


def _lacks_colon(key: Node, value: Node) -> bool:
    return is_blank(value) and not key.span.file.text.endswith(":", 0, value.span.start)


def _open_brackets(node: Node) -> int:
    return node.word().count("(") - node.word().count(")") if _is_plain(node) else 0


def _rejoined(first: Node, last: Node, found: list[Diagnostic]) -> Node:
    span = Span(first.span.file, first.span.start, max(first.span.end, last.span.end))
    text = " ".join(span.text.split())
    message = f'inside `{{...}}` or `[...]`, a comma splits "{text}" into pieces'
    found.append(SPLIT_AT_COMMA.at(span, message, quoting(text)))
    return Scalar(span, text, Offsets(span, text, ""))


def _closings(pieces: list[Node]) -> dict[int, int]:
    """Pairs each piece that leaves a bracket open with the later piece that closes it."""
    closings = {}
    start = depth = 0
    for index, piece in enumerate(pieces):
        if not depth:
            start = index
        depth = max(0, depth + _open_brackets(piece))
        if not depth and start < index:
            closings[start] = index
    return closings


def rejoined_items(items: list[Node], found: list[Diagnostic]) -> list[Node]:
    """Puts `[max(a, b)]` together again."""
    closings = _closings(items)
    joined: list[Node] = []
    index = 0
    while index < len(items):
        last = closings.get(index, index)
        joined.append(_rejoined(items[index], items[last], found) if last > index else items[index])
        index = last + 1
    return joined


def rejoined_pairs(
    pairs: list[tuple[Node, Node]], found: list[Diagnostic]
) -> list[tuple[Node, Node]]:
    """Puts `{k: max(a, b)}` and `{f(a, b): v}` together again, and drops other strays."""
    pieces = [piece for pair in pairs for piece in pair]
    closings = _closings(pieces)
    kept: list[tuple[Node, Node]] = []
    index = 0
    while index < len(pieces):
        key = pieces[index]
        last = closings.get(index, index)
        if last > index and last % 2 == 0:
            key, index = _rejoined(key, pieces[last], found), last
        value = pieces[index + 1]
        last = closings.get(index + 1, index + 1)
        if last > index + 1:
            value = _rejoined(value, pieces[last], found)
        if _lacks_colon(key, value):
            found.append(_stray(key, kept[-1][1] if kept else None))
        else:
            kept.append((key, value))
        index = last + 2 - last % 2
    return kept


def _stray(key: Node, before: Node | None) -> Diagnostic:
    text = key.word()
    if tight := re.fullmatch(r"([\w ]+):(.+)", text):
        spaced = f"{tight[1]}: {tight[2]}"
        hint = Hint(f"write {spaced}", ReplaceText(text, spaced))
        return YAML_SYNTAX.at(key.span, "a colon needs a space after it", hint)
    needs_colon = "if it is a key of its own, it needs a colon and a value"
    if before is None or not _is_plain(before):
        return MISSING_VALUE.at(key.span, f'"{text}" needs a colon and a value')
    typed = key.span.file.text[before.span.start : key.span.end]
    message = f'inside `{{...}}` a comma ends a value, so "{text}" is left over'
    return SPLIT_AT_COMMA.at(key.span, message, quoting(typed), needs_colon)
