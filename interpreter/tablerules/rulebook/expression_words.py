"""Says a ruleset's expressions in English, for the rules that have no sentence of their own."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tablerules.diagnostics.wording import joined, plural, spoken
from tablerules.language.syntax.parser import Syntax
from tablerules.model.rules import Rules

# By the number of their arguments. One that is missing here is said like the ruleset's own.
_BUILT_INS = {
    ("top", 1): "the top card of {}",
    ("top", 2): "the top {1} cards of {0}",
    ("first", 1): "the first of {}",
    ("first", 2): "the first {1} of {0}",
    ("min", 2): "the lower of {} and {}",
    ("max", 2): "the higher of {} and {}",
    ("sort", 1): "{}, lowest first",
    ("group", 1): "the groups of {}",
    ("distinct", 1): "the different ones of {}",
    ("reversed", 1): "{} in reverse order",
    ("subsets", 1): "the selections from {}",
    ("subsets", 2): "the selections of {1} from {0}",
    ("subsets", 3): "the selections of {1} to {2} from {0}",
    ("take_out", 2): "{1} without one {0}",
    ("position", 2): "the place of {} in {}",
    ("abs", 1): "{} without its sign",
    ("power", 2): "{} to the power of {}",
    ("seat", 1): "seat {}",
    ("left", 1): "the player to the left of {}",
    ("left", 2): "the player {1} to the left of {0}",
    ("next", 1): "the next player after {}",
    ("clockwise", 1): "the players, clockwise from {}",
    ("zone", 1): "the place of {}",
    ("host", 1): "the card under {}",
    ("key", 1): "the name of {}",
    ("rays", 1): "the straight lines from {}",
    ("lines", 2): "the lines of {1} on {0}",
    ("regions", 1): "the connected groups of {}",
    ("distance", 2): "the distance from {} to {}",
    ("distance", 3): "the distance from {} to {} by way of {}",
    ("connected", 3): "a way leads from {} to {} through {}",
}
_COMPARISONS = {"==": "", "!=": " not", "<": " less than", ">": " more than"}
_COMPARISONS |= {"<=": " at most", ">=": " at least"}
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_LISTS = ("query", "filter", "ordering")
_LOOPS = ("loop", "within")
_CLAUSE = re.compile(" where | whose |, over |, for each of |^for ")
_WHOSE = re.compile("^where (?:its|that player’s) ")
_CONDITIONS = ("compare", "within", "not_within", "both", "either", "negated")


class ExpressionWords:
    """For one ruleset. Tell it of each name that a step or a heading brings in."""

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
                inner = self.value(parts[0])
                return f"({inner})"
            case "member":
                return self._member(parts[0], spoken(parts[1].text))
            case "index" if parts[1].kind == "number":
                return f"{self.value(parts[0])} {parts[1].text}"
            case "index":
                return "{} for {}".format(*map(self.value, parts))
            case "cell":
                return "{} at row {}, column {}".format(*map(self.value, parts))
            case "call":
                return self._call(parts[0], parts[1:])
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
                return f"{f'{element}, for each of ' * bool(element)}the {items}{order}"
            case kind if kind in _CONDITIONS:
                return f"whether {self.condition(syntax)}"
        return syntax.text

    def condition(self, syntax: Syntax, holds: bool = True) -> str:
        parts, no = syntax.parts, "" if holds else " not"
        match syntax.kind, self._built_in(syntax), holds:
            case "negated", _, _:
                return self.condition(parts[0], not holds)
            case "bracketed", _, True:
                return f"({self.condition(parts[0])})"
            case "both" | "either", _, True:
                joint = " and " if syntax.kind == "both" else ", or "
                return joint.join(map(self._clause, parts))
            case "compare", _, True:
                return (
                    f"{self._is(parts[0])}{_COMPARISONS[parts[1].text]} {self._operand(parts[2])}"
                )
            case "within" | "not_within", _, True:
                among = " not among" if syntax.kind == "not_within" else " among"
                return f"{self._is(parts[0])}{among} {self.value(parts[1])}"
            case _, "empty" | "any" as name, _ if not _has_an_element(parts[1]):
                is_empty = (name == "empty") == holds
                if parts[1].kind in _LISTS:
                    return f"there are {'no ' * is_empty}{self._list(parts[1])[1]}"
                return f"{self._is(parts[1])}{' not' * (not is_empty)} empty"
            case _, "any" | "all" as name, _ if parts[1].kind == "query":
                element, items, _ = self._list(parts[1], as_condition=True)
                many = ("none", "at least one") if name == "any" else ("not all", "each")
                return f"for {many[holds]} of the {items}, {element}"
            case _, "connected", True:
                return self.value(syntax)
            case "member", _, _:
                return f"{self._is(parts[0])}{no} “{spoken(parts[1].text)}”"
            case "name" | "index" | "cell" | "call", None, _:
                return f"{self.value(syntax)} is{no} true"
            case _, _, False:
                return f"it is not so that {self.condition(syntax)}"
        return f"{self.value(syntax)} is true"

    def cards(self, syntax: Syntax) -> str:
        """Where a zone stands for the cards in it."""
        items = self._items(syntax)
        return f"the {items}" if items.startswith(("cards in", "dice in")) else self.value(syntax)

    def each(self, syntax: Syntax) -> str:
        """The heading of a `for`: `c in me.hand where c.red`."""
        within = syntax if syntax.kind == "within" else syntax.parts[0]
        name = self.introduce(within.parts[0].text)
        words = f"of the {self._items(within.parts[1])} ({'as “you”' if name == 'you' else name})"
        for part in syntax.parts[1:] if syntax is not within else ():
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
        is_short = owner.kind == "name" or self._built_in(owner) == "seat"
        return f"{whose}’s {field}" if is_short else f"the {field} of {whose}"

    def _is(self, subject: Syntax) -> str:
        words = self._operand(subject)
        return f"{words} {'are' if words == 'you' else 'is'}"

    def _operand(self, syntax: Syntax) -> str:
        """In brackets, if it ends in a clause that would swallow what follows."""
        words = self.value(syntax)
        is_open = syntax.kind not in ("bracketed", "arithmetic") and _CLAUSE.search(words)
        return f"({words})" if is_open else words

    def _clause(self, syntax: Syntax) -> str:
        """The same, for one side of an `and` or an `or`."""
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
        return f"{one} {_SIGNS[sign.text]} {other}{' (rounded down)' * (sign.text == '/')}"

    def _built_in(self, syntax: Syntax) -> str | None:
        if syntax.kind != "call" or len(syntax.parts) < 2 or syntax.parts[0].kind != "name":
            return None
        return None if syntax.parts[0].text in self._functions else syntax.parts[0].text

    def _call(self, callee: Syntax, arguments: Sequence[Syntax]) -> str:
        name = None if callee.text in self._functions else callee.text
        if name in ("empty", "any", "all") and len(arguments) == 1:
            return f"whether {self.condition(Syntax('call', 0, 0, (callee, *arguments)))}"
        if name in ("count", "sum", "min", "max") and len(arguments) == 1:
            return self._total(name, arguments[0])
        given = [*map(self._argument, arguments)]
        if name == "list":
            return joined(given) or "nothing"
        if name == "lookup" and len(given) > 1:
            return f"{joined(given[1:], 'or')}, as {given[0]} is 0, 1 and so on"
        if (name, len(given)) in _BUILT_INS:
            return _BUILT_INS[str(name), len(given)].format(*given)
        if name:
            return f"the {spoken(name)} of {joined(given)}"
        return self.value(callee) + f" (for {joined(given)})" * bool(given)

    def _total(self, name: str, listed: Syntax) -> str:
        element, items, order = self._list(listed)
        if name == "count":
            return f"the number of {items}"
        best = {"sum": "total", "min": "lowest", "max": "highest"}[name]
        if order:
            return f"that of {self.value(listed)} which comes {best}"
        for whose in ("its ", "that player’s "):
            if element.startswith(whose) and listed.parts[0].kind == "member":
                return f"the {best} {element.removeprefix(whose)} of the {items}"
        return f"the {best} of {f'{element}, over ' * bool(element)}the {items}"

    def _list(self, syntax: Syntax, as_condition: bool = False) -> tuple[str, str, str]:
        """What it takes of each item unless that is the item, the items, and their order."""
        if syntax.kind not in _LISTS:
            return "", self._items(syntax), ""
        head, *rest = syntax.parts
        if syntax.kind != "query" and head.kind != "within":
            return "", self._items(head), ""
        loops = [part for part in (head, *rest)[syntax.kind == "query" :] if part.kind in _LOOPS]
        is_simple = len(loops) == 1 and not any(map(_holds_a_list, _beside(syntax, loops[0])))
        outer, words, order = (self._it, self._it_is_a_player), list[str](), ""
        for part in (head, *rest)[syntax.kind == "query" :]:
            if part.kind in _LOOPS:
                name, items = part.parts[0].text, self._items(part.parts[1])
                named = "" if is_simple else f" ({self.introduce(name).removeprefix('the ')})"
                words.append(f"{'and the ' * bool(words)}{items}{named}")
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
        """A list, as a plural without an article."""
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
        if syntax.kind == "name" and words == spoken(name):  # an enum or a table
            return f"kinds of {words}"
        return f"items in {words}"


def _has_an_element(syntax: Syntax) -> bool:
    """Whether it is a query for something other than its one loop's items."""
    if syntax.kind != "query":
        return False
    loops = [part.parts[0].text for part in syntax.parts if part.kind == "loop"]
    return syntax.parts[0].kind != "name" or loops != [syntax.parts[0].text]


def _beside(syntax: Syntax, loop: Syntax) -> Iterator[Syntax]:
    return (part for part in syntax.parts if part is not loop)


def _holds_a_list(syntax: Syntax) -> bool:
    return syntax.kind in _LISTS or any(map(_holds_a_list, syntax.parts))
