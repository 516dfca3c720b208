"""How each score line comes about, in the terms of its own formula: `3 goshawks × 3 × 5 birds`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from tablerules.compiler.presentation import Presentation
from tablerules.diagnostics.wording import plural, spoken
from tablerules.engine.table import Table
from tablerules.knowledge.secret_reads import Unknown, if_known
from tablerules.match.narration.own_sentences import SentenceFiller
from tablerules.model.ir import terms as ir
from tablerules.model.ir.flow import CheckedScore
from tablerules.model.ir.terms import Local, Term
from tablerules.model.types import (
    FIRST_FIELD,
    NUMBER,
    CardType,
    Enum,
    FaceOf,
    ListOf,
    Type,
    certain,
)
from tablerules.model.value_words import Wording

Scope = Mapping[Local, Any]
_SUM, _PRODUCT, _ATOM = range(3)  # how tightly a text binds
_SIGNS = {"*": "×", "/": "÷", "-": "−", "%": "mod", ">=": "≥", "<=": "≤", "==": "=", "!=": "≠"}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_PREPOSITIONS = ("in", "with", "on", "of", "at", "from", "to", "for", "by", "per", "without")
_LONGEST = 120
_MOST_ITEMS = 200
_DEEPEST = 12  # calls


class _Working(NamedTuple):
    value: int
    text: str
    binds: int = _ATOM
    unit: str | None = None  # what follows the value, where the text is no more than these two

    @classmethod
    def of(cls, value: int, unit: str = "") -> "_Working":
        return cls(value, f"{value} {unit}".rstrip(), _ATOM, unit)

    def is_just(self, number: int) -> bool:
        return self.unit == "" and self.value == number

    def within(self, binds: int) -> str:
        return self.text if self.binds >= binds else f"({self.text})"


@dataclass(frozen=True)
class _Noun:
    """What is counted, as `card` and `in hand`. Only the head takes the plural."""

    head: str = ""
    rest: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.head, *self.rest]).strip()

    def __bool__(self) -> bool:
        return bool(self.head or self.rest)

    def __add__(self, other: "_Noun") -> "_Noun":
        if self.rest:
            return _Noun(self.head, (*self.rest, *filter(None, [other.head]), *other.rest))
        return _Noun(f"{self.head} {other.head}".strip(), other.rest)

    def has(self, name: str) -> bool:
        """Say whether one of its parts is, or ends in, an author's name."""
        return any(f" {part}".endswith(f" {name}") for part in (self.head, *self.rest))

    def inflected(self, number: int) -> str:
        is_fixed = not self.head or self.head.endswith(("s", "ed"))
        return str(self if is_fixed else _Noun(plural(self.head, number), self.rest))


class _ItemName(NamedTuple):
    is_label: bool  # which has no plural
    words: _Noun


def workings(
    presentation: Presentation, table: Table, score: CheckedScore, seat: int, names: Wording
) -> list[tuple[int, str] | None]:
    """The points and the working of each line, or None where that takes a covered secret."""
    lines, values = score.lines, {score.me: seat}
    worker = _WorkingWriter(presentation, table, names)
    scopes: list[Scope] = [values]
    line = lines.parts[0]
    if isinstance(lines, ir.Query):
        items = if_known(lambda: worker.value(lines.source, values)) or ()
        line, scopes = lines.element, [{**values, lines.local: item} for item in items]
    nouns = [score.name, *table.rules.card_types]
    found = (if_known(partial(worker.told, line.parts[1], scope)) for scope in scopes)
    return [told and (told.value, "" if _is_bare(told, nouns) else told.text) for told in found]


def _is_bare(told: _Working, names: Iterable[str]) -> bool:
    """Say whether a working adds nothing to the points and the line's name, or is too long."""
    nouns = [_Noun(), *(_named(spoken(name)) for name in names)]
    alike = [words for one in nouns for words in (one.inflected(told.value), str(one))]
    return told.unit in alike or len(told.text) > _LONGEST


