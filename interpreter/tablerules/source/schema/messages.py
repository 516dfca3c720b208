"""The words for what the schema refuses."""

import re
from collections.abc import Collection

from tablerules.diagnostics.catalogue import (
    BAD_CHANGE,
    BAD_SETTING,
    MISSING_KEY,
    MISSING_VALUE,
    NEEDS_QUOTES,
    UNKNOWN_KEY,
    WRONG_SHAPE,
)
from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.diagnostics.hints import (
    Hint,
    Respell,
    did_you_mean,
)
from tablerules.diagnostics.span import Span
from tablerules.diagnostics.wording import closest, joined
from tablerules.source.schema.shapes import AROUND, Shape, allows, leading_keys, shape
from tablerules.source.tree import Mapping, Node, Scalar, Sequence, first_line, is_blank
from tablerules.source.yaml.misreadings import CURLY_QUOTES, odd_character, quoting

_SUGGESTIONS = 50
_ONLY_IN_VARIANTS = "works only where a variant changes a part that it inherits"


def worth_suggesting(names: Collection[str], found: list[Diagnostic]) -> Collection[str]:
    # Finding a close name is slow, so a flood of mistakes gets no more suggestions.
    return names if len(found) < _SUGGESTIONS else ()


def part_name(wanted: Shape) -> str:
    """Says what to call a part that no key names."""
    return "a ruleset" if wanted is shape("ruleset") else "this part"


def wrong_value(node: Node, wanted: Shape, key: Scalar | None) -> Diagnostic:
    """Explains a value of the wrong shape. `key` is None for an item of a list."""
    subject = f'"{key.text}"' if key else "this"
    title = joined(map(str, wanted["enum"]), "or") if "enum" in wanted else wanted["title"]
    if is_blank(node):
        if key is None:
            span = Span(node.span.file, max(0, node.span.start - 1), node.span.start)
            return MISSING_VALUE.at(span, f"nothing is written here; it must be {title}")
        message = f"nothing is written after {subject}; it must be {title}"
        hint = "lines that belong to a key are indented further than the key"
        return MISSING_VALUE.at(key.span, message, hint)
    if isinstance(node, Scalar):
        return _wrong_word(node, wanted, subject, title)
    if isinstance(node, Sequence) and allows(wanted, "array"):
        return MISSING_VALUE.at(node.span, f"{subject} needs at least one item")
    if isinstance(node, Mapping) and allows(wanted, "object"):
        return WRONG_SHAPE.at(first_line(node), f"{subject} must be {title}")
    if isinstance(node, Sequence):
        message = f"{subject} must be {title}, not a list"
        return WRONG_SHAPE.at(first_line(node), message, _not_a_list(node, wanted))
    if allows(wanted, "array") and not allows(wanted, "string"):
        message = f"{subject} must be {title}, not keys and values"
        return WRONG_SHAPE.at(first_line(node), message, "start each item with a dash")
    if node.span.text.startswith("{"):
        message = f"{subject} must be {title}, but braces make it keys and values"
        return WRONG_SHAPE.at(first_line(node), message)
    message = f"{subject} must be {title}, but the colon makes it a key and a value"
    quoted = quoting(node.span.text) if allows(wanted, "string") else None
    return WRONG_SHAPE.at(first_line(node), message, quoted)


def _wrong_word(node: Scalar, wanted: Shape, subject: str, title: str) -> Diagnostic:
    span = first_line(node)
    if node.text and node.text[0] in CURLY_QUOTES and span.text.startswith(node.text[0]):
        return odd_character(span.file, span.start)
    if node.text == "remove":
        return BAD_CHANGE.at(span, f'"remove" {_ONLY_IN_VARIANTS}')
    shown = node.text if len(node.text) <= 60 else node.text[:57] + "..."
    message = f'{subject} must be {title}, not "{shown}"'
    if "enum" in wanted or allows(wanted, "boolean"):
        meant = closest(node.text, map(str, wanted.get("enum", ("true", "false"))))
        return BAD_SETTING.at(span, message, meant and did_you_mean(node.text, meant))
    if allows(wanted, "integer"):
        if re.fullmatch(r"-?[0-9]{20,}", node.text):
            message = f"{subject} is too large a number"
        elif re.fullmatch(r"-?[0-9]+", node.text):
            message = f"{subject} must be at least {wanted['minimum']}"
        ends = re.fullmatch(r"([0-9]+) *(?:-|–|\.\.|to) *([0-9]+)", node.text)
        is_range = ends and allows(wanted, "object")
        hint = f"write {{min: {ends[1]}, max: {ends[2]}}}" if ends and is_range else None
        return BAD_SETTING.at(span, message, hint)
    return WRONG_SHAPE.at(span, message, _how_to_write(shown, wanted))


