"""Says a ruleset's expressions in English, for the rules that have no sentence of their own."""

from collections.abc import Iterable, Sequence
from enum import Enum
from string import Formatter

from tablerules.diagnostics.wording import joined, plural, spoken
from tablerules.language.builtins import BY_NAME, Accepts, Aggregate, Builtin, Emptiness, Quantifier
from tablerules.language.syntax.parser import Syntax
from tablerules.model.rules import Rules
from tablerules.model.types import BOOLEAN

_COMPARISONS = {"==": "", "!=": " not", "<": " less than", ">": " more than"}
_COMPARISONS |= {"<=": " at most", ">=": " at least"}
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_LISTS = ("query", "filter", "ordering")
_LOOPS = ("loop", "within")
_CONDITIONS = ("compare", "within", "not_within", "is_a", "both", "either", "negated")


class _Word(Enum):
    """These words bear on how a phrase is put into a longer one. An author's words never do."""

    THE = "the "
    YOU = "you"
    IT = "it"
    THAT_PLAYER = "that player"
    ITS = "its "
    THAT_PLAYERS = "that player’s "
    CARDS_IN = "cards in "
    DICE_IN = "dice in "
    FOR = "for "
    WHERE = " where "
    WHOSE = " whose "
    OVER = ", over "
    FOR_EACH_OF = ", for each of "


_Phrase = tuple[str | _Word, ...]
_POSSESSIVES = (_Word.ITS, _Word.THAT_PLAYERS)
_OPEN_A_CLAUSE = (_Word.WHERE, _Word.WHOSE, _Word.OVER, _Word.FOR_EACH_OF)