@dataclass(frozen=True)
class _WorkingWriter:
    presentation: Presentation
    table: Table
    names: Wording

    def _words(self, type_: Type, value: Any) -> str:
        return self.names.words(SentenceFiller(self.table, self.names).known(type_, value))

    def value(self, term: Term, values: Scope) -> Any:
        return self.presentation.value(term, self.table, values.__getitem__)

    def told(self, term: Term, values: Scope, depth: int = 0) -> _Working:
        term, values, name = self._opened(term, values)
        value = self.value(term, values)
        if depth > _DEEPEST:
            return _Working.of(value)
        depth += 1
        match term:
            case ir.Arithmetic():
                left, right = (self.told(one, values, depth) for one in (term.left, term.right))
                return _combined(value, term.sign, left, right)
            case ir.Conditional():
                holds = self.value(term.test, values)
                told = self.told(term.then if holds else term.otherwise, values, depth)
                is_fixed = isinstance(term.then if holds else term.otherwise, ir.Constant)
                reason = self._reason(term.test, values, holds, depth) if is_fixed else ""
                return _Working(value, f"{told.text} ({reason})", told.binds) if reason else told
            case ir.Count():
                noun = self._noun(term.items, values) or _named(name)
                return _Working.of(value, noun.inflected(value))
            case ir.Sum():
                return self._sum(value, term.items, values, depth)
            case ir.Apply(args=[inner, ir.Listing(items=items)]) if inner.type is NUMBER and all(
                isinstance(item, ir.Constant) for item in items
            ):
                return _Working(value, f"{value} for {self.told(inner, values, depth).text}", _SUM)
            case ir.VariableValue():
                return _Working.of(value, spoken(term.variable.name))
        return _Working.of(value, name)

    def _opened(self, term: Term, values: Scope) -> tuple[Term, Scope, str]:
        """Goes into calls. Also gives the name of the innermost function."""
        name = ""
        for _ in range(_DEEPEST):
            if isinstance(term, ir.Present):
                term = term.value
            elif isinstance(term, ir.Let):
                for local, given in zip(term.locals, term.values, strict=True):
                    values = {**values, local: self.value(given, values)}
                term = term.body
            elif isinstance(term, ir.FunctionCall | ir.FormulaCall):
                if isinstance(term, ir.FunctionCall):
                    function, name = term.function, spoken(term.function.name)
                else:
                    function = term.functions[self.value(term.row, values)]
                given_values = [self.value(arg, values) for arg in term.args]
                assert function.body is not None
                term, values = (
                    function.body,
                    dict(zip(function.parameters, given_values, strict=True)),
                )
        return term, values, name

    def _sum(self, value: int, items: Term, values: Scope, depth: int) -> _Working:
        """Word a sum, in which items with the same name and working are counted together."""
        items, values, _ = self._opened(items, values)
        alike: Counter[tuple[_ItemName, _Working]] = Counter()
        for count, (element, scope, name) in enumerate(self._elements(items, values)):
            if count == _MOST_ITEMS:
                raise Unknown
            alike[name, self.told(element, scope, depth)] += 1
        shown = {key: size for key, size in alike.items() if key[1].value} or alike
        shown = {(n, t): size for (n, t), size in shown.items() if not t.is_just(0)}
        parts = [
            _times(size, name, told)
            for (name, told), size in sorted(shown.items(), key=lambda one: _by_worth(*one[0]))
        ]
        if len(parts) == 1:
            return parts[0]._replace(value=value)
        text = " + ".join(part.within(_PRODUCT) for part in parts)
        if len(text) > _LONGEST:
            sizes = Counter(told.value for (_, told), size in shown.items() for _ in range(size))
            text = " + ".join(f"{size} × {points}" for points, size in sorted(sizes.items()))
        return _Working(value, text, _SUM) if parts else _Working.of(value)

    def _elements(self, items: Term, values: Scope) -> Iterator[tuple[Term, Scope, _ItemName]]:
        if not isinstance(items, ir.Query):
            return
        for item in self.value(items.source, values):
            scope = {**values, items.local: item}
            if items.where and not self.value(items.where, scope):
                continue
            if items.flat:
                yield from self._elements(items.element, scope)
                continue
            name = self._wanted(items.where, scope, items.local)
            if not name and isinstance(items.local.type, CardType | FaceOf | Enum):
                label = _Noun(self._words(items.local.type, item))
                yield items.element, scope, _ItemName(True, label)
            else:
                yield items.element, scope, _ItemName(False, name)

    def _noun(self, items: Term, values: Scope) -> _Noun:
        """What is counted: what a condition asks for, or else where it lies."""
        items, values, name = self._opened(items, values)
        match items:
            case ir.Query():
                if items.where:
                    return self._wanted(items.where, values, items.local) or _kind(items)
                return self._noun(items.source, values) or _kind(items)
            case ir.Contents(zone=ir.NamedZone(kind=kind)):
                place = spoken(kind.name)
                if place.endswith("s") and not _split(place).rest:
                    return _Noun(place.removesuffix("s"))
                return _kind(items) + _Noun(rest=("in", place))
            case ir.Apply(args=[first, *_]) | ir.Without(items=first) if isinstance(
                first.type, ListOf
            ):
                noun, sort = self._noun(first, values), _item(items)
                if not isinstance(sort, Enum) or noun.has(spoken(sort.name)):
                    return noun
                return noun + _kind(items)
        return _kind(items) or _named(name)

    def _wanted(self, test: Term | None, values: Scope, item: Local) -> _Noun:
        """The word with which a condition compares each item."""
        if isinstance(test, ir.AllOf):
            return sum((self._wanted(one, values, item) for one in test.tests), _Noun())
        if isinstance(test, ir.Contains) or (isinstance(test, ir.Compare) and test.sign == "=="):
            for side, other in (test.parts, test.parts[::-1]):
                if item not in side.uses and isinstance(certain(side.type), Enum):
                    value = self.value(side, values)
                    word = "" if value is None else self._words(side.type, value)
                    field = _field_name(other)
                    is_plain = not word or field in ("", str(certain(side.type)))
                    return (
                        _split(word) if is_plain else _Noun("card", ("with", spoken(field), word))
                    )
        return _Noun()

    def _reason(self, test: Term, values: Scope, holds: bool, depth: int) -> str:
        test, values, _ = self._opened(test, values)
        if not isinstance(test, ir.Compare):
            return ""
        sign = test.sign if holds else _OPPOSITES[test.sign]
        if test.left.type is NUMBER and test.right.type is NUMBER:
            one, other = (self.told(side, values, depth) for side in test.parts)
            left, right = one.text, other.text
            if other.is_just(one.value) and one.binds == _ATOM:
                return left
        elif isinstance(certain(test.left.type), Enum) and not holds:
            left, right = (self._words(one.type, self.value(one, values)) for one in test.parts)
        else:
            return ""
        return f"{left} {_SIGNS.get(sign, sign)} {right}"


