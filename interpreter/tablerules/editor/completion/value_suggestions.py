"""What can be written at the cursor: in an expression, a sentence, a cell or a setting."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tablerules.checks.expectations import expectation_scope
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.span import whole
from tablerules.editor.completion.cursor import MARK, Cursor, with_scalar
from tablerules.editor.completion.name_suggestions import (
    RARE,
    USUAL,
    Kind,
    NameSuggestions,
    Suggestion,
)
from tablerules.editor.completion.probe import CursorProbe, Reached
from tablerules.editor.key_paths import (
    ITEM,
    has,
    is_lifetime,
    is_live_zone,
    names_an_edge,
    shapes_at,
)
from tablerules.editor.open_files import encoded
from tablerules.editor.project import Project
from tablerules.editor.symbol_index import NAMING
from tablerules.language.context import Context, Scope
from tablerules.language.declarations.definitions import TURN_EVENTS
from tablerules.language.expressions.operands import expression
from tablerules.language.syntax.continuations import continuations
from tablerules.model.ir.terms import Local
from tablerules.model.types import MISTAKE, PLAYER, Enum, MapOf, ScriptType, Type, certain
from tablerules.source.bundled import bundled_rulesets
from tablerules.source.tree import Scalar

_SHORT_ROWS = (("columns", ITEM), ("list", ITEM, ITEM))
_SAY = re.compile(r"\s*say\s+(?![-+]?=)")
_BEFORE_A_CARD = re.compile(r"\b(?:create|is(?: not)? an?) +$")
_FILLED_IN = re.compile(r"(?<!\$)\$((?:\w+\.)*)$")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\w*$"), re.compile(r"\w*")


class ValueSuggestions:
    def __init__(self, project: Project, path: Path, text: str, cursor: Cursor) -> None:
        self._project, self._path, self._text, self._cursor = project, path, text, cursor
        self._ruleset = project.owners[path]
        self._last = project.last_readable.get(self._ruleset)
        self._known = self._last.log.context if self._last else None
        self._source = self._last.source if self._last else None
        self._forms = shapes_at(cursor.path, self._source.tree if self._source else None)
        self._before = _WORD_BEFORE.sub("", cursor.before, count=1)
        self._after = _WORD_AFTER.sub("", cursor.after, count=1)

    def suggestions(self) -> Iterator[Suggestion]:
        cursor, forms = self._cursor, self._forms
        if cursor.is_key or (cursor.may_be_key and has(forms, "expectations")):
            if has(forms, "expectations") and self._known:
                yield from self._expression("expression", self._before, self._after)
            return
        yield from self._settings()
        if cursor.path[:1] == ("examples",):
            yield from self._in_example()
        elif cursor.path[:1] == ("cards",) and cursor.path[2:] in _SHORT_ROWS:
            yield from self._in_short_row()
        elif has(forms, "text") or (has(forms, "step") and _SAY.match(cursor.before)):
            yield from self._sentence()
        elif is_lifetime(cursor.path):
            yield from self._lifetimes()
        elif names_an_edge(cursor.path):
            card = self._known.rules.card_types.get(cursor.path[1]) if self._known else None
            yield from (Suggestion(name, Kind.Field) for name in (card.fields if card else ()))
        elif is_live_zone(cursor.path):
            yield from self._declared("zone")
        elif start := self._start():
            yield from self._expression(start, self._before, self._after)
        elif has(forms, "data") or {*cursor.path[-3:]} & {"holds", "per", "links"}:
            probe = self._probe(MARK, with_cards=has(forms, "data"))
            if probe.context:
                yield from NameSuggestions(probe.context, self._last).at(probe, is_member=False)
        elif cursor.path[-1:] == ("beside",):
            yield from self._declared("action")

    def _in_short_row(self) -> Iterator[Suggestion]:
        # A row is not read until it has all its values, so this goes by the last check.
        cursor, source = self._cursor, self._source
        card = self._known.rules.card_types.get(cursor.path[1]) if self._known else None
        if not (card and source and self._known):
            return
        columns: dict[str, Type] = {}
        for name, type_ in card.fields.items():
            columns[name] = type_
            if isinstance(type_, MapOf) and isinstance(type_.key, Enum):
                columns |= dict.fromkeys(type_.key.values, type_.value)
        if cursor.path[2] == "columns":
            yield from (Suggestion(name, Kind.Field) for name in (*columns, "id", "copies"))
            return
        kind = source.tree["cards"][card.name]
        for column in kind["columns"].each()[cursor.place :][:1]:
            path = "cards", card.name, "list", ITEM, column.word()
            self._forms = shapes_at(path, source.tree)
            if start := self._start():
                yield from self._expression(start, self._before, self._after)
            else:
                yield from NameSuggestions(self._known, self._last).data(
                    columns.get(path[-1], MISTAKE)
                )

    def _settings(self) -> Iterator[Suggestion]:
        forms, cursor = self._forms, self._cursor
        words = [str(word) for form in forms for word in form.get("enum", ())]
        if has(forms, "boolean"):
            words += ["true", "false"]
        if cursor.path[:1] == ("extends",):
            beside = (path.name for path in self._project.rulesets_beside(self._path))
            words += [*bundled_rulesets(), *beside]
        for word in words:
            yield Suggestion(word, Kind.Value, covers=len(cursor.before))
        is_variant = self._source and len(self._source.layers) > 1
        if is_variant and len(cursor.path) > 1 and ITEM not in cursor.path and not self._before:
            yield Suggestion("remove", Kind.Keyword, about="Takes this part away.", rank=RARE)

    def _start(self) -> str | None:
        """The rule of the grammar that the text is read by."""
        forms, path = self._forms, self._cursor.path
        scalars = [form for form in forms if "x-short" in form]
        forms = [*forms, *(form["properties"][form["x-short"]] for form in scalars)]
        if has(forms, "step"):
            return "effect"
        if has(forms, "type"):
            return "column_type"
        if path[:1] == ("triggers",) and path[2:] == ("on",):
            return "event"
        part = path[:-1] if len(path) == 5 and path[-1] == "from" else path
        if part[:1] == ("actions",) and part[2:-1] == ("with",):
            return "choice"
        outer = shapes_at(path[:-1]) if path[-1:] == (ITEM,) else forms
        return "expression" if has(forms, "expression") or has(outer, "offered") else None

    def _sentence(self) -> Iterator[Suggestion]:
        before = self._before
        lead = "say $" if has(self._forms, "step") else "$"
        opening = before.rfind("$(")
        inside = before[opening + 1 :]
        if opening >= 0 and inside.count("(") > inside.count(")"):
            rest = _to_closing(inside, self._after)
            yield from self._expression("expression", inside, rest, lead)
        elif filled := _FILLED_IN.search(before):
            found = self._expression("expression", filled[1], "", lead)
            yield from (one for one in found if one.kind is not Kind.Keyword)

    def _expression(
        self, start: str, before: str, after: str, lead: str = ""
    ) -> Iterator[Suggestion]:
        so_far = continuations(before, start)
        yield from self._words(start, before)
        if so_far is None or not so_far.takes("NAME"):
            return
        is_member = before.rstrip().endswith(".") and not before.rstrip().endswith("..")
        whole_text = _finished(before + MARK, after, start)
        if whole_text is None:
            return
        probe = CursorProbe()
        if self._cursor.path[:1] != ("examples",):
            # Looks and sentences are checked only in a ruleset without errors, which needs cards.
            is_late = has(self._forms, "text") and self._cursor.path[2:] != ("text",)
            is_late |= bool(_BEFORE_A_CARD.search(before))
            probe = self._probe(lead + whole_text, with_cards=is_late)
            if is_member and probe.owner is MISTAKE and not is_late and _has_scripts(probe):
                probe = self._probe(lead + whole_text, with_cards=True)
        if not probe.has_answer and not probe.scope:
            probe = self._guess(whole_text if start == "expression" else _operand(before))
        if probe.context is None:
            return
        names = NameSuggestions(probe.context, self._last)
        if start == "effect" and not before.strip() and probe.scope:
            yield from names.targets(probe.scope)
        elif start == "event" or before.strip() == "announce":
            yield from self._events(names, probe, start)
        elif probe.known == list(probe.context.actions) and not probe.is_operand:
            yield from map(names.action, probe.known)
        elif probe.has_answer or is_member or probe.scope is None:
            yield from names.at(probe, is_member=is_member)
        elif not re.search(r"(^|\bfor|\blet|\bpick)\s*$", before):
            yield from names.operands(probe.scope, None)

    def _words(self, start: str, before: str) -> Iterator[Suggestion]:
        """Suggests the grammar's words, also where a phrase's first words have been typed."""
        typed = len(self._cursor.before) - len(self._before)
        starts = [word.start() for word in re.finditer(r"\w+ +(?=[\w ]*$)", before)]
        for cut in len(before), *starts[-2:]:
            found = continuations(before[:cut], start)
            words = found.words() if found else []
            if start == "effect" and not before[:cut].strip():
                words.append("say")
            for word in words:
                if word.startswith(before[cut:]):
                    covers = len(before) - cut + typed
                    rank = RARE if found and found.takes("NUMBER") and before else USUAL
                    yield Suggestion(word, Kind.Keyword, rank=rank, covers=covers)

    def _probe(self, scalar: str, *, with_cards: bool) -> CursorProbe:
        probe, text = CursorProbe(), with_scalar(self._text, self._cursor, scalar)
        if text is not None:
            unsaved = self._project.documents.unsaved() | {self._path: encoded(text)}
            has_rows = with_cards or self._cursor.path[2:3] == ("list",)
            probe.run(self._ruleset, unsaved, with_cards=has_rows)
        return probe

    def _guess(self, text: str) -> CursorProbe:
        """Probes with the names that the checker last knew, where it does not come by."""
        probe = CursorProbe()
        if self._known:
            scalar = Scalar(whole("", text), text)
            with suppress(Reached, RulesetError, RecursionError):
                expression(self._general_scope(replace(self._known, watcher=probe)), scalar)
        return probe

    def _general_scope(self, context: Context) -> Scope:
        scope = expectation_scope(context, whole(""))
        scope.context.declared = {}
        if self._cursor.path[:1] == ("examples",):
            return scope
        return scope.context.scope().bind(Local("me", PLAYER, whole("")))

    def _events(
        self, names: NameSuggestions, probe: CursorProbe, start: str
    ) -> Iterator[Suggestion]:
        if start == "event" and self._before.strip():
            yield from map(names.declared, probe.known or ())
            return
        events = [one.event for one in self._known.triggers if not one.zone] if self._known else []
        own = [one for one in events if one not in TURN_EVENTS]
        for event in (*TURN_EVENTS, *own) if start == "event" else own:
            yield Suggestion(event, Kind.Event)

    def _lifetimes(self) -> Iterator[Suggestion]:
        events = [*TURN_EVENTS, *(f"own {event}" for event in TURN_EVENTS)]
        if self._known:
            zones = self._known.rules.zone_kinds.values()
            events += (f"leaves {zone.name}" for zone in zones if not zone.store_of)
            events += (one.event for one in self._known.triggers if not one.zone)
        return (Suggestion(event, Kind.Event, covers=len(self._cursor.before)) for event in events)

    def _in_example(self) -> Iterator[Suggestion]:
        path = [name for name in self._cursor.path if name != ITEM]
        if self._known is None or len(path) < 3 or path[-1] in ("text", "because"):
            return
        is_move = path[2] == "moves" and "expect" not in path[2:] and path[-1] != "by"
        if path[-1] in NAMING:
            yield from self._declared(NAMING[path[-1]][0])
        elif is_move and not self._before.strip():
            yield from self._declared("action")
        elif is_move or path[2:4] == ["position", "zones"]:
            for label in dict.fromkeys(kind.label for kind in self._known.rules.kinds):
                covers = None if is_move else len(self._cursor.before)
                yield Suggestion(label, Kind.Value, "card", covers=covers)

    def _declared(self, kind: str) -> Iterator[Suggestion]:
        if self._known:
            names = NameSuggestions(self._known, self._last)
            for name, found in self._known.declared.items():
                if any(one.kind == kind for one in found.values()):
                    yield names.action(name) if kind == "action" else names.declared(name)


def _has_scripts(probe: CursorProbe) -> bool:
    """Says whether cards have steps of their own, which may be all that types a part's
    parameters."""
    cards = probe.context.rules.card_types.values() if probe.context else ()
    types = (certain(one) for card in cards for one in card.fields.values())
    return any(isinstance(one, ScriptType) for one in types)


def _finished(before: str, after: str, start: str) -> str | None:
    """Completes the text. It keeps what follows if that fits, as a `for x` follows its `x`."""
    loop = re.search(r"\bfor\b.*", after)
    for rest in (after, f" {loop[0]}" if loop else "", ""):
        found = continuations(before + rest, start)
        if found and (ending := found.ending()) is not None:
            return before + rest + ending
    return None


def _operand(before: str) -> str:
    """The names and dots just before the cursor, with the mark."""
    found = re.search(r"(\w+\.)*$", before)
    return (found[0] if found else "") + MARK


def _to_closing(inside: str, after: str) -> str:
    depth = inside.count("(") - inside.count(")")
    for place, char in enumerate(after, 1):
        depth += {"(": 1, ")": -1}.get(char, 0)
        if not depth:
            return after[:place]
    return ""