def _how_to_write(text: str, wanted: Shape) -> str | None:
    if allows(wanted, "array"):
        return "a list has its items in square brackets, or each after a dash and a space"
    if re.match(r"[\w ]+:\S", text):
        return "a colon needs a space after it"
    if wanted is shape("card")["properties"]["sides"]:
        sides = f"1..{text}" if text.isdigit() else text
        return f"name what the sides show, as in {{pips: {sides}}}"
    if (named := re.fullmatch(r"(\w+) *= *([^=].*)", text)) and "x-names" in wanted:
        return f"write it on an indented line below, with a colon: {named[1]}: {named[2]}"
    needed = wanted.get("required") or wanted.get("anyOf", [{}])[0].get("required", [])
    if len(needed) == 1:
        return f"write {{{needed[0]}: {text}}}"
    if keys := needed or list(wanted.get("properties", ()))[:4]:
        return f"give it keys, such as {joined(keys)}"
    if allows(wanted, "object"):
        return f"give it a name of your choice, on an indented line below: my_name: {text}"
    return None


def _not_a_list(node: Node, wanted: Shape) -> str:
    if not node.span.text.startswith("["):
        return "leave out the dash"
    if wanted is shape("text"):
        return quoting(node.span.text)
    if wanted is shape("expression"):
        if not node.each():
            return "for an empty list, give a type such as `list of number` in place of a value"
        if all(re.fullmatch(r"-?\w+", item.word()) for item in node.each()):
            items = ", ".join(item.word() for item in node.each()[:6])
            more = ", ..." if len(node.each()) > 6 else ""
            return f'an expression makes a list without square brackets: "list({items}{more})"'
        return "an expression makes a list without square brackets: c for c in hand, or 1..6"
    return "leave out the square brackets"


def unknown_key(key: Scalar, place: str, hint: str | None) -> Diagnostic:
    if key.text in AROUND:
        message = f'"{key.text}" {_ONLY_IN_VARIANTS}'
        hint = "it fits an action, a procedure, a trigger, setup or play"
        return BAD_CHANGE.at(key.span, message, hint)
    return UNKNOWN_KEY.at(key.span, f'{place} has no key "{key.text}"', hint)


def needless_verb(key: Scalar, verb: re.Match[str]) -> Diagnostic:
    message = f'"{verb[1]}" {_ONLY_IN_VARIANTS}'
    name = key.text[verb.end() :]
    return BAD_CHANGE.at(key.span, message, Hint(f'write just "{name}"', Respell(key.text, name)))


def missing_keys(at: Span, place: str, needs: list[list[str]], owner: Shape) -> Diagnostic:
    names = joined(joined((f'"{key}"' for key in keys), "or") for keys in needs)
    choices = {key: owner["properties"][key].get("enum") for key, *_ in needs}
    hints = [f'"{key}" can be {joined(words, "or")}' for key, words in choices.items() if words]
    return MISSING_KEY.at(at, f"{place} needs {names}", *hints)


def not_a_step(node: Mapping) -> Diagnostic:
    """Explains keys among steps, of which none says what kind of step they are."""
    if not node.entries:
        return WRONG_SHAPE.at(node.span, "this step is empty")
    key, value = next(node.pairs())
    lead = next((lead for lead in leading_keys() if key.text.startswith(f"{lead} ")), None)
    if lead:
        message = f'the colon belongs right after "{lead}"'
        then = "then" if lead.endswith("if") else "do"
        hint = f'write "{lead}: {key.text[len(lead) + 1 :]}", and its steps under "{then}:"'
        return WRONG_SHAPE.at(key.span, message, hint)
    if key.text == "until" and "do" in node:
        hint = "for a loop of rounds, write `while: not ...`"
        return WRONG_SHAPE.at(key.span, '"until" belongs to a `turns` step', hint)
    if key.text in shape("step")["properties"]:
        message = f'"{key.text}" is part of another step, and cannot be a step by itself'
        hint = "leave out the dash before it, and line it up under that step's first key"
        return WRONG_SHAPE.at(key.span, message, hint)
    if key.text.isidentifier():
        message = f'there is no step that starts with "{key.text}:"'
        effect = f"{key.text} {value.word()}".strip() if "\n" not in node.span.text else key.text
        return UNKNOWN_KEY.at(
            key.span,
            message,
            f"an effect or a procedure has no colon: {effect}",
            f"other steps start with {joined(leading_keys(), 'or')}",
        )
    message = "the colon makes YAML read this step as a key and a value"
    hint = "leave out the colon" if "(" in key.text else quoting(node.span.text)
    return NEEDS_QUOTES.at(first_line(node), message, hint)
