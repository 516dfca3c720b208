"""Says in an author's words why a text does not parse."""

import re
import unicodedata
from collections.abc import Callable

from lark import UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from tablerules.diagnostics.hints import (
    Hint,
    Replace,
    ReplaceText,
    StraightenQuotes,
    WriteOperator,
    did_you_mean,
)
from tablerules.diagnostics.wording import closest, joined
from tablerules.language.syntax import common_mistakes
from tablerules.source.yaml.misreadings import STRAIGHT_QUOTES

VERBS = (
    *("announce", "end", "extra", "give", "let", "move", "pick", "reverse", "say", "show"),
    *("shuffle", "skip", "swap", "turn", "choose", "roll", "tell", "create", "destroy"),
)
_PHRASES = ("extra turn", "reverse direction", "end turn", "end game", "give turn to")
_KEYWORDS = {
    **{f"_{word.upper()}": word for word in ["to", "with", "from", "else", "of", "in", "is"]},
    **{f"_{word.upper()}": word for word in ["and", "or", "not", "if", "for", "where", "by"]},
    **{f"_{word.upper()}": word for word in ["then", "per", "none", "formula", "otherwise"]},
}
_WANTED = {
    "RPAR": 'a closing ")"',
    "RSQB": 'a closing "]"',
    "FACING": '"face up" or "face down"',
    "TURNING": '"clockwise", "counterclockwise" or "upright"',
    "CROSSING": '"enters" or "leaves"',
    **{f"_{word.upper()}": f'"{word}"' for word in ["to", "with", "from", "else", "none"]},
}
_TWO_WORDS = ("bottom of", "any of", "list of", "zone of", "face up", "face down", *_PHRASES)
_SIGNS = {"−": "-", "–": "-", "—": "-", "≥": ">=", "≤": "<=", "≠": "!=", "×": "*"}
_INSTEAD = {
    "!": Hint("write `not`", WriteOperator("not")),
    "&": Hint("write `and`", WriteOperator("and")),
    "|": Hint("write `or`", WriteOperator("or")),
    "^": "write power(2, n)",
    "?": "write `a if condition else b`",
    ";": "give each effect a line of its own that starts with a dash",
    "\t": Hint("write spaces instead", Replace(" ")),
    "\u00a0": Hint("write an ordinary space instead", Replace(" ")),
    **dict.fromkeys(STRAIGHT_QUOTES, Hint("write a straight quote instead", StraightenQuotes())),
    **{sign: Hint(f"write {typed}", Replace(typed)) for sign, typed in _SIGNS.items()},
    "$": Hint("`$` is for sentences; write the name alone", Replace("")),
}
_SPLITS_TRIED = 20
_CUT_SHORT = 'in YAML, " #" starts a comment, and within [...] or {...} a comma ends the text'


class ParseError(Exception):
    def __init__(self, start: int, end: int, message: str, hint: str | None = None) -> None:
        self.start, self.end, self.message, self.hint = start, end, message, hint


def odd_character(char: str, place: int) -> ParseError:
    names = {"\t": "tab", "\u00a0": "non-breaking space"} | dict.fromkeys("“”„‘’‚", "curly quote")
    name = names.get(char) or unicodedata.name(char, "control character").lower()
    shown = f'"{char}"' if char.isascii() and char.isprintable() else f"a {name}"
    return ParseError(place, place + 1, f"{shown} has no meaning here", _INSTEAD.get(char))


