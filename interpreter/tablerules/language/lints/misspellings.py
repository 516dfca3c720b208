"""Reports unknown and unused names, telling a misspelt declaration from a misspelt use."""

import re
from dataclasses import replace

from tablerules.diagnostics.catalogue import UNCLEAR, UNKNOWN_NAME, UNUSED
from tablerules.diagnostics.diagnostic import Diagnostic, has_errors
from tablerules.diagnostics.hints import (
    Respell,
    did_you_mean,
    edits_of,
)
from tablerules.diagnostics.span import SourceFile
from tablerules.diagnostics.wording import VERY_ALIKE, closest, spoken
from tablerules.language.context import Context, Declared
from tablerules.language.declarations.definitions import TURN_EVENTS
from tablerules.source.tree import Node, Sequence
from tablerules.source.yaml.misreadings import COMMENT

_WORTH_A_WARNING = (
    *("option", "zone", "variable", "function", "procedure", "action", "event"),
    "name",  # made by `let` or `pick`
)
_FOR_PEOPLE = ("look", "sentence", "remarks")
_HOW_TO_USE = {"action": "name it in a `choose` step, or in a variant give it `beside: ACTION`"}
_MOST_WORDS = 20  # whose declaration is looked for: that takes time


def note_words_in_use(context: Context, node: Node, is_for_people: bool = False) -> None:
    # Looks and sentences are checked apart from the rules, and may be a name's only use.
    if is_for_people and "$" in node.word():
        for word in re.findall(r"\w+", node.word()):
            for declared in context.declared.get(word, {}).values():
                declared.used = True
    for key, value in node.pairs():
        note_words_in_use(context, value, is_for_people or key.text in _FOR_PEOPLE)
    if isinstance(node, Sequence):
        for item in node.items:
            note_words_in_use(context, item, is_for_people)


def settle_names(context: Context, own_file: SourceFile) -> None:
    unused = {
        name: one
        for name, found in context.declared.items()
        for one in found.values()
        if not one.used
    }
    uses: dict[str, dict[tuple[str, int], Diagnostic]] = {}
    for word, diagnostic in context.unknown:
        uses.setdefault(word, {}).setdefault((diagnostic.file, diagnostic.span.start), diagnostic)
    for key, events in context.announced:
        # An event that nothing waits for is a hook for variants, unless it looks like a slip.
        if match := closest(key.text, [*filter(unused.__contains__, events), *TURN_EVENTS]):
            message = f'no trigger is on "{key.text}"'
            found = UNKNOWN_NAME.at(key.span, message, did_you_mean(key.text, match))
            uses.setdefault(key.text, {})[found.file, key.span.start] = found
    other_errors = has_errors(context.diagnostics)
    context.unknown.clear()
    for number, (word, places) in enumerate(uses.items()):
        found_at = list(places.values())
        context.diagnostics += _blame(word, found_at, unused) if number < _MOST_WORDS else found_at
    for name, one in unused.items():
        if not uses and one.span.file is own_file:
            _warn_unused(context, name, one, other_errors)


def _warn_unused(context: Context, name: str, declared: Declared, other_errors: bool) -> None:
    match = None
    if declared.kind in ("name", "local", "field"):
        # Misspelt, it no longer hides a name of the ruleset, and its uses go astray to that.
        if name not in context.globals and name.removesuffix("s") not in context.globals:
            match = closest(name, context.globals, VERY_ALIKE)
    elif declared.kind == "event" and (meant := closest(name, TURN_EVENTS)):
        message = f'this never happens, as no step announces "{name}"'
        meant = closest(name, [key.text for key, _ in context.announced]) or meant
        hints = did_you_mean(name, meant), f"otherwise write `announce {name}` where it happens"
        context.refuse(UNCLEAR, declared.span, message, *hints)
        return
    if match or (not other_errors and declared.kind in _WORTH_A_WARNING):
        message = f'the {declared.kind} "{name}" is never used'
        hint = did_you_mean(name, match) if match else _HOW_TO_USE.get(declared.kind)
        context.report(UNUSED, declared.span, message, hint)


def _blame(word: str, uses: list[Diagnostic], unused: dict[str, Declared]) -> list[Diagnostic]:
    """An unknown word next to an unused name that is much like it: one of the two is a slip.

    The spelling that the files use more often, in sentences too, is taken to be the right one.
    """
    match = closest(word, unused)
    if match is None:
        return uses
    suggested = Respell(word, match) in edits_of(uses[0].hints)
    if not (suggested or closest(word, [match], VERY_ALIKE)):
        return uses
    declared, hint = unused[match], did_you_mean(match, word)
    files = {declared.span.file, *(use.span.file for use in uses)}
    lead = _mentions(word, files) - _mentions(match, files)
    if lead > 0 and (len(uses) > 1 or suggested):
        message = f'"{match}" is declared here, but {uses[0].span} says "{word}"'
        return [UNKNOWN_NAME.at(declared.span, message, hint)]
    if lead < 0:
        return uses
    if not suggested and declared.kind != "value":
        uses = [replace(use, hints=(did_you_mean(word, match),)) for use in uses]
    return [*uses, UNUSED.at(declared.span, f'"{match}" is never used', hint)]


def _mentions(name: str, files: set[SourceFile]) -> int:
    pattern = re.compile(rf"(?<!\w)(?:{re.escape(name)}|{re.escape(spoken(name))})(?!\w)")
    return sum(len(pattern.findall(COMMENT.sub("", file.text))) for file in files)
