"""Reads the steps in a cell: `draw(1); may: scrap`, a step on each line, or a list in YAML."""

import re
from dataclasses import replace
from functools import partial

from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.span import SourceFile, Span
from tablerules.source.schema.shapes import leading_keys, shape
from tablerules.source.tree import Broken, Mapping, Node, Scalar, Sequence, mapping_of, tail
from tablerules.source.yaml.tree_builder import parse_yaml

# A semicolon inside quotes parts nothing, and an indented line belongs to the one above.
_PIECE = re.compile(r"""(?=[^;\s])(?:"[^"\n]*"|(?<!\w)'[^'\n]*'|\n+(?=[ \t-])|[^;\n])+""")
_KEY = re.compile(r"(else if|\w+):(?:\s|$)")


def steps_in(cell: Scalar, found: list[Diagnostic]) -> Node:
    if cell.text.startswith(("- ", "[", "{")):
        return _yaml(cell, found)
    steps: list[Node] = []
    for match in _PIECE.finditer(cell.text):
        piece = tail(cell, match.start(), match.start() + len(match[0].rstrip()))
        key = _KEY.match(piece.text)
        step = _yaml(piece, found) if key else piece
        last = steps[-1] if steps else None
        goes_on = key and key[1] in shape("step")["properties"] and key[1] not in leading_keys()
        if key and goes_on and isinstance(last, Broken):
            continue
        if key and goes_on and isinstance(last, Mapping) and key[1] not in last:
            span = Span(last.span.file, last.span.start, step.span.end)
            is_sound = isinstance(step, Mapping)
            steps[-1] = mapping_of(span, [*last.pairs(), *step.pairs()]) if is_sound else step
        else:
            steps.append(step)
    return Sequence(cell.span, steps) if steps[1:] else next(iter(steps), cell)


def _yaml(text: Scalar, found: list[Diagnostic]) -> Node:
    slips: list[Diagnostic] = []
    try:
        node = _moved(parse_yaml(SourceFile("", text.text), slips), text)
    except RulesetError as error:
        node, slips = Broken(text.span), slips + error.diagnostics
    found += (replace(slip, span=text.locate(slip.span.start, slip.span.end)) for slip in slips)
    return node


def _moved(node: Node, text: Scalar) -> Node:
    """The tree that was parsed from `text`, located in the sheet."""
    span = text.locate(node.span.start, node.span.end)
    if isinstance(node, Mapping):
        pairs = ((_moved_scalar(key, text), _moved(value, text)) for key, value in node.pairs())
        return mapping_of(span, pairs)
    if isinstance(node, Sequence):
        return Sequence(span, [_moved(item, text) for item in node.items])
    return _moved_scalar(node, text) if isinstance(node, Scalar) else Broken(span)


def _moved_scalar(old: Scalar, text: Scalar) -> Scalar:
    span = text.locate(old.span.start, old.span.end)
    return Scalar(span, old.text, partial(_located, old, text))


def _located(old: Scalar, text: Scalar, start: int, end: int) -> Span:
    span = old.locate(start, end)
    return text.locate(span.start, span.end)
