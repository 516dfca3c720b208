"""Moves an error from the inherited rules to the line of the variant that causes it.

At load, the cause is found by loading again without some of the variant's changes. A game cannot be
played again under other rules, so a fault goes to the change on which it most directly depends.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from math import inf

from tablerules.diagnostics.catalogue import AMBIGUOUS_NAME
from tablerules.diagnostics.diagnostic import Diagnostic, in_order
from tablerules.diagnostics.hints import Hint
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import counted, some
from tablerules.source.ruleset_source import RulesetSource
from tablerules.source.tree import bare
from tablerules.source.variants.changes import Change, changes_of, left_out
from tablerules.source.variants.relevance import Relevance, path_to

_MOST_LOADS = 16  # after which the likeliest change is taken on trust
_PLACES_SHOWN = 3
_WITHIN_A_RULE = ("do", "list", "if", "that", "is", "for")  # and so no key for a variant's mend
_Identity = tuple[str, str]


def blamed_at_load(
    source: RulesetSource,
    found: list[Diagnostic],
    check: Callable[[RulesetSource], list[Diagnostic]],
) -> list[Diagnostic]:
    """`check` gives what a load finds. Errors with one cause and one code become one."""
    search, others = _Search(source, check), []
    causes: dict[tuple[Change, Span, str], list[Diagnostic]] = {}
    for one in found:
        if change := _is_inherited(source, one) and search.cause_of(one):
            call = next(filter(change.holds, one.callers), change.head)
            causes.setdefault((change, call, one.code), []).append(one)
        else:
            others.append(one)
    return others + [
        _moved(source, errors, span, change, "breaks")
        for (change, span, _), errors in causes.items()
    ]


def blamed_in_play(source: RulesetSource, fault: Diagnostic, players: int) -> Diagnostic:
    if not _is_inherited(source, fault):
        return fault
    relevance, is_new_count = Relevance(source.tree, fault), not _is_usual(source, players)

    def distance(change: Change) -> float:
        if change.path[0] == "players":
            return 1 if is_new_count and change.path[-1] != "default" else inf
        if change.path[0] == "options" and change.path[2:] in (("min",), ("max",)):
            return inf
        return relevance.distance(change)

    changes = [one for one in changes_of(source.layers) if one.layer > fault.span.file.layer]
    near = sorted((one for one in reversed(changes) if distance(one) < inf), key=distance)
    call = next((one for one in fault.callers if one.file.layer > fault.span.file.layer), None)
    # A call without arguments may be no more than the way by which play got there.
    if call and ("(" in call.text or not near or distance(near[0]) > 1):
        return _moved(source, [fault], call, None, "leads to")
    if not near:
        return fault
    moved = _moved(source, [fault], near[0].head, near[0], "bears on")
    if others := [str(one.head) for one in near[1:]]:
        also = f"the cause may also lie at {some(others, _PLACES_SHOWN)}"
        return replace(moved, hints=(*moved.hints[:2], also, *moved.hints[2:]))
    return moved


def _is_inherited(source: RulesetSource, found: Diagnostic) -> bool:
    file = found.span.file
    return found.severity == "error" and not file.is_made_up and file.layer < len(source.layers) - 1


def _is_usual(source: RulesetSource, players: int) -> bool:
    """Says whether the game itself is for so many."""
    node = source.layers[0].rules["players"]
    fewest = node.word() or node["min"].word("2")
    most = node["max"].word(fewest)
    return not (fewest + most).isdecimal() or int(fewest) <= players <= int(most)


class _Search:
    def __init__(
        self, source: RulesetSource, check: Callable[[RulesetSource], list[Diagnostic]]
    ) -> None:
        self._source, self._check = source, check
        self._changes = changes_of(source.layers)
        self._tried: dict[frozenset[Change], set[_Identity]] = {}

    def cause_of(self, error: Diagnostic) -> Change | None:
        """Leaves out ever more changes, the likeliest first, until the error is gone."""
        relevance = Relevance(self._source.tree, error)
        # Without its player counts, a variant may not load at all.
        suspects = sorted(
            (one for one in reversed(self._changes) if one.layer > error.span.file.layer),
            key=lambda one: (
                not any(map(one.holds, error.callers)),
                one.path[0] == "players",
                relevance.distance(one),
            ),
        )

        def is_gone(count: int) -> bool:
            changes = frozenset(suspects[:count])
            if changes not in self._tried:
                if len(self._tried) >= _MOST_LOADS and count < len(suspects):
                    return is_gone(len(suspects))
                layers = left_out(self._source.layers, changes)
                found = self._check(self._source.with_layers(layers))
                self._tried[changes] = set(map(_identity, found))
            return _identity(error) not in self._tried[changes]

        # A mistake in how the parent's file is written shows only when that is read.
        if not suspects or (error in self._source.diagnostics and is_gone(0)):
            return None
        if is_gone(1):
            return suspects[0]
        if not is_gone(len(suspects)):
            return None
        return suspects[bisect_left(range(len(suspects)), True, 2, key=is_gone) - 1]


def _identity(found: Diagnostic) -> _Identity:
    return str(found.span), found.code


def _moved(
    source: RulesetSource, errors: list[Diagnostic], span: Span, change: Change | None, verb: str
) -> Diagnostic:
    """Puts the errors at `span`, which is the change's own place or else a call."""
    first, *others = in_order(errors)
    place = f"this {verb} the inherited rules at {first.span}"
    place += f", and in {counted(len(others), 'more place')}" if others else ""
    is_removal = bool(change and change.node.word() == "remove")
    if change is None or span != change.head:
        mend = "give this call what that rule needs"
    elif is_removal:
        mend = f'keep "{change.path[-1]}"'
    elif first.code == AMBIGUOUS_NAME.code:
        mend = "give the new value another name"
    else:
        mend = "make this fit that rule"
    if rule := _rule_at(source, first.span):
        mend += f", or change the rule too, with {rule}"
    # An edit is for the inherited line, and a name that was removed is not misspelt.
    hints = (
        str(hint) if isinstance(hint, Hint) else hint
        for hint in first.hints
        if not (hint.endswith(f" from {span}") or (is_removal and isinstance(hint, Hint)))
    )
    return replace(first, span=span, hints=(place, mend, *hints), inherited=first)


def _rule_at(source: RulesetSource, span: Span) -> str:
    """Writes the keys under which a variant can change what stands there."""
    keys = [*takewhile(lambda key: key not in _WITHIN_A_RULE, path_to(source.tree, span))]
    if not keys:
        return ""
    return "`" + ": {".join(map(bare, keys)) + ": ..." + "}" * (len(keys) - 1) + "`"
