"""Says a ruleset's expressions in English, for the rules that have no sentence of their own."""

import re
from collections.abc import Iterable, Sequence

from tablerules.diagnostics.wording import joined, plural, spoken
from tablerules.language.builtins import BY_NAME, Aggregate, Builtin, Emptiness, Quantifier
from tablerules.language.syntax.parser import Syntax
from tablerules.model.rules import Rules
from tablerules.model.types import BOOLEAN

_COMPARISONS = {"==": "", "!=": " not", "<": " less than", ">": " more than"}
_COMPARISONS |= {"<=": " at most", ">=": " at least"}
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_LISTS = ("query", "filter", "ordering")
_LOOPS = ("loop", "within")
_CLAUSE = re.compile(" where | whose |, over |, for each of |^for ")
_WHOSE = re.compile("^where (?:its|that player’s) ")
_CONDITIONS = ("compare", "within", "not_within", "both", "either", "negated")


class ExpressionWords:
    """Words the expressions of one ruleset. It must be told each name that a step brings in."""

    def __init__(self, rules: Rules, functions: Iterable[str]) -> None:
        self._rules, self._functions = rules, set(functions)
        self._nouns = {*rules.zone_kinds, *rules.variables, "players", "teams"}
        self._it: str | None = None  # the item of the list that is being described
        self._it_is_a_player = False

    def introduce(self, name: str) -> str:
        self._nouns.add(name)
        return self._name(name)

    def value(self, syntax: Syntax) -> str:
        parts = syntax.parts
        match syntax.kind:
            case "name":
                return self._name(syntax.text)
            case "quoted":
                return f"“{syntax.text}”"
            case "bracketed":
                return f"({self.value(parts[0])})"
            case "member":
                return self._member(parts[0], spoken(parts[1].text))
            case "index" if parts[1].kind == "number":
                return f"{self.value(parts[0])} {parts[1].text}"
            case "index":
                return "{} for {}".format(*map(self.value, parts))
            case "cell":
                return "{} at row {}, column {}".format(*map(self.value, parts))
            case "call":
                return self._call(syntax)
            case "minus":
                return f"−{self._operand(parts[1])}"
            case "arithmetic":
                return self._arithmetic(*parts)
            case "between":
                return "{} to {}".format(*map(self._operand, parts))
            case "otherwise":
                return "{} (or else {})".format(*map(self.value, parts))
            case "if_else":
                chosen, other = self.value(parts[0]), self.value(parts[2])
                return f"{chosen} if {self.condition(parts[1])}, and otherwise {other}"
            case "several":
                return "{} of {}".format(*map(self.value, parts))
            case "any_number":
                return f"any number of {self.value(parts[0])}"
            case kind if kind in _LISTS:
                element, items, order = self._list(syntax)
                listed = f"the {items}{order}"
                return f"{element}, for each of {listed}" if element else listed
            case kind if kind in _CONDITIONS:
                return f"whether {self.condition(syntax)}"
        return syntax.text

    def condition(self, syntax: Syntax, holds: bool = True) -> str:
        parts, no = syntax.parts, "" if holds else " not"
        match syntax.kind, holds:
            case "negated", _:
                return self.condition(parts[0], not holds)
            case "bracketed", True:
                return f"({self.condition(parts[0])})"
            case "both" | "either", True:
                joint = " and " if syntax.kind == "both" else ", or "
                return joint.join(map(self._clause, parts))
            case "compare", True:
                return (
                    f"{self._is(parts[0])}{_COMPARISONS[parts[1].text]} {self._operand(parts[2])}"
                )
            case "within" | "not_within", True:
                among = " not among" if syntax.kind == "not_within" else " among"
                return f"{self._is(parts[0])}{among} {self.value(parts[1])}"
            case "call", _ if clause := self._built_in_clause(syntax, holds):
                return clause
            case "member", _:
                return f"{self._is(parts[0])}{no} “{spoken(parts[1].text)}”"
            case "name" | "index" | "cell" | "call", _ if not self._built_ins(syntax):
                return f"{self.value(syntax)} is{no} true"
            case _, False:
                return f"it is not so that {self.condition(syntax)}"
        return f"{self.value(syntax)} is true"

    def cards(self, syntax: Syntax) -> str:
        """Say a value in which a zone stands for the cards in it."""
        items = self._items(syntax)
        return f"the {items}" if items.startswith(("cards in", "dice in")) else self.value(syntax)

    def each(self, syntax: Syntax) -> str:
        """Say the heading of a `for`: `c in me.hand where c.red`."""
        within = syntax if syntax.kind == "within" else syntax.parts[0]
        name = self.introduce(within.parts[0].text)
        words = f"of the {self._items(within.parts[1])} ({'as “you”' if name == 'you' else name})"
        if syntax is within:
            return words
        for part in syntax.parts[1:]:
            if part.kind == "where":
                words += f" where {self.condition(part.parts[0])}"
            elif part.kind == "order":
                words += self._order(part)
        return words

    def _name(self, name: str) -> str:
        if name == self._it:
            return "that player" if self._it_is_a_player else "it"
        if name == "me":
            return "you"
        if name in self._rules.options and type(number := self._rules.options[name].value) is int:
            return str(number)
        if name in self._functions or name in self._rules.options:
            return f"“{spoken(name)}”"
        if name in self._rules.card_types and name not in self._nouns:
            return f"the {self._all_of(name)}"
        if name in self._nouns:
            return name.upper() if len(name) == 1 else f"the {spoken(name)}"
        return spoken(name)

    def _all_of(self, name: str) -> str:
        if self._rules.card_types[name].is_die or name == "die":
            return "dice" if name == "die" else f"{spoken(name)} dice"
        return (
            plural(spoken(name))
            if name.endswith(("card", "tile", "token"))
            else f"{spoken(name)} cards"
        )

    def _member(self, owner: Syntax, field: str) -> str:
        whose = self.value(owner)
        if whose in ("you", "it"):
            return f"{'your' if whose == 'you' else 'its'} {field}"
        is_short = owner.kind == "name" or (owner.kind == "call" and len(whose.split()) == 2)
        return f"{whose}’s {field}" if is_short else f"the {field} of {whose}"

    def _is(self, subject: Syntax) -> str:
        words = self._operand(subject)
        return f"{words} {'are' if words == 'you' else 'is'}"

    def _operand(self, syntax: Syntax) -> str:
        """Say a value, in brackets if it ends in a clause that would swallow what follows."""
        words = self.value(syntax)
        is_open = syntax.kind not in ("bracketed", "arithmetic") and _CLAUSE.search(words)
        return f"({words})" if is_open else words

    def _clause(self, syntax: Syntax) -> str:
        """Say one side of an `and` or an `or`, in brackets where `_operand` would use them."""
        words = self.condition(syntax)
        return (
            f"({words})" if syntax.kind in ("call", "negated") and _CLAUSE.search(words) else words
        )

    def _argument(self, syntax: Syntax) -> str:
        is_compound = syntax.kind in ("arithmetic", "if_else")
        return f"({self.value(syntax)})" if is_compound else self.value(syntax)

    def _arithmetic(self, left: Syntax, sign: Syntax, right: Syntax) -> str:
        one, other = self._operand(left), self._operand(right)
        if sign.text == "%":
            return f"(the remainder of {one} ÷ {other})"
        words = f"{one} {_SIGNS[sign.text]} {other}"
        return f"{words} (rounded down)" if sign.text == "/" else words

    def _built_ins(self, call: Syntax) -> list[Builtin]:
        """Find the built-ins that a call may mean. Types would tell which, but are not known."""
        if call.kind != "call" or call.parts[0].text in self._functions:
            return []
        forms, given = BY_NAME.get(call.parts[0].text, []), len(call.parts) - 1
        exact = [one for one in forms if len(one.parameters) == given]
        return exact or [
            one for one in forms if "..." in one.usage and given >= len(one.parameters) - 1
        ]

    def _built_in_clause(self, call: Syntax, holds: bool) -> str:
        """Say that a call of a built-in is true or false, or nothing if it has no such words."""
        forms = [one for one in self._built_ins(call) if one.result is BOOLEAN]
        if not forms:
            return ""
        listed = call.parts[1]
        # Of two forms, the first takes conditions, and the last any list.
        match forms[0 if _has_an_element(listed) else -1].words:
            case Emptiness(holds_if_empty) if listed.kind in _LISTS:
                items = self._list(listed)[1]
                return f"there are no {items}" if holds_if_empty == holds else f"there are {items}"
            case Emptiness(holds_if_empty):
                return f"{self._is(listed)} {'empty' if holds_if_empty == holds else 'not empty'}"
            case Quantifier(if_true, if_false):
                element, items, _ = self._list(listed, as_condition=True)
                many = if_true if holds else if_false
                return f"for {many} of the {items}, {element or 'it is true'}"
        words = self._filled_in(forms[0], call.parts[1:])
        return words if holds else f"it is not so that {words}"

    def _call(self, call: Syntax) -> str:
        callee, *arguments = call.parts
        if clause := self._built_in_clause(call, True):
            return f"whether {clause}"
        if forms := self._built_ins(call):
            return self._filled_in(forms[0], arguments)
        given = joined(map(self._argument, arguments))
        if callee.text and callee.text not in self._functions:
            return f"the {spoken(callee.text)} of {given}"
        return f"{self.value(callee)} (for {given})" if given else self.value(callee)

    def _filled_in(self, built_in: Builtin, arguments: Sequence[Syntax]) -> str:
        words = built_in.words or f"the {spoken(built_in.name)} of {{all}}"
        if isinstance(words, Aggregate):
            return self._aggregate(words.adjective, arguments[0])
        assert isinstance(words, str)
        if "{items}" in words:
            return words.format(items=self._list(arguments[0])[1])
        given = [*map(self._argument, arguments)]
        return words.format(*given, all=joined(given) or "nothing", others=joined(given[1:], "or"))

    def _aggregate(self, best: str, listed: Syntax) -> str:
        element, items, order = self._list(listed)
        if order:
            return f"that of {self.value(listed)} which comes {best}"
        for whose in ("its ", "that player’s "):
            if element.startswith(whose) and listed.parts[0].kind == "member":
                return f"the {best} {element.removeprefix(whose)} of the {items}"
        over = f"{element}, over " if element else ""
        return f"the {best} of {over}the {items}"

    def _list(self, syntax: Syntax, as_condition: bool = False) -> tuple[str, str, str]:
        """Say what a list takes of each item (if not the item), its items, and their order."""
        if syntax.kind not in _LISTS:
            return "", self._items(syntax), ""
        head, *rest = syntax.parts
        if syntax.kind != "query" and head.kind != "within":
            return "", self._items(head), ""
        clauses = rest if syntax.kind == "query" else syntax.parts
        loops = [part for part in clauses if part.kind in _LOOPS]
        # The item can be called "it" unless another list's item might be meant.
        others = (part for part in syntax.parts if part is not loops[0])
        is_simple = len(loops) == 1 and not any(map(_holds_a_list, others))
        outer, words, order = (self._it, self._it_is_a_player), list[str](), ""
        for part in clauses:
            if part.kind in _LOOPS:
                name, items = part.parts[0].text, self._items(part.parts[1])
                named = "" if is_simple else f" ({self.introduce(name).removeprefix('the ')})"
                words.append(f"and the {items}{named}" if words else f"{items}{named}")
                self._it = name if is_simple else None
                self._it_is_a_player = items == "players"
            elif part.kind == "where":
                words.append(_WHOSE.sub("whose ", f"where {self.condition(part.parts[0])}"))
            elif part.kind == "order":
                order = self._order(part)
        element = ""
        if _has_an_element(syntax):
            element = self.condition(head) if as_condition else self.value(head)
        self._it, self._it_is_a_player = outer
        return element, " ".join(words), order

    def _order(self, order: Syntax) -> str:
        return f", ordered by {' and then '.join(map(self.value, order.parts))}"

    def _items(self, syntax: Syntax) -> str:
        """Say a list as a plural without an article."""
        syntax = syntax.parts[0] if syntax.kind == "bracketed" else syntax
        words = self._argument(syntax)
        name = syntax.parts[1].text if syntax.kind == "member" else syntax.text
        zone = self._rules.zone_kinds.get(name)
        if syntax.kind == "between":
            return f"numbers from {words}"
        if zone and zone.key:
            return f"places of {words}"
        if zone:
            return f"{'dice' if zone.holds.is_die else 'cards'} in {words}"
        is_plural = name in ("players", "teams", *self._rules.card_types) or syntax.kind in _LISTS
        is_plural |= syntax.kind == "name" and name.endswith("s")
        if is_plural and words.startswith("the "):
            return words.removeprefix("the ")
        if syntax.kind == "name" and words == spoken(name):  # It is an enum or a table.
            return f"kinds of {words}"
        return f"items in {words}"


def _has_an_element(syntax: Syntax) -> bool:
    """Say whether it is a query for something other than its one loop's items."""
    if syntax.kind != "query":
        return False
    loops = [part.parts[0].text for part in syntax.parts if part.kind == "loop"]
    return syntax.parts[0].kind != "name" or loops != [syntax.parts[0].text]


def _holds_a_list(syntax: Syntax) -> bool:
    return syntax.kind in _LISTS or any(map(_holds_a_list, syntax.parts))
