"""Follows `extends` to list a ruleset's files, from the base to the last variant."""

from typing import NamedTuple

from tablerules.diagnostics import limits
from tablerules.diagnostics.catalogue import (
    DIFFERENT_BASES,
    EXTENDS_CYCLE,
    INPUT_TOO_LARGE,
    WRONG_SHAPE,
)
from tablerules.diagnostics.diagnostic import Diagnostic, RulesetError
from tablerules.diagnostics.hints import (
    did_you_mean,
)
from tablerules.diagnostics.span import SourceFile
from tablerules.diagnostics.wording import closest
from tablerules.source.encodings import encoding_guess
from tablerules.source.files import Files
from tablerules.source.schema.messages import unknown_key
from tablerules.source.schema.shapes import shape
from tablerules.source.schema.tree_check import SchemaCheck, renamed
from tablerules.source.tree import Mapping, Node, Scalar, first_line, is_blank, without
from tablerules.source.yaml.tree_builder import Bounds, parse_yaml

_EXAMPLES = ("examples", "add examples", "replace examples")


class Layer(NamedTuple):
    """One file, without its `extends`."""

    rules: Mapping
    examples: Node
    replaces_examples: bool
    combines: bool  # it extends several rulesets


def read_layers(
    file: SourceFile, files: Files, found: list[Diagnostic], bounds: Bounds
) -> list[Layer]:
    """Lists the files, parents first and from left to right. None comes twice."""
    layers: dict[SourceFile, Layer] = {}
    trail: list[SourceFile] = []

    def visit(file: SourceFile, named_by: Node | None) -> None:
        root = _root(file, found, bounds)
        if named_by and layers and "extends" not in root:
            message = f'"{named_by.word()}" is another game than {next(iter(layers)).name}'
            hint = "only variants of one game can be combined"
            raise DIFFERENT_BASES.error(named_by.span, message, hint)
        trail.append(file)
        for name in _parents(root, found):
            parent = files.open_ruleset(name)
            if parent in trail:
                names = (step.name for step in [*trail[trail.index(parent) :], parent])
                message = f"this goes in a circle: {' extends '.join(names)}"
                raise EXTENDS_CYCLE.error(name.span, message)
            if parent in layers:
                continue
            if len(layers) + len(trail) >= limits.EXTENDED_FILES:
                message = f"a ruleset can be made of at most {limits.EXTENDED_FILES} files"
                raise INPUT_TOO_LARGE.error(name.span, message)
            # Another base is blamed on the entry that set out towards it.
            visit(parent, named_by if named_by and name is root["extends"].each()[0] else name)
        trail.pop()
        key = next((key for key in _EXAMPLES if key in root), "examples")
        rules, combines = without(root, "extends", key), len(root["extends"].each()) > 1
        file.layer = len(layers)
        layers[file] = Layer(rules, root[key], key == "replace examples", combines)

    visit(file, None)
    return list(layers.values())


def _root(file: SourceFile, found: list[Diagnostic], bounds: Bounds) -> Mapping:
    found += encoding_guess(file)
    root = parse_yaml(file, found, bounds)
    if not isinstance(root, Mapping):
        message = "this file is empty" if is_blank(root) else "this file is not a ruleset"
        hint = "a ruleset is made of keys and values, starting with a line such as name: My game"
        raise WRONG_SHAPE.error(first_line(root), message, hint)
    # These two keys are taken out before the schema is applied, so they are mended here.
    known = shape("ruleset")["properties"]
    for key in root.keys:
        meant = None if key.text in known or key.text in _EXAMPLES else closest(key.text, known)
        if meant in ("extends", "examples") and meant not in root:
            found.append(unknown_key(key, "a ruleset", did_you_mean(key.text, meant)))
            root = renamed(root, key, meant)
    return root


def _parents(root: Mapping, found: list[Diagnostic]) -> list[Node]:
    if "extends" not in root:
        return []
    key, value = root.entries["extends"]
    names = SchemaCheck(found).mended(value, shape("rulesets"), key).each()
    if not all(isinstance(name, Scalar) for name in names):
        raise RulesetError([])
    return names