def explain(
    error: UnexpectedInput, text: str, start: str, parses: Callable[[str, str], bool]
) -> ParseError:
    if not text.strip():
        return ParseError(0, 0, "something is missing here")
    if start == "effect" and (hint := common_mistakes.for_step(text)):
        return ParseError(0, len(text), "this is no effect", hint)
    if isinstance(error, UnexpectedCharacters):
        place = error.pos_in_stream or 0
        if text[place] in "'\"":
            return ParseError(place, len(text), "this quote is never closed", _CUT_SHORT)
        return _misspelt_say(text, start) or odd_character(text[place], place)
    assert isinstance(error, UnexpectedToken)
    accepts = error.accepts or set()
    if error.token.type == "$END":
        end = len(text.rstrip())
        hint = (
            _CUT_SHORT
            if text.count("(") > text.count(")")
            else common_mistakes.for_text(text, start)
        )
        message = f"this ends too early: expected {_wanted(accepts)}"
        return _misspelt_keyword(text, start, end, parses) or ParseError(
            end, end + 1, message, hint
        )
    place = error.token.start_pos or 0
    word = str(error.token).split()[0]
    if not word.isascii() and not word.isidentifier():
        odd = next((char for char in word if not f"_{char}".isidentifier()), word[0])
        return odd_character(odd, place + word.index(odd))
    found = _misspelt_say(text, start) or _misspelt_keyword(text, start, place, parses)
    if not found and not common_mistakes.is_arithmetic(text):
        found = _two_effects(text, start, place, parses)
    message = f'"{word}" is not expected here'
    advice = common_mistakes.for_text(text, start) or _advice(text, place, accepts)
    return found or ParseError(place, place + len(word), message, advice)


def _wanted(accepts: set[str]) -> str:
    if "NAME" in accepts:
        return "a value" if "MINUS" in accepts else "a name"
    if accepts == {"_IN"}:
        return '"in"'
    wanted = [words for terminal, words in _WANTED.items() if terminal in accepts]
    return joined(wanted, "or") or ('"="' if "ASSIGN" in accepts else "an operator")


def _advice(text: str, place: int, accepts: set[str]) -> str:
    if (sign := text[place : place + 2]) in ("=<", "=>") and "COMPARE" in accepts:
        return Hint(f"write {sign[::-1]}", ReplaceText(sign, sign[::-1]))
    if text[place] == "=" and "COMPARE" in accepts:
        return Hint("to compare two values, write ==", Replace("==", only_for="="))
    if text[place : place + 2] == "==" and "ASSIGN" in accepts:
        return Hint("to set a value, write a single =", Replace("="))
    if text[place] in "<>=" and "_AND" in accepts:
        return "compare two values at a time, and join the comparisons with `and`"
    if "$END" in accepts:
        return "expected the end, or an operator such as + or `and`"
    return f"expected {_wanted(accepts)}"


def _misspelt_say(text: str, start: str) -> ParseError | None:
    word = text.partition(" ")[0]
    if start != "effect" or word in VERBS or closest(word, VERBS) != "say":
        return None
    return ParseError(0, len(word), f'"{word}" is not expected here', did_you_mean(word, "say"))


def _misspelt_keyword(
    text: str, start: str, place: int, parses: Callable[[str, str], bool]
) -> ParseError | None:
    """A misspelt keyword at the start or just before the error, whose correction mends the text."""
    words = [word for word in re.finditer(r"\w+", text) if word.start() <= place]
    keywords = {*_KEYWORDS.values(), *VERBS, "enters", "leaves"}
    keywords |= {word for words in _TWO_WORDS for word in words.split()}
    following = re.compile(r"\w+").search(text, words[-1].end()) if words else None
    for word in [*words[:-4:-1], *filter(None, [following]), *words[:1]]:
        untried = sorted(keywords) if word[0] not in keywords else []
        while match := closest(word[0], untried):
            untried.remove(match)
            mended = text[: word.start()] + match + text[word.end() :]
            if parses(mended, start):
                message = f'"{word[0]}" is not expected here'
                return ParseError(word.start(), word.end(), message, did_you_mean(word[0], match))
    return None


def _two_effects(
    text: str, start: str, place: int, parses: Callable[[str, str], bool]
) -> ParseError | None:
    """Two effects that YAML has joined into one text."""
    if start != "effect":
        return None
    splits = [gap.end() for gap in re.finditer(r"\s+", text) if gap.end() <= place]
    for split in splits[: -_SPLITS_TRIED - 1 : -1]:
        second = text[split:].removeprefix("- ")
        lone_name = f"_{second}".isidentifier() and second == text[split:]
        if parses(text[:split], start) and not lone_name and _starts_effect(second, parses):
            hint = "start each effect with a dash, indented like the one before"
            return ParseError(split, len(text), "a second effect begins here", hint)
    return None


def _starts_effect(text: str, parses: Callable[[str, str], bool]) -> bool:
    return text.partition(" ")[0] in VERBS or parses(text, "effect")