class ExpressionWords:
    """Words the expressions of one ruleset. It must be told each name that a step brings in."""

    def __init__(self, rules: Rules, functions: Iterable[str]) -> None:
        self._rules, self._functions = rules, set(functions)
        self._nouns = {*rules.zone_kinds, *rules.variables, "players", "teams"}
        self._it: str | None = None  # the item of the list that is being described
        self._it_is_a_player = False

    def introduce(self, name: str) -> str:
        return _text(self._introduce(name))

    def value(self, syntax: Syntax) -> str:
        return _text(self._value(syntax))

    def condition(self, syntax: Syntax, holds: bool = True) -> str:
        return _text(self._condition(syntax, holds))

    def use(self, syntax: Syntax) -> str:
        """Name an action or a procedure, with its arguments."""
        callee, *given = syntax.parts if syntax.kind == "call" else (syntax,)
        name = f"“{spoken(callee.text)}”" if callee.text else self.value(callee)
        return f"{name} (for {joined(map(self.value, given))})" if given else name

    def cards(self, syntax: Syntax) -> str:
        """Say a value in which a zone stands for the cards in it."""
        items = self._items(syntax)
        is_zone = items[0] in (_Word.CARDS_IN, _Word.DICE_IN)
        return f"the {_text(items)}" if is_zone else self.value(syntax)

    def new_card(self, syntax: Syntax) -> str:
        """Say what `create` makes: a card that is named, given by its fields, or copied."""
        callee, *given = syntax.parts if syntax.kind == "call" else (syntax,)
        if callee.text in self._rules.card_types and callee.text not in self._nouns:
            fields = _listing([*map(self._value, given)], "and")
            return spoken(callee.text) + (f" ({_text(fields)})" if given else "")
        is_name = syntax.kind in ("name", "quoted") and syntax.text not in self._nouns
        is_name &= syntax.text not in ("this", *self._functions)
        return spoken(syntax.text) if is_name else f"copy of {self.value(syntax)}"

    def each(self, syntax: Syntax) -> str:
        """Say the heading of a `for`: `c in me.hand where c.red`."""
        within = syntax if syntax.kind == "within" else syntax.parts[0]
        name = self._introduce(within.parts[0].text)
        called = "as “you”" if name == (_Word.YOU,) else _text(name)
        words = f"of the {_text(self._items(within.parts[1]))} ({called})"
        if syntax is within:
            return words
        for part in syntax.parts[1:]:
            if part.kind == "where":
                words += f" where {self.condition(part.parts[0])}"
            elif part.kind == "order":
                words += _text(self._order(part))
        return words

    def _introduce(self, name: str) -> _Phrase:
        self._nouns.add(name)
        return self._name(name)

    def _value(self, syntax: Syntax) -> _Phrase:
        parts = syntax.parts
        match syntax.kind:
            case "name":
                return self._name(syntax.text)
            case "quoted":
                return (f"“{syntax.text}”",)
            case "bracketed":
                return _bracketed(self._value(parts[0]))
            case "member" if (enum := self._rules.enums.get(parts[0].text)) and (
                parts[1].text in enum.index
            ):
                return (spoken(parts[1].text),)
            case "member":
                return self._member(parts[0], spoken(parts[1].text))
            case "index" if parts[1].kind == "number":
                return *self._value(parts[0]), f" {parts[1].text}"
            case "index":
                return _say("{0} for {1}", *map(self._value, parts))
            case "cell":
                return _say("{0} at row {1}, column {2}", *map(self._value, parts))
            case "call":
                return self._call(syntax)
            case "minus":
                return "−", *self._operand(parts[1])
            case "arithmetic":
                return self._arithmetic(*parts)
            case "between":
                return _say("{0} to {1}", *map(self._operand, parts))
            case "otherwise":
                return _say("{0} (or else {1})", *map(self._value, parts))
            case "if_else":
                chosen, other = self._value(parts[0]), self._value(parts[2])
                return _say(
                    "{0} if {1}, and otherwise {2}", chosen, self._condition(parts[1]), other
                )
            case "several":
                return _say("{0} of {1}", *map(self._value, parts))
            case "any_number":
                return "any number of ", *self._value(parts[0])
            case kind if kind in _LISTS:
                element, items, order = self._list(syntax)
                listed = (_Word.THE, *items, *order)
                return (*element, _Word.FOR_EACH_OF, *listed) if element else listed
            case kind if kind in _CONDITIONS:
                return "whether ", *self._condition(syntax)
        return (syntax.text,)

    def _condition(self, syntax: Syntax, holds: bool = True) -> _Phrase:
        parts, no = syntax.parts, "" if holds else " not"
        match syntax.kind, holds:
            case "negated", _:
                return self._condition(parts[0], not holds)
            case "bracketed", True:
                return _bracketed(self._condition(parts[0]))
            case "both" | "either", True:
                return _join(
                    " and " if syntax.kind == "both" else ", or ", map(self._clause, parts)
                )
            case "compare", True:
                comparison = f"{_COMPARISONS[parts[1].text]} "
                return *self._is(parts[0]), comparison, *self._operand(parts[2])
            case "within" | "not_within", True:
                among = " not among " if syntax.kind == "not_within" else " among "
                return *self._is(parts[0]), among, *self._value(parts[1])
            case "is_a", _:
                *negation, article = parts[1].text.split()[1:]
                no = "" if holds != bool(negation) else " not"
                return *self._is(parts[0]), f"{no} {article} {spoken(parts[2].text)}"
            case "call", _ if clause := self._built_in_clause(syntax, holds):
                return clause
            case "member", _:
                return *self._is(parts[0]), f"{no} “{spoken(parts[1].text)}”"
            case "name" | "index" | "cell" | "call", _ if not self._built_ins(syntax):
                return *self._value(syntax), f" is{no} true"
            case _, False:
                return "it is not so that ", *self._condition(syntax)
        return *self._value(syntax), " is true"

    def _name(self, name: str) -> _Phrase:
        if name == self._it:
            return (_Word.THAT_PLAYER if self._it_is_a_player else _Word.IT,)
        if name == "this" and name not in self._nouns:
            return ("this card",)
        if name == "me":
            return (_Word.YOU,)
        if name in self._rules.options and type(number := self._rules.options[name].value) is int:
            return (str(number),)
        if name in self._functions or name in self._rules.options:
            return (f"“{spoken(name)}”",)
        if name in self._rules.card_types and name not in self._nouns:
            return _Word.THE, self._all_of(name)
        if name in self._nouns:
            return (name.upper(),) if len(name) == 1 else (_Word.THE, spoken(name))
        return (spoken(name),)

    def _all_of(self, name: str) -> str:
        if self._rules.card_types[name].is_die or name == "die":
            return "dice" if name == "die" else f"{spoken(name)} dice"
        return (
            plural(spoken(name))
            if name.endswith(("card", "tile", "token"))
            else f"{spoken(name)} cards"
        )

    def _member(self, owner: Syntax, field: str) -> _Phrase:
        match whose := self._value(owner):
            case (_Word.YOU,):
                return "your ", field
            case (_Word.IT,):
                return _Word.ITS, field
            case (_Word.THAT_PLAYER,):
                return _Word.THAT_PLAYERS, field
        if owner.kind == "name" or (owner.kind == "call" and len(_text(whose).split()) == 2):
            return *whose, f"’s {field}"
        return _Word.THE, f"{field} of ", *whose

    def _is(self, subject: Syntax) -> _Phrase:
        words = self._operand(subject)
        return *words, " are" if words == (_Word.YOU,) else " is"

    def _operand(self, syntax: Syntax) -> _Phrase:
        words = self._value(syntax)
        return words if syntax.kind in ("bracketed", "arithmetic") else _closed(words)

    def _clause(self, syntax: Syntax) -> _Phrase:
        """Say one side of an `and` or an `or`."""
        words = self._condition(syntax)
        return _closed(words) if syntax.kind in ("call", "negated") else words

    def _argument(self, syntax: Syntax) -> _Phrase:
        words = self._value(syntax)
        return _bracketed(words) if syntax.kind in ("arithmetic", "if_else") else words

    def _arithmetic(self, left: Syntax, sign: Syntax, right: Syntax) -> _Phrase:
        one, other = self._operand(left), self._operand(right)
        if sign.text == "%":
            return _say("(the remainder of {0} ÷ {1})", one, other)
        words = (*one, f" {_SIGNS[sign.text]} ", *other)
        return (*words, " (rounded down)") if sign.text == "/" else words

    def _built_ins(self, call: Syntax) -> list[Builtin]:
        """Find the built-ins that a call may mean. Types would tell which, but are not known."""
        if call.kind != "call" or call.parts[0].text in self._functions:
            return []
        forms, given = BY_NAME.get(call.parts[0].text, []), len(call.parts) - 1
        exact = [one for one in forms if len(one.parameters) == given]
        return exact or [
            one for one in forms if "..." in one.usage and given >= len(one.parameters) - 1
        ]

    def _built_in_clause(self, call: Syntax, holds: bool) -> _Phrase:
        """Say that a call of a built-in is true or false, or nothing if it has no such words."""
        forms = [one for one in self._built_ins(call) if one.result is BOOLEAN]
        if not forms:
            return ()
        listed = call.parts[1]
        if forms[0].parameters == (Accepts.ACTION,):
            return "you can do " if holds else "you cannot do ", self.use(listed)
        # Of two forms, the first takes conditions, and the last any list.
        match forms[0 if _has_an_element(listed) else -1].words:
            case Emptiness(holds_if_empty) if listed.kind in _LISTS:
                items = self._list(listed)[1]
                return "there are no " if holds_if_empty == holds else "there are ", *items
            case Emptiness(holds_if_empty):
                return *self._is(listed), " empty" if holds_if_empty == holds else " not empty"
            case Quantifier(if_true, if_false):
                element, items, _ = self._list(listed, as_condition=True)
                many = if_true if holds else if_false
                return _Word.FOR, f"{many} of the ", *items, ", ", *(element or ["it is true"])
        words = self._filled_in(forms[0], call.parts[1:])
        return words if holds else ("it is not so that ", *words)

    def _call(self, call: Syntax) -> _Phrase:
        callee, *arguments = call.parts
        if clause := self._built_in_clause(call, True):
            return "whether ", *clause
        if forms := self._built_ins(call):
            return self._filled_in(forms[0], arguments)
        given = _listing([*map(self._argument, arguments)], "and")
        if callee.text and callee.text not in self._functions:
            return _Word.THE, f"{spoken(callee.text)} of ", *given
        return _say("{0} (for {1})", self._value(callee), given) if given else self._value(callee)

    def _filled_in(self, built_in: Builtin, arguments: Sequence[Syntax]) -> _Phrase:
        if built_in.parameters == (Accepts.SCORED,):
            return self._member(arguments[0], built_in.name)
        words = built_in.words or f"the {spoken(built_in.name)} of {{all}}"
        if isinstance(words, Aggregate):
            return self._aggregate(words.adjective, arguments[0])
        assert isinstance(words, str)
        if "{items}" in words:
            return _say(words, items=self._list(arguments[0])[1])
        given = [*map(self._argument, arguments)]
        every = _listing(given, "and") or ("nothing",)
        return _say(words, *given, all=every, others=_listing(given[1:], "or"))

    def _aggregate(self, best: str, listed: Syntax) -> _Phrase:
        element, items, order = self._list(listed)
        if order:
            return "that of ", *self._value(listed), f" which comes {best}"
        if not element:
            return _Word.THE, f"{best} of the ", *items
        if element[0] in _POSSESSIVES and listed.parts[0].kind == "member":
            return _Word.THE, f"{best} ", *element[1:], " of the ", *items
        return _Word.THE, f"{best} of ", *element, _Word.OVER, "the ", *items

    def _list(self, syntax: Syntax, as_condition: bool = False) -> tuple[_Phrase, _Phrase, _Phrase]:
        """Say what a list takes of each item (if not the item), its items, and their order."""
        if syntax.kind not in _LISTS:
            return (), self._items(syntax), ()
        head, *rest = syntax.parts
        if syntax.kind != "query" and head.kind != "within":
            return (), self._items(head), ()
        clauses = rest if syntax.kind == "query" else syntax.parts
        loops = [part for part in clauses if part.kind in _LOOPS]
        # The item can be called "it" unless another list's item might be meant.
        others = (part for part in syntax.parts if part is not loops[0])
        is_simple = len(loops) == 1 and not any(map(_holds_a_list, others))
        outer = self._it, self._it_is_a_player
        element: _Phrase = ()
        words: _Phrase = ()
        order: _Phrase = ()
        for part in clauses:
            if part.kind in _LOOPS:
                name, items = part.parts[0].text, self._items(part.parts[1])
                words += (" and the ", *items) if words else items
                if not is_simple:
                    words += (" ", *_bracketed(_without_article(self._introduce(name))))
                self._it = name if is_simple else None
                self._it_is_a_player = items == ("players",)
            elif part.kind == "where":
                test = self._condition(part.parts[0])
                words += (
                    (_Word.WHOSE, *test[1:]) if test[0] in _POSSESSIVES else (_Word.WHERE, *test)
                )
            elif part.kind == "order":
                order = self._order(part)
        if _has_an_element(syntax):
            element = self._condition(head) if as_condition else self._value(head)
        self._it, self._it_is_a_player = outer
        return element, words, order

    def _order(self, order: Syntax) -> _Phrase:
        return ", ordered by ", *_join(" and then ", map(self._value, order.parts))

    def _items(self, syntax: Syntax) -> _Phrase:
        """Say a list as a plural without an article."""
        syntax = syntax.parts[0] if syntax.kind == "bracketed" else syntax
        words = self._argument(syntax)
        name = syntax.parts[1].text if syntax.kind == "member" else syntax.text
        zone = self._rules.zone_kinds.get(name)
        if syntax.kind == "between":
            return "numbers from ", *words
        if zone and zone.key:
            return "places of ", *words
        if zone:
            return _Word.DICE_IN if zone.holds.is_die else _Word.CARDS_IN, *words
        is_plural = name in ("players", "teams", *self._rules.card_types) or syntax.kind in _LISTS
        is_plural |= syntax.kind == "name" and name.endswith("s")
        if is_plural and words[0] is _Word.THE:
            return words[1:]
        if syntax.kind == "name" and words == (spoken(name),):  # It is an enum or a table.
            return "kinds of ", *words
        return "items in ", *words


