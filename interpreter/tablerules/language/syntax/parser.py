"""Turns the text of an expression into a syntax tree."""

import marshal
import sys
import unicodedata
from functools import cache, lru_cache
from hashlib import sha256
from operator import itemgetter
from typing import Any

import lark
from lark import Lark, Token, Tree, UnexpectedInput
from lark.grammar import Rule
from lark.lexer import TerminalDef

from tablerules.diagnostics.frozen import frozen
from tablerules.diagnostics.limits import EXPRESSION_DEPTH
from tablerules.language.syntax.syntax_errors import ParseError, explain, odd_character
from tablerules.source.bundled import DATA
from tablerules.system import cache as disk_cache

STARTS = ["expression", "effect", "choice", "signature", "event", "column_type"]
_TEXTS_KEPT = 20_000  # A ruleset is checked many times over, so all of a large one must fit.


@frozen
class Syntax:
    """A rule of the grammar, or a word. A part that was left out has the kind "absent"."""

    kind: str
    start: int
    end: int
    parts: tuple["Syntax", ...] = ()
    text: str = ""

    def __bool__(self) -> bool:
        return self.kind != "absent"


def _grammar() -> str:
    return (DATA / "grammar" / "expressions.lark").read_text(encoding="utf-8")


def build_parser(**options: Any) -> Lark:
    return Lark(_grammar(), parser="lalr", start=STARTS, propagate_positions=True, **options)


@cache
def expression_parser() -> Lark:
    """Return the parser, from the cache if it is there: building it takes longer than a load.

    Lark's own cache would use a damaged table, and it unpickles. This keeps the same plain data.
    """
    made_of = repr((_grammar(), STARTS, lark.__version__, sys.version_info[:2]))
    key = f"parser {sha256(made_of.encode()).hexdigest()}"
    if kept := disk_cache.fetch(key):
        return _with_short_cuts(Lark.load(marshal.loads(kept)))
    parser = build_parser()
    data, memo = parser.memo_serialize([TerminalDef, Rule])
    disk_cache.keep(key, marshal.dumps({"data": data, "memo": memo}))
    return _with_short_cuts(parser)


def _with_short_cuts(parser: Lark) -> Lark:
    """Most steps only hand one part up a level of precedence, and Lark would locate it anew."""
    for rule in parser.rules:
        first, *more = rule.expansion
        if rule.options.expand1 and not (rule.alias or more or first.is_term):
            parser._callbacks[rule] = itemgetter(0)  # noqa: SLF001
    return parser


@lru_cache(maxsize=_TEXTS_KEPT)
def parse(text: str, start: str, offset: int = 0) -> Syntax:
    """Raises ParseError. `offset` is where the text stands within its scalar."""
    try:
        return _convert(expression_parser().parse(text, start=start), offset, 0)
    except UnexpectedInput as error:
        misread = explain(error, text, start, _parses)
        misread.start += offset
        misread.end += offset
        raise misread from None


def _parses(text: str, start: str) -> bool:
    try:
        expression_parser().parse(text, start=start)
    except UnexpectedInput:
        return False
    return True


def _convert(node: Tree[Token] | Token | None, offset: int, depth: int) -> Syntax:
    if node is None:
        return Syntax("absent", 0, 0)
    if isinstance(node, Token):
        assert node.start_pos is not None and node.end_pos is not None
        return Syntax("word", node.start_pos + offset, node.end_pos + offset, (), str(node))
    if node.data in ("name", "number", "quoted", "phrase"):
        word = _convert(node.children[0], offset, depth)
        if node.data == "name":
            _check_letters(word)
        text = word.text[1:-1] if node.data == "quoted" else " ".join(word.text.split())
        return Syntax(str(node.data), word.start, word.end, (), text)
    start, end = node.meta.start_pos + offset, node.meta.end_pos + offset
    if depth >= EXPRESSION_DEPTH:
        message = f"this expression is nested more than {EXPRESSION_DEPTH} deep"
        raise ParseError(start, end, message, "give some of its parts names under `functions`")
    parts = tuple(_convert(child, offset, depth + 1) for child in node.children)
    if node.data == "member" and "name" not in (parts[0].kind, parts[1].kind):
        hint = "numbers are whole numbers" if parts[0].kind == "number" else "expected a name"
        raise ParseError(parts[1].start, end, f'"{parts[1].text}" is not expected here', hint)
    return Syntax(str(node.data), start, end, parts)


def _check_letters(word: Syntax) -> None:
    for place, char in enumerate(word.text):
        letter = (f"_{char}" if place else char).isidentifier()
        if not letter or unicodedata.category(char) == "Cf":
            raise odd_character(char, word.start + place)