def _by_worth(name: _ItemName, told: _Working) -> tuple[object, ...]:
    return -told.value, bool(name.words), not name.is_label, str(name.words), told.text


def _times(size: int, name: _ItemName, told: _Working) -> _Working:
    if size == 1 and not name.words:
        return told
    each = told.within(_PRODUCT)
    if name.is_label:
        text = f"{each} ({name.words})" if size == 1 else f"{size} × {each} ({name.words})"
    else:
        text = f"{_Working.of(size, name.words.inflected(size)).text} × {each}"
    return _Working(told.value, text, _PRODUCT)


def _combined(value: int, sign: str, left: _Working, right: _Working) -> _Working:
    if sign in "+-" and right.value == 0 and not left.is_just(0):
        return left
    if sign == "-" and left.is_just(0) and right.value:
        return _Working(value, f"−{right.within(_PRODUCT)}", _PRODUCT)
    if left.value == 0 and (sign == "+" or (sign == "-" and right.value == 0)):
        return right
    binds = _SUM if sign in "+-" else _PRODUCT
    text = (
        f"{left.within(binds)} {_SIGNS.get(sign, sign)} {right.within(binds + (sign not in '+*'))}"
    )
    return _Working(value, text, binds)


def _field_name(term: Term) -> str:
    if isinstance(term, ir.Field) and isinstance(term.owner.type, CardType):
        return [*term.owner.type.fields][term.slot - FIRST_FIELD]
    return ""


def _item(items: Term) -> object:
    return certain(items.type.item) if isinstance(items.type, ListOf) else None


def _kind(items: Term) -> _Noun:
    item = _item(items)
    return _split(spoken(item.name)) if isinstance(item, CardType | Enum) else _Noun()


def _split(name: str) -> _Noun:
    """Make a noun of an author's name. Its head ends before a preposition: `bird in hand`."""
    words = name.split()
    end = next((n for n, word in enumerate(words) if n and word in _PREPOSITIONS), len(words))
    return _Noun(" ".join(words[:end]), tuple(words[end:]))


def _named(name: str) -> _Noun:
    """Make a noun of a function's or a score's name, which may hold a plural: `cards left`."""
    noun = _split(name)
    return _Noun(rest=(name,)) if any(word.endswith("s") for word in noun.head.split()) else noun