def _text(phrase: _Phrase) -> str:
    return "".join(part.value if isinstance(part, _Word) else part for part in phrase)


def _say(template: str, *given: _Phrase, **named: _Phrase) -> _Phrase:
    """Fill phrases into a template, as `str.format` does with texts."""
    words: _Phrase = ()
    for text, field, _, _ in Formatter().parse(template):
        if text:
            words += (text,)
        if field:
            words += given[int(field)] if field.isdecimal() else named[field]
    return words


def _join(joint: str, phrases: Iterable[_Phrase]) -> _Phrase:
    return tuple(part for phrase in phrases for part in (joint, *phrase))[1:]


def _listing(phrases: Sequence[_Phrase], last: str) -> _Phrase:
    """Join phrases as in `a, b and c`."""
    return _join(f" {last} ", filter(None, [_join(", ", phrases[:-1]), *phrases[-1:]]))


def _bracketed(phrase: _Phrase) -> _Phrase:
    return "(", *phrase, ")"


def _closed(phrase: _Phrase) -> _Phrase:
    """Put a phrase in brackets if it holds a clause that would swallow what follows."""
    is_open = phrase[0] is _Word.FOR or any(part in _OPEN_A_CLAUSE for part in phrase)
    return _bracketed(phrase) if is_open else phrase


def _without_article(phrase: _Phrase) -> _Phrase:
    return phrase[1:] if phrase[0] is _Word.THE else phrase


def _has_an_element(syntax: Syntax) -> bool:
    """Say whether it is a query for something other than its one loop's items."""
    if syntax.kind != "query":
        return False
    loops = [part.parts[0].text for part in syntax.parts if part.kind == "loop"]
    return syntax.parts[0].kind != "name" or loops != [syntax.parts[0].text]


def _holds_a_list(syntax: Syntax) -> bool:
    return syntax.kind in _LISTS or any(map(_holds_a_list, syntax.parts))
